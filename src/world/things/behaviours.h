#pragma once

#include "world/things/bodies.h"

namespace diorama::world {

/// Doors, pickups and ways to other levels.
class Behaviours {
 public:
  explicit Behaviours(Bodies& bodies)
      : description_(bodies.things.scene.description), bodies_(bodies), things_(bodies.things) {}

  /// The one who uses things. With no `who`, it is the player.
  struct User {
    std::optional<ThingId> who;
    std::vector<std::string>& inventory;
  };

  /// False if the thing has no behaviour.
  Result<bool> use(Index thing, const User& user);
  void step();
  /// Picks up what is taken on touch, and is within reach of an upright line.
  void touch(const Bounds& line, const User& user);
  /// Before a thing is reset: what was picked up there leaves an inventory. False if it was not in
  /// this one.
  bool give_back(Index thing, std::vector<std::string>& inventory) const;

 private:
  Result<> unlock(Index thing, const std::string& item, const User& user) const;
  void pick_up(Index thing, const User& user);

  const Description& description_;
  Bodies& bodies_;
  Things& things_;
};

/// Where a door that is on its way stands once it is `opened` this far.
Pose door_pose(const Door& door, const ThingState& state, float opened);

}  // namespace diorama::world
