// Things that hang from other things, and that can be hidden, disabled and removed.

#include <algorithm>

#include "scene/rules.h"
#include "world/things/things.h"

namespace diorama::world {

std::vector<Index> Things::family(Index thing) const {
  std::vector all{thing};
  for (size_t next = 0; next < all.size(); ++next) {
    all.append_range(live_[all[next]].children);
  }
  return all;
}

void Things::inherit(Index thing) {
  const ThingState& state = states_[thing];
  Live& live = live_[thing];
  const Index parent = record(thing).whole != no_index ? record(thing).whole : record(thing).parent;
  live.present = state.present && (parent == no_index || live_[parent].present);
  live.shown = live.present && state.visible && (parent == no_index || live_[parent].shown);
  live.enabled = live.present && state.enabled && (parent == no_index || live_[parent].enabled);
}

void Things::inherit_all() {
  for (Index root = 0; std::cmp_less(root, size()); ++root) {
    if (record(root).parent == no_index) {
      std::ranges::for_each(family(root), [&](Index thing) { inherit(thing); });
    }
  }
}

void Things::set_flag(Index thing, bool ThingState::* flag, bool value) {
  states_[thing].*flag = value;
  std::vector<Index> members = family(thing);
  members.append_range(pieces(thing));
  for (const Index member : members) {
    const bool was_active = is_active(member);
    inherit(member);
    if (was_active != is_active(member) && is_in(member)) {
      reshape(member);
    }
  }
}

void Things::reshape(Index thing) {
  wake_neighbours(thing);
  ++states_[thing].generation;
  make_body(thing, motion(thing), true);
}

void Things::carry_children(Index thing, const Pose& before, bool all) {
  if (live_[thing].children.empty()) {
    return;
  }
  const Pose change = states_[thing].pose * before.inverse();
  carried_ = live_[thing].children;
  while (!carried_.empty()) {
    const Index child = carried_.back();
    carried_.pop_back();
    const Body::Kind kind = record(child).body.kind;
    if (kind == Body::Kind::dynamic && !all) {
      continue;
    }
    Pose pose = change * states_[child].pose;
    pose.rotation = glm::normalize(pose.rotation);
    if (all) {
      place(child, pose, true);
    } else {
      shift(child, pose);
    }
    carried_.append_range(live_[child].children);
  }
}

void Things::shift(Index thing, const Pose& pose) {
  live_[thing].before = states_[thing].pose;
  live_[thing].moved_at = steps;
  set_pose(thing, pose);
  if (space_.has(thing)) {
    space_.wake_neighbours(thing);
    space_.place(thing, pose);
    space_.wake_neighbours(thing);
  }
}

void Things::glide(Index thing, const Pose& pose) {
  const Pose before = states_[thing].pose;
  shift(thing, pose);
  carry_children(thing, before, false);
}

}  // namespace diorama::world
