#pragma once

#include <set>

#include "world/environment/ground_keeper.h"

namespace diorama::world {

/// What a saved state holds of sensors.
struct SensorState {
  std::set<std::pair<Index, Index>> active;  ///< A thing, and one of its helpers.
  std::set<std::array<Index, 3>> inside;     ///< The same, then another thing or `no_index`.
};

/// The helpers of the things that have rigs.
class Rigs {
 public:
  Rigs(Bodies& bodies, GroundKeeper& ground)
      : bodies_(bodies), things_(bodies.things), ground_(ground) {}

  Result<Index> find(Index thing, RigHelper::Kind kind, std::string_view key) const;
  /// Null if there is no such helper.
  [[nodiscard]] const RigHelper* helper(Index thing, Index index) const;
  [[nodiscard]] Pose pose(Index thing, Index index) const;
  /// A force point pushes its own body, and an explosion point all others within its radius.
  Result<> fire(Index thing, Index index, float scale);
  /// The other body that a helper is deepest inside, and how deep.
  Result<std::optional<physics::Overlap>> penetration(Index thing, Index index);

  /// Tells of what has entered and left the active sensors.
  void step(const Bounds& player, float radius);

  SensorState sensors;

 private:
  [[nodiscard]] physics::BodyTest others(Index thing) const;

  Bodies& bodies_;
  Things& things_;
  GroundKeeper& ground_;
};

}  // namespace diorama::world
