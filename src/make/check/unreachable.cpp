// Floor that the scan shows a way to, and that the collision keeps the walker from.

#include <algorithm>
#include <ranges>

#include "make/cells.h"
#include "make/check/check.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

using scan::Ground;
using scan::Volume;

/// A little more than the walker needs, so that a tight squeeze is not counted.
constexpr float person_radius = 0.38F;
constexpr float highest_step = 0.3F;
constexpr float least_area = 1.5F;
constexpr size_t most_told = 6;

/// The spots of floor on which a person has room, and the steps between them.
class Footing {
 public:
  struct Spot {
    size_t storey;
    glm::ivec2 at;
  };

  Footing(const Volume& volume, const Ground& ground) : volume_(volume), ground_(ground) {
    for (const scan::Storey& storey : ground_) {
      const scan::Plan<float> room = scan::distances_to(storey.free, 0);
      const scan::Plan<float> unseen = scan::distances_to(storey.seen, 1);
      scan::Mask& fits = open_.emplace_back(storey.free);
      for (size_t at = 0; at < fits.values.size(); ++at) {
        fits.values[at] = (room.values[at] - 0.5F) * volume.cell >= person_radius &&
                          unseen.values[at] * volume.cell < 0.2F;
      }
    }
  }

  [[nodiscard]] vec3 feet_of(const Spot& spot) const {
    const vec3 feet = volume_.position({spot.at.x + 0.5F, 0, spot.at.y + 0.5F});
    return {feet.x, ground_[spot.storey].heights[spot.at], feet.z};
  }

  /// The open spots within a metre of the origin.
  [[nodiscard]] std::vector<Spot> near_origin() const {
    std::vector<Spot> spots;
    for (size_t storey = 0; storey < ground_.size(); ++storey) {
      for (const glm::ivec2 at : open_[storey].cells()) {
        if (open_[storey][at] != 0 && glm::length(feet_of({storey, at}) * vec3(1, 3, 1)) < 1) {
          spots.push_back({storey, at});
        }
      }
    }
    return spots;
  }

  /// All that can be walked to from the seeds, over spots that `counts`. They are open no longer.
  std::vector<Spot> take(std::vector<Spot> spots, const std::function<bool(const Spot&)>& counts) {
    std::erase_if(spots, [&](const Spot& spot) {
      return std::exchange(open_[spot.storey][spot.at], 0) == 0;
    });
    for (size_t next = 0; next < spots.size(); ++next) {
      for (size_t way = 0; way < scan::sides.size() * ground_.size(); ++way) {
        const Spot to{way / scan::sides.size(),
                      spots[next].at + scan::sides[way % scan::sides.size()]};
        scan::Mask& open = open_[to.storey];
        if (open.has(to.at) && open[to.at] != 0 &&
            std::abs(feet_of(to).y - feet_of(spots[next]).y) < highest_step && counts(to)) {
          open[to.at] = 0;
          spots.push_back(to);
        }
      }
    }
    return spots;
  }

  void open_only(std::span<const Spot> spots) {
    for (scan::Mask& open : open_) {
      std::ranges::fill(open.values, 0);
    }
    std::ranges::for_each(spots, [&](const Spot& spot) { open_[spot.storey][spot.at] = 1; });
  }

 private:
  const Volume& volume_;
  const Ground& ground_;
  std::vector<scan::Mask> open_;
};

/// Answers quickly whether the walker comes within about half a metre of a point.
class Reached {
 public:
  explicit Reached(const Reach& reach)
      : side_(std::max(0.35F, std::ranges::max(reach.spots, {}, &Foothold::cell).cell)) {
    for (const Foothold& spot : reach.spots) {
      cells_.insert(cell_key(spot.feet, side_));
    }
  }

  [[nodiscard]] bool has(vec3 point) const {
    return std::ranges::any_of(std::views::iota(0, 27), [&](int next) {
      return cells_.contains(
          cell_key(point + side_ * vec3(glm::ivec3(next % 3, next / 3 % 3, next / 9) - 1), side_));
    });
  }

 private:
  float side_;
  std::unordered_set<uint64_t> cells_;
};

/// Whether a thing stands there, which may be what blocks the way.
bool is_in_thing(const world::World& world, vec3 feet) {
  return std::ranges::any_of(
      std::views::iota(0, static_cast<Index>(world.things.size())), [&](Index thing) {
        return world.bodies.stops_player(thing) &&
               world.things.box(thing).distance_to(feet + y_axis * 0.5F) < person_radius;
      });
}

}  // namespace

void check_unreachable(const world::World& world, const Reach& reach, const Drawn& drawn,
                       Findings& findings) {
  if (!drawn.volume || reach.spots.empty() || reach.spots.size() >= Reach::most_spots) {
    return;
  }
  const vec3 spawn = drawn.origin;
  const Volume& volume = *drawn.volume;
  Footing footing(volume, drawn.ground);
  const Reached reached(reach);
  std::vector<Footing::Spot> missed =
      footing.take(footing.near_origin(), [&](const Footing::Spot& spot) {
        const vec3 feet = footing.feet_of(spot) + spawn;
        return scene::allows(world.ground.footing.walk_limit, feet) &&
               (reached.has(feet) || !is_in_thing(world, feet));
      });
  std::erase_if(missed, [&](const Footing::Spot& spot) {
    return reached.has(footing.feet_of(spot) + spawn);
  });
  // What a person does not come to is no loss.
  footing.open_only(missed);
  size_t told = 0;
  for (const Footing::Spot& first : missed) {
    const float area = footing.take({first}, [](const Footing::Spot&) { return true; }).size() *
                       volume.cell * volume.cell;
    if (area >= least_area && told++ < most_told) {
      findings.push_back({Severity::warning, "unreachable",
                          to_public(footing.feet_of(first) + spawn), "",
                          text("a person could walk on from here to {:.0f} m² of floor that the "
                               "player cannot reach",
                               area),
                          "look at it with `render --collision`, and open the way in the "
                          "collision; or make it anew with `make`"});
    }
  }
}

}  // namespace diorama::make
