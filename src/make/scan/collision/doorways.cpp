// A scan's surfaces are fuzzy, so a door that a person walks through can come out too narrow.

#include <algorithm>
#include <queue>

#include "make/scan/collision/ground.h"

namespace diorama::make::scan {
namespace {

/// Half the width that the walker and its paths need, with a margin.
constexpr float wide_enough = 0.4F;
/// Half the width of a gap that is still taken for a way through.
constexpr float narrowest = 0.19F;
/// Of the spots with room enough. Less than this is no room to open a way to, m².
constexpr float least_area = 0.3F;
/// Where the cubes are no larger than this, a nook of this half width and area is a room too.
constexpr float finest_needed = 0.075F;
constexpr float nook_width = 0.23F;
constexpr float nook_area = 0.04F;
/// A way is cleared to this half width, since the skin and the navmesh each take a little of it.
constexpr float cleared = 0.44F;
/// A longer squeeze is the gap behind a piece of furniture, metres.
constexpr float longest = 3;
constexpr float door_height = 1.95F;
/// A whole column that covers fewer faces of a cube than this is haze, which gathers where the
/// camera passed. Thicker haze is cleared only where it blocks the way.
constexpr float thin_haze = 0.25F;
constexpr float thick_haze = 3;

/// Grows all the roomy parts of a storey into the tight spots between them, the widest first.
class Squeezes {
 public:
  /// `passable` are the columns that are free but for haze.
  Squeezes(const Volume& volume, const Storey& storey, const Mask& passable)
      : volume_(volume),
        storey_(storey),
        room_(distances_to(passable, 0)),
        reached_(storey.free.size, {}) {
    const Plan<float> free = distances_to(storey.free, 0);
    Mask roomy = storey.free;
    std::ranges::transform(free.values, roomy.values.begin(), [&](float cells) {
      return (cells - 0.5F) * volume.cell >= wide_enough;
    });
    const bool is_fine = volume.cell <= finest_needed;
    for (const std::vector<glm::ivec2>& part : parts_of(roomy, is_fine ? nook_area : least_area)) {
      add_part(part);
    }
    // A roomy speck that is too small to be a part must not hide the nook round it.
    std::ranges::transform(reached_.values, roomy.values.begin(),
                           [](const Reached& each) { return each.part >= 0; });
    Mask nooks = roomy;
    const Plan<float> away = distances_to(roomy, 1);
    for (size_t at = 0; at < nooks.values.size(); ++at) {
      nooks.values[at] = is_fine && storey.seen.values[at] != 0 &&
                         away.values[at] * volume.cell > 0.7F &&
                         (free.values[at] - 0.5F) * volume.cell >= nook_width;
    }
    // The way has to lead right into a nook, since that is too narrow itself.
    for (const std::vector<glm::ivec2>& nook : parts_of(nooks, nook_area)) {
      add_part(std::array{std::ranges::max(nook, {}, [&](glm::ivec2 at) {
        return std::min(away[at] * volume.cell, 1.3F) + free[at] * volume.cell;
      })});
    }
  }

  /// The columns along the ways that join the parts, one way for each two that nothing else joins.
  std::vector<glm::ivec2> ways() {
    std::vector<glm::ivec2> all;
    while (!open_.empty()) {
      const auto [cost, x, y] = open_.top();
      open_.pop();
      const glm::ivec2 from(x, y);
      for (const glm::ivec2 side : sides) {
        const glm::ivec2 to = from + side;
        if (!room_.has(to) || (room_[to] - 0.5F) * volume_.cell < narrowest || !is_step(from, to)) {
          continue;
        }
        if (reached_[to].part < 0 && reached_[from].length < longest / 2) {
          reached_[to] = {reached_[from].part, from, reached_[from].length + volume_.cell};
          open_.emplace(cost + 1 / std::pow(room_[to], 4.0F), to.x, to.y);
        } else if (reached_[to].part >= 0 && join(reached_[from].part, reached_[to].part)) {
          add_way_back(from, all);
          add_way_back(to, all);
        }
      }
    }
    return all;
  }

 private:
  struct Reached {
    int part = -1;
    glm::ivec2 from{0};
    float length = 0;
  };

  bool is_step(glm::ivec2 from, glm::ivec2 to) const {
    return std::abs(storey_.heights[from] - storey_.heights[to]) < 0.3F;
  }

  /// Gaps in the blurred edge of a scan are no rooms.
  bool is_sharp(glm::ivec2 at) const {
    constexpr float coarsest_grain = 0.05F;
    return std::ranges::any_of(std::array{0, -1, 1}, [&](int off) {
      const glm::ivec3 cube(at.x, volume_.layer(storey_.heights[at]) + off, at.y);
      return volume_.solid(cube) && volume_.grain(cube) < coarsest_grain;
    });
  }

  std::vector<std::vector<glm::ivec2>> parts_of(const Mask& mask, float least) const {
    std::vector<std::vector<glm::ivec2>> parts;
    const auto joins = [&](glm::ivec2 from, glm::ivec2 to) { return is_step(from, to); };
    for_each_part(mask, joins, [&](std::vector<glm::ivec2> cells) {
      if (cells.size() * volume_.cell * volume_.cell >= least &&
          std::ranges::count_if(cells, [&](glm::ivec2 at) { return is_sharp(at); }) >
              std::ssize(cells) / 3) {
        parts.push_back(std::move(cells));
      }
    });
    return parts;
  }

  void add_part(std::span<const glm::ivec2> cells) {
    for (const glm::ivec2 at : cells) {
      reached_[at].part = static_cast<int>(leaders_.size());
      open_.emplace(0, at.x, at.y);
    }
    leaders_.push_back(static_cast<int>(leaders_.size()));
  }

  /// False if they were joined already.
  bool join(int one, int other) {
    const int kept = leaders_[one];
    const int gone = leaders_[other];
    if (kept != gone) {
      std::ranges::replace(leaders_, gone, kept);
    }
    return kept != gone;
  }

  void add_way_back(glm::ivec2 at, std::vector<glm::ivec2>& all) const {
    for (; reached_[at].length > 0; at = reached_[at].from) {
      all.push_back(at);
    }
    all.push_back(at);
  }

  using Entry = std::tuple<float, int, int>;
  const Volume& volume_;
  const Storey& storey_;
  Plan<float> room_;
  Plan<Reached> reached_;
  std::vector<int> leaders_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

/// The slots of a column's cubes, from just over the floor to the height of a door.
std::span<uint32_t> doorway_of(Volume& volume, const Storey& storey, glm::ivec2 at) {
  const auto layer_at = [&](float over) {
    return std::clamp(volume.layer(storey.heights[at] + over) + 1, 0, volume.size.y);
  };
  return std::span(volume.slots)
      .subspan(volume.index({at.x, layer_at(0), at.y}), layer_at(door_height) - layer_at(0));
}

void clear(Volume& volume, Storey& storey, glm::ivec2 at) {
  std::ranges::fill(doorway_of(volume, storey, at), 0);
  storey.free[at] = 1;
}

/// Another storey is carried on inside walls, and would stand out of a thinned one as a shelf.
void drop_hidden_floors(Ground& ground, glm::ivec2 at, float floor) {
  for (Storey& other : ground) {
    const float over = other.heights[at] - floor;
    if (other.seen[at] == 0 && other.free[at] == 0 && over > 0 && over < door_height) {
      other.inside[at] = 0;
    }
  }
}

/// A wall is thinned and never breached: its far side stays. `passable` is as before any clearing.
void clear_round(Volume& volume, Ground& ground, Storey& storey, const Mask& passable,
                 glm::ivec2 middle) {
  const int reach = static_cast<int>(cleared / volume.cell);
  const int across = 2 * reach + 1;
  for (int next = 0; next < across * across; ++next) {
    const glm::ivec2 off = glm::ivec2(next % across, next / across) - reach;
    const float out = glm::length(vec2(off));
    const glm::ivec2 at = middle + off;
    const glm::ivec2 beyond = at + glm::ivec2(glm::round(vec2(off) / std::max(out, 1.0F)));
    if (out * volume.cell <= cleared && passable.has(at) && passable.has(beyond) &&
        storey.inside[at] != 0 && (passable[at] != 0 || passable[beyond] == 0)) {
      clear(volume, storey, at);
      drop_hidden_floors(ground, at, storey.heights[at]);
    }
  }
}

/// Clears the thin haze, and returns the columns that have no more than thick haze.
Mask clear_haze(Volume& volume, Storey& storey) {
  Mask passable = storey.free;
  for (const glm::ivec2 at : storey.free.cells()) {
    if (storey.inside[at] == 0) {
      continue;
    }
    // Where the way is blocked, what is low counts as the floor's own fuzz.
    const float fuzz = storey.free[at] != 0 ? 0.12F : 0.2F;
    float cover = 0;
    for (const uint32_t slot : doorway_of(volume, storey, at)) {
      cover += volume.surfaces[slot].y > storey.heights[at] + fuzz ? volume.surfaces[slot].w : 0;
    }
    cover /= volume.cell * volume.cell;
    passable[at] |= uint8_t{cover < thick_haze};
    if (cover < thin_haze) {
      clear(volume, storey, at);
    }
  }
  return passable;
}

}  // namespace

void widen_doorways(Volume& volume, Ground& ground) {
  for (Storey& storey : ground) {
    const Mask passable = clear_haze(volume, storey);
    for (const glm::ivec2 middle : Squeezes(volume, storey, passable).ways()) {
      clear_round(volume, ground, storey, passable, middle);
    }
  }
}

void clear_standing_room(Volume& volume, Ground& ground, vec3 feet) {
  const vec3 cube = (feet - volume.origin) / volume.cell;
  const glm::ivec2 at(cube.x, cube.z);
  for (Storey& storey : ground) {
    if (std::abs(storey.heights[at] - feet.y) < 0.1F) {
      clear_round(volume, ground, storey, Mask(storey.free), at);
    }
  }
}

}  // namespace diorama::make::scan
