#include "nav/navmesh.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "scene/rules.h"

namespace diorama::nav {

namespace {

constexpr int cells_in_tile = 160;
/// A way is looked for within this many metres of the straight line, and then farther out.
constexpr std::array detours{12.0F, 36.0F, 108.0F};

}  // namespace

struct Navmesh::Tile {
  /// A second caller waits for the first.
  const Result<Bytes>& get() {
    const std::scoped_lock lock(mutex);
    if (!built) {
      data = guarded(build);
      build = nullptr;
      built = true;
    }
    return data;
  }

  std::function<Result<Bytes>()> build;
  std::mutex mutex;
  Result<Bytes> data;
  std::atomic<bool> built = false;
  bool sent = false;
};

Navmesh::Navmesh(NavigationRules rules, std::optional<TileSet> baked, Workers& workers)
    : rules_(std::make_shared<NavigationRules>(std::move(rules))),
      baked_(std::move(baked)),
      grid_(baked_ ? baked_->grid : Grid{vec3(0), cells_in_tile * rules_->cell}),
      workers_(workers) {}

void Navmesh::set_geometry(Geometry geometry, Bounds extent, std::span<const Bounds> changed,
                           std::span<const Bounds> unbaked) {
  extent_ = extent;
  geometry_ = std::make_shared<Geometry>(std::move(geometry));
  const auto is_near = [&](TileKey key, std::span<const Bounds> boxes, float margin) {
    const glm::ivec2 at(key.first, key.second);
    return std::ranges::any_of(boxes, [&](const Bounds& box) {
      return glm::clamp(at, grid_.tile_at(box.min - margin), grid_.tile_at(box.max + margin)) == at;
    });
  };
  const float reach = reach_of_tile(*rules_, grid_);
  std::erase_if(tiles_, [&](const auto& entry) { return is_near(entry.first, changed, reach); });
  outdated_.clear();
  if (baked_) {
    for (const auto& [key, layers] : baked_->tiles) {
      if (is_near(key, unbaked, rules_->agent_radius + 4 * rules_->cell)) {
        outdated_.insert(key);
      }
    }
  }
  finder_ = std::nullopt;
}

bool Navmesh::exists(TileKey key) const {
  const glm::ivec2 at(key.first, key.second);
  return baked_ ? baked_->tiles.contains(key)
                : !extent_.empty() &&
                      glm::clamp(at, grid_.tile_at(extent_.min), grid_.tile_at(extent_.max)) == at;
}

std::vector<TileKey> Navmesh::along(vec3 from, vec3 to, float reach) const {
  const vec2 start = scene::ground_of(from);
  const vec2 end = scene::ground_of(to);
  const int out = static_cast<int>(reach / grid_.side) + 1;
  const int stops = static_cast<int>(glm::distance(start, end) / grid_.side) + 1;
  std::set<TileKey> keys;
  for (int stop = 0; stop <= stops && keys.size() <= most_tiles; ++stop) {
    const glm::ivec2 middle = grid_.tile_at(glm::mix(from, to, static_cast<float>(stop) / stops));
    for (int x = middle.x - out; x <= middle.x + out; ++x) {
      for (int z = middle.y - out; z <= middle.y + out; ++z) {
        const vec2 centre = scene::ground_of(grid_.box({x, z}).centre());
        const float away = glm::distance(centre, scene::nearest_on_segment(centre, start, end));
        if (away <= reach + 0.71F * grid_.side && exists({x, z})) {
          keys.emplace(x, z);
        }
      }
    }
  }
  return {keys.begin(), keys.end()};
}

/// Null for one that is baked.
std::shared_ptr<Navmesh::Tile> Navmesh::tile(TileKey key) {
  if (baked_ && !outdated_.contains(key)) {
    return nullptr;
  }
  std::shared_ptr<Tile>& known = tiles_[key];
  if (!known) {
    known = std::make_shared<Tile>([geometry = geometry_, rules = rules_, grid = grid_, key] {
      return build_tile(*geometry, *rules, grid, {key.first, key.second});
    });
  }
  return known;
}

void Navmesh::prepare(vec3 point, float reach) {
  for (const TileKey& key : along(point, point, reach)) {
    if (const auto wanted = tile(key); wanted && !std::exchange(wanted->sent, true)) {
      workers_.submit([weak = std::weak_ptr(wanted)] {
        if (const std::shared_ptr<Tile> still_wanted = weak.lock()) {
          std::ignore = still_wanted->get();
        }
      });
    }
  }
}

Result<TileSet> Navmesh::gather(std::span<const TileKey> keys, const GivesUp& gives_up) {
  std::vector<std::shared_ptr<Tile>> all(keys.size());
  std::ranges::transform(keys, all.begin(), [&](TileKey key) { return tile(key); });
  const auto is_late = [&] { return gives_up && gives_up(); };
  workers_.for_each(all.size(), [&](size_t index) {
    if (all[index] && !all[index]->built && !is_late()) {
      std::ignore = all[index]->get();
    }
  });
  if (is_late()) {
    return fail("the navmesh along that way was not built in time");
  }
  TileSet set{grid_};
  for (size_t index = 0; index < keys.size(); ++index) {
    if (!all[index] && baked_) {
      set.tiles[keys[index]] = baked_->tiles.at(keys[index]);
    } else if (Bytes data = DIORAMA_TRY(all[index]->get()); !data.empty()) {
      set.tiles[keys[index]].push_back(std::move(data));
    }
  }
  return set;
}

Result<> Navmesh::join(std::vector<TileKey> keys, const GivesUp& gives_up) {
  if (!finder_ || keys != joined_) {
    finder_ = DIORAMA_TRY(gather(keys, gives_up).and_then(Pathfinder::make));
    joined_ = std::move(keys);
  }
  return {};
}

bool Navmesh::is_enclosed(vec3 point) const {
  const auto is_inner = [&](TileKey key) {
    const auto [x, z] = key;
    return std::ranges::all_of(
        std::array<TileKey, 4>{{{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}}},
        [&](TileKey next) { return !exists(next) || std::ranges::binary_search(joined_, next); });
  };
  return finder_ && std::ranges::all_of(finder_->tiles_reached(point), is_inner);
}

Result<Way> Navmesh::find(vec3 from, vec3 to, const GivesUp& gives_up) {
  Way way;
  for (const float reach : detours) {
    std::vector<TileKey> keys = along(from, to, reach);
    if (keys.size() > most_tiles && reach == detours.front()) {
      return fail("the way is longer than the limit of {} tiles of navmesh", most_tiles);
    }
    if (keys.size() > most_tiles) {
      break;
    }
    DIORAMA_TRY(join(std::move(keys), gives_up));
    way = finder_ ? finder_->find(from, to, rules_->agent_radius + 0.25F) : way;
    if (way.complete || is_enclosed(from) || is_enclosed(to)) {
      break;
    }
  }
  return way;
}

Result<std::vector<vec3>> Navmesh::edges(vec3 point, float reach, bool wait) {
  prepare(point, reach);
  std::vector<TileKey> keys = along(point, point, reach);
  std::erase_if(keys, [&](TileKey key) { return !wait && tile(key) && !tile(key)->built; });
  DIORAMA_TRY(join(std::move(keys)));
  return finder_ ? finder_->edges() : std::vector<vec3>();
}

Result<Bytes> Navmesh::bake() {
  const glm::ivec2 min = grid_.tile_at(extent_.empty() ? vec3(0) : extent_.min);
  const glm::ivec2 max = grid_.tile_at(extent_.empty() ? vec3(0) : extent_.max);
  if (int64_t{max.x - min.x + 1} * (max.y - min.y + 1) > int64_t{most_tiles}) {
    return fail(
        "is too wide to bake: the limit is {} tiles of {} m. Give navBuild bounds, or "
        "larger cells",
        most_tiles, grid_.side);
  }
  std::vector<TileKey> keys;
  for (int x = min.x; x <= max.x; ++x) {
    for (int z = min.y; z <= max.y; ++z) {
      keys.emplace_back(x, z);
    }
  }
  std::erase_if(keys, [&](TileKey key) { return !exists(key); });
  return encode_tile_set(DIORAMA_TRY(gather(keys)));
}

}  // namespace diorama::nav
