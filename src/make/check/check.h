#pragma once

#include <diorama/making.h>
#include <diorama/tools.h>

#include <unordered_set>

#include "make/check/reach.h"
#include "make/scan/collision/ground.h"
#include "scene/frame.h"

namespace diorama::make {

using Findings = std::vector<Finding>;

/// Plays the world, which is then no longer as it was loaded.
Result<CheckReport> check(world::World& world);
void check_budgets(const Description& world, const Summary& desk, const Summary& phone,
                   Findings& findings);

// Its parts.

/// What is drawn of a place. It needs no world, so it can be made while the world is searched.
class Drawn {
 public:
  /// `is_room` as for a world's kind. `spawn` is on the floor.
  Drawn(const scene::Frame& frame, vec3 spawn, bool is_room, Workers& workers);

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  /// Whether something is drawn there, to within a hand's height.
  [[nodiscard]] bool is_near(vec3 point) const;

  vec3 origin;                         ///< Of the two below, in the world.
  std::optional<scan::Volume> volume;  ///< Of its splats, if it has any.
  scan::Ground ground;

 private:
  std::unordered_set<uint64_t> cells_;
};

void check_place(const world::World& world, const Reach& reach, const Drawn& drawn,
                 Findings& findings);
void check_unreachable(const world::World& world, const Reach& reach, const Drawn& drawn,
                       Findings& findings);
Result<> check_falls(world::World& world, const Reach& reach, Findings& findings);
Result<> check_things(world::World& world, const Reach& reach, Findings& findings);
Picture draw_map(const Reach& reach, std::span<const Bounds> things, vec3 spawn,
                 const Findings& findings);

}  // namespace diorama::make
