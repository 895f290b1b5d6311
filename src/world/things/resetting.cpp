#include "scene/rules.h"
#include "world/things/commands.h"
#include "world/things/joints.h"

namespace diorama::world {
namespace {

void reset_alone(Bodies& bodies, Index thing) {
  Things& things = bodies.things;
  const Thing& made = things.record(thing);
  if (!made.loose || !things.is_in(thing)) {
    return;
  }
  ThingState& state = things[thing];
  const Pose home = scene::pose_of(made.placement);
  const bool away = state.pose.position != home.position || state.pose.rotation != home.rotation;
  if (away) {
    bodies.wake_neighbours(thing);
  }
  mend(bodies, thing);
  state.present = true;
  state.visible = made.visible;
  state.enabled = made.enabled;
  things.inherit(thing);
  for (const Index piece : things.pieces(thing)) {
    things[piece].present = things[piece].visible = things[piece].enabled = true;
    things.inherit(piece);
  }
  state.scale = vec3(1);
  state.drive = {};
  state.balanced = true;
  state.opening = false;
  state.opened = 0;
  for (size_t joint = 0; joint < made.joints.size(); ++joint) {
    state.joints[joint] = made.joints[joint].rest;
  }
  state.targets.clear();
  tell_joints(things, thing, 0);
  bodies.place(thing, home, bodies.starts_awake(thing));
  if (away) {
    things.tell_moved(thing);
  }
}

}  // namespace

std::vector<Index> reset_with(const Things& things, Index thing) {
  const Thing& made = things.record(thing);
  if (made.body.bone > 0) {
    return things.family(made.parent);
  }
  return things.family(made.whole != no_index ? made.whole : thing);
}

void reset(Bodies& bodies, Index thing) {
  for (const Index member : reset_with(bodies.things, thing)) {
    reset_alone(bodies, member);
  }
}

}  // namespace diorama::world
