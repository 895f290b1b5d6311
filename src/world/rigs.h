#pragma once

#include <set>

#include "world/ground_keeper.h"

namespace diorama::world {

/// A thing that game code added.
struct Spawned {
  std::variant<Rig, std::string> what;  ///< A rig, or the id of a model.
  SpawnOptions options;
};

/// What a saved state holds of sensors.
struct SensorState {
  std::set<std::pair<Index, Index>> active;  ///< A thing, and one of its helpers.
  std::set<std::array<Index, 3>> inside;     ///< The same, then another thing or `no_index`.
};

/// Things that are added while the world runs, and the helpers of those that have rigs.
class Rigs {
 public:
  Rigs(load::Content& content, physics::Space& space, Things& things, GroundKeeper& ground,
       std::vector<Event>& events);

  /// A failure leaves nothing behind.
  /// One that a saved state brings back `again` keeps the handle that it had.
  Result<Index> spawn(Spawned spawned, bool again = false);
  /// Takes out all that were spawned.
  void clear();
  [[nodiscard]] const std::vector<Spawned>& spawned() const { return spawned_; }

  Result<Index> find(Index thing, RigHelper::Kind kind, std::string_view key) const;
  /// Null if there is no such helper.
  [[nodiscard]] const RigHelper* helper(Index thing, Index index) const;
  [[nodiscard]] Pose pose(Index thing, Index index) const;
  /// A force point pushes its own body, and an explosion point all others within its radius.
  Result<> fire(Index thing, Index index, float scale);
  /// The other body that a helper is deepest inside, and how deep.
  Result<std::optional<physics::Overlap>> penetration(Index thing, Index index);

  /// Tells of what has entered and left the active sensors.
  void step(const Bounds& player);

  SensorState sensors;

 private:
  Result<> describe(const Spawned& spawned, Description& description) const;
  [[nodiscard]] physics::BodyTest others(Index thing) const;

  load::Content& content_;
  physics::Space& space_;
  Things& things_;
  GroundKeeper& ground_;
  std::vector<Event>& events_;
  std::vector<Spawned> spawned_;
  std::pair<size_t, size_t> sizes_before_;  ///< Of the lists of things and rigs.
};

}  // namespace diorama::world
