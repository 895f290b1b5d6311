#pragma once

#include "world/things/bodies.h"

namespace diorama::world {

/// Doors, pickups and ways to other levels, and what the player carries.
class Behaviours {
 public:
  explicit Behaviours(Bodies& bodies)
      : description_(bodies.things.scene.description), bodies_(bodies), things_(bodies.things) {}

  /// False if the thing has no behaviour.
  Result<bool> use(Index thing);
  void step(const Bounds& player);
  /// Before a thing is reset: what was picked up there leaves the inventory.
  void give_back(Index thing);

  std::vector<std::string> inventory;

 private:
  Result<> unlock(Index thing, const std::string& item) const;
  void pick_up(Index thing);

  const Description& description_;
  Bodies& bodies_;
  Things& things_;
};

/// Where a door that is on its way stands once it is `opened` this far.
Pose door_pose(const Door& door, const ThingState& state, float opened);

}  // namespace diorama::world
