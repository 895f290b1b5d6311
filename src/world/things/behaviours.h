#pragma once

#include "world/things/things.h"

namespace diorama::world {

/// Doors, pickups and ways to other levels, and what the player carries.
class Behaviours {
 public:
  Behaviours(const Description& description, Things& things, std::vector<Event>& events)
      : description_(description), things_(things), events_(events) {}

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
  Things& things_;
  std::vector<Event>& events_;
};

/// Where a door that is on its way stands once it is `opened` this far.
Pose door_pose(const Door& door, const ThingState& state, float opened);

}  // namespace diorama::world
