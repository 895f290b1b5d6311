#include "nav/navmesh.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::nav {

namespace {

constexpr int cells_in_tile = 160;
/// A way is looked for within this many metres of the straight line, and then farther out.
constexpr std::array detours{12.0F, 36.0F, 108.0F};

std::unexpected<Error> too_long() {
  return fail("the way is longer than the limit of {} tiles of navmesh", most_tiles);
}

/// The other rules are the same for all the navmeshes of a scene.
uint64_t hash_of(const NavigationRules& rules, const Grid& grid, bool baked) {
  return hash_bytes(bytes_of(std::array{rules.agent_radius, rules.agent_height.value_or(0),
                                        rules.climb.value_or(0), rules.slope.value_or(0),
                                        rules.cell, grid.side, baked ? 1.0F : 0.0F}));
}

}  // namespace

Navmesh::Navmesh(NavigationRules rules, std::optional<TileSet> baked, TileCache& cache,
                 Workers& workers)
    : rules_(std::make_shared<NavigationRules>(std::move(rules))),
      baked_(std::move(baked)),
      grid_(baked_ ? baked_->grid : Grid{vec3(0), cells_in_tile * rules_->cell}),
      cache_(cache),
      workers_(workers),
      rules_hash_(hash_of(*rules_, grid_, baked_.has_value())) {}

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

std::shared_ptr<SharedTile> Navmesh::tile(TileKey key) {
  if (baked_ && !outdated_.contains(key)) {
    return nullptr;
  }
  std::shared_ptr<SharedTile>& known = tiles_[key];
  if (!known) {
    const Bounds box = grid_.box({key.first, key.second});
    const float reach = reach_of_tile(*rules_, grid_);
    Fingerprint made_of = geometry_->fingerprint({box.min - reach, box.max + reach});
    made_of.hash =
        hash_bytes(bytes_of_value(key), hash_bytes(bytes_of_value(made_of.hash), rules_hash_));
    known = cache_.tile(std::move(made_of));
  }
  return known;
}

std::function<Result<Bytes>()> Navmesh::builder_of(TileKey key) const {
  return [geometry = geometry_, rules = rules_, grid = grid_, key] {
    return build_tile(*geometry, *rules, grid, {key.first, key.second});
  };
}

void Navmesh::prepare(vec3 point, float reach) {
  for (const TileKey& key : along(point, point, reach)) {
    if (const auto wanted = tile(key); wanted && !wanted->sent.exchange(true)) {
      workers_.submit([weak = std::weak_ptr(wanted), build = builder_of(key)] {
        if (const std::shared_ptr<SharedTile> still_wanted = weak.lock()) {
          std::ignore = still_wanted->get(build);
        }
      });
    }
  }
}

Result<TileSet> Navmesh::gather(std::span<const TileKey> keys, const GivesUp& gives_up) {
  std::vector<std::shared_ptr<SharedTile>> all(keys.size());
  std::ranges::transform(keys, all.begin(), [&](TileKey key) { return tile(key); });
  const auto is_late = [&] { return gives_up && gives_up(); };
  workers_.for_each(all.size(), [&](size_t index) {
    if (all[index] && !all[index]->built && !is_late()) {
      std::ignore = all[index]->get(builder_of(keys[index]));
    }
  });
  if (is_late()) {
    return fail("the navmesh along that way was not built in time");
  }
  TileSet set{grid_};
  for (size_t index = 0; index < keys.size(); ++index) {
    if (!all[index] && baked_) {
      set.tiles[keys[index]] = baked_->tiles.at(keys[index]);
    } else if (Bytes data = DIORAMA_TRY(all[index]->get(builder_of(keys[index]))); !data.empty()) {
      set.tiles[keys[index]].push_back(std::move(data));
    }
  }
  return set;
}

Result<std::shared_ptr<const JoinedTiles>> Navmesh::join(std::vector<TileKey> keys,
                                                         const GivesUp& gives_up) {
  std::vector<std::shared_ptr<SharedTile>> tiles;
  uint64_t hash = hash_bytes(bytes_of(keys), rules_hash_);
  for (const TileKey& key : keys) {
    tiles.push_back(tile(key));
    hash = hash_bytes(bytes_of_value(tiles.back() ? tiles.back()->key : 0), hash);
  }
  std::shared_ptr<const JoinedTiles> joined = cache_.joined(hash);
  if (!joined) {
    Pathfinder finder = DIORAMA_TRY(gather(keys, gives_up).and_then(Pathfinder::make));
    joined = std::make_shared<JoinedTiles>(std::move(finder), std::move(keys), std::move(tiles));
    cache_.keep(hash, joined);
  }
  return joined;
}

bool Navmesh::is_enclosed(const JoinedTiles& joined, vec3 point) const {
  const auto is_inner = [&](TileKey key) {
    const auto [x, z] = key;
    return std::ranges::all_of(
        std::array<TileKey, 4>{{{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}}},
        [&](TileKey next) {
          return !exists(next) || std::ranges::binary_search(joined.keys, next);
        });
  };
  return std::ranges::all_of(joined.finder.tiles_reached(point), is_inner);
}

Result<Way> Navmesh::find(vec3 from, vec3 to, const Hindrances& hindrances,
                          const GivesUp& gives_up) {
  Way way;
  for (const float reach : detours) {
    std::vector<TileKey> keys = along(from, to, reach);
    if (keys.size() > most_tiles && reach == detours.front()) {
      return too_long();
    }
    if (keys.size() > most_tiles) {
      break;
    }
    const auto joined = DIORAMA_TRY(join(std::move(keys), gives_up));
    way = joined->finder.find(from, to, slack_of(*rules_), hindrances);
    // A way that left these tiles would be at least this long.
    const float farther_out = std::hypot(level_distance(from, to), 2 * reach);
    if ((way.complete && way.length() <= farther_out) || is_enclosed(*joined, from) ||
        is_enclosed(*joined, to)) {
      break;
    }
  }
  return way;
}

Result<Pathfinder> Navmesh::between(vec3 from, vec3 to, const GivesUp& gives_up) {
  std::vector<TileKey> keys = along(from, to, detours.front());
  if (keys.size() > most_tiles) {
    return too_long();
  }
  return DIORAMA_TRY(join(std::move(keys), gives_up))->finder;
}

Result<Pathfinder> Navmesh::round(vec3 point, const GivesUp& gives_up) {
  constexpr size_t most_taken_whole = 256;
  std::shared_ptr<const JoinedTiles> joined;
  for (const float reach : {detours[0], detours[1], 4 * detours[2]}) {
    std::vector<TileKey> keys = along(point, point, reach);
    if (reach > detours[1] && keys.size() > most_taken_whole) {
      break;
    }
    joined = DIORAMA_TRY(join(std::move(keys), gives_up));
    if (is_enclosed(*joined, point)) {
      break;
    }
  }
  return joined->finder;
}

Result<std::vector<vec3>> Navmesh::edges(vec3 point, float reach, bool wait) {
  prepare(point, reach);
  std::vector<TileKey> keys = along(point, point, reach);
  std::erase_if(keys, [&](TileKey key) { return !wait && tile(key) && !tile(key)->built; });
  return DIORAMA_TRY(join(std::move(keys)))->finder.edges();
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
