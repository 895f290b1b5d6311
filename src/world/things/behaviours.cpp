#include "world/things/behaviours.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {

Pose door_pose(const Door& door, const ThingState& state, float opened) {
  const float share =
      glm::smoothstep(0.0F, 1.0F, opened) - glm::smoothstep(0.0F, 1.0F, state.opened);
  return {state.pose.position + to_glm(door.slide) * share,
          glm::normalize(yaw_turn(door.turn * share) * state.pose.rotation)};
}

Result<> Behaviours::unlock(Index thing, const std::string& item, const User& user) const {
  if (!item.empty() && !std::ranges::contains(user.inventory, item)) {
    return fail(R"("{}" is locked: it needs the {})", things_.record(thing).label, item);
  }
  return {};
}

void Behaviours::pick_up(Index thing, const User& user) {
  user.inventory.push_back(description_.pickups.at(thing).item);
  bodies_.set_flag(thing, &ThingState::present, false);
  things_.events.push_back(user.who ? Event(event::CharacterPickedUp{*user.who, things_.id(thing)})
                                    : Event(event::PickedUp{things_.id(thing)}));
}

Result<bool> Behaviours::use(Index thing, const User& user) {
  const auto door = description_.doors.find(thing);
  const auto way_out = description_.level_doors.find(thing);
  const bool is_door = door != description_.doors.end();
  const bool leads_out = way_out != description_.level_doors.end();
  const bool is_pickup = description_.pickups.contains(thing);
  if (!is_door && !leads_out && !is_pickup && !description_.components.contains(thing)) {
    return false;
  }
  if (!things_.is_active(thing) || !things_.is_in(thing)) {
    return fail("\"{}\" is not there to be used", things_.record(thing).id);
  }
  DIORAMA_TRY(unlock(thing, is_door && !things_[thing].opening ? door->second.needs : "", user));
  DIORAMA_TRY(unlock(thing, leads_out ? way_out->second.needs : "", user));
  things_.events.push_back(user.who ? Event(event::CharacterUsed{*user.who, things_.id(thing)})
                                    : Event(event::Used{things_.id(thing)}));
  things_[thing].opening ^= is_door;
  if (is_pickup) {
    pick_up(thing, user);
  }
  return true;
}

void Behaviours::step() {
  for (const auto& [thing, door] : description_.doors) {
    ThingState& state = things_[thing];
    const float goal = state.opening ? 1 : 0;
    if (state.opened == goal || !things_.is_enabled(thing)) {
      continue;
    }
    const float most = scene::step_seconds / door.seconds;
    const float opened = std::clamp(goal, state.opened - most, state.opened + most);
    bodies_.glide(thing, door_pose(door, state, opened));
    state.opened = opened;
    if (opened == goal) {
      things_.events.push_back(state.opening ? Event(event::Opened{things_.id(thing)})
                                             : Event(event::Closed{things_.id(thing)}));
    }
  }
}

void Behaviours::touch(const Bounds& line, const User& user) {
  constexpr float arms_reach = 0.5F;
  for (const auto& [thing, pickup] : description_.pickups) {
    if (pickup.on_touch && things_.is_active(thing)) {
      const Bounds box = things_.box(thing);
      if (box.distance_to(glm::clamp(box.centre(), line.min, line.max)) < arms_reach) {
        pick_up(thing, user);
      }
    }
  }
}

bool Behaviours::give_back(Index thing, std::vector<std::string>& inventory) const {
  const auto pickup = description_.pickups.find(thing);
  if (pickup != description_.pickups.end() && !things_[thing].present) {
    if (const auto held = std::ranges::find(inventory, pickup->second.item);
        held != inventory.end()) {
      inventory.erase(held);
      return true;
    }
  }
  return false;
}

}  // namespace diorama::world
