#pragma once

#include <set>

#include "world/environment/ground_keeper.h"

namespace diorama::world {

/// A thing that game code added.
struct Spawned {
  std::variant<Rig, std::string> what;  ///< A rig, or the id of a model.
  SpawnOptions options;
  Index first = no_index;  ///< Its place in the list of things.
  size_t number = 0;       ///< It was this one of the world's spawns, from 1.

  /// A ragdoll is a thing for each bone.
  [[nodiscard]] size_t things() const {
    const Rig* rig = std::get_if<Rig>(&what);
    return std::max<size_t>(1, rig != nullptr ? rig->ragdoll.size() : 0);
  }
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

  /// A failure leaves nothing behind. Spawns that were removed give up their room, the oldest
  /// first, when there is no other, and so does one whose id is wanted.
  Result<Index> spawn(Spawned spawned);
  /// Brings one back from a saved state, after the last in the list. It keeps its handle.
  Result<> respawn(Spawned spawned);
  /// Makes the list of things this long, with vacant places, if there is room for that.
  void pad_to(size_t count);
  /// Takes out all that were spawned.
  void clear();
  /// In the order of the list of things.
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
  /// The things of a spawn, and the rig if it has one, as if there were no others.
  Result<Description> describe(const Spawned& spawned) const;
  [[nodiscard]] Result<Index> room_for(const Spawned& spawned) const;
  Result<> put(Spawned spawned, bool again);
  void give_up(const Spawned& spawned);
  [[nodiscard]] physics::BodyTest others(Index thing) const;

  load::Content& content_;
  physics::Space& space_;
  Things& things_;
  GroundKeeper& ground_;
  std::vector<Event>& events_;
  std::vector<Spawned> spawned_;
  size_t loaded_rigs_;  ///< After these, each place for a spawned thing has a place for a rig.
};

}  // namespace diorama::world
