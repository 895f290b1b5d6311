// The commands that move a thing: by a push, by a velocity, or to a pose and a scale.
#include "scene/rules.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

constexpr float least_scale = 0.01F;
constexpr float greatest_scale = 100;
constexpr const char* too_fast = "has been held to the limit of 500 m/s, for itself and its rim";

using physics::fastest;

bool is_even(vec3 scale) {
  return scale.x == scale.y && scale.y == scale.z;
}

quat turn_after(const Thing& record, quat now, const MoveOptions& options) {
  if (options.rotation) {
    return glm::normalize(to_glm(*options.rotation));
  }
  // A package's thing is made to stand on its base. An entity may be meant to lean.
  if (scene::is_fitted(record) && (options.yaw || !options.scale)) {
    return yaw_turn(options.yaw.value_or(yaw_of(now)));
  }
  return options.yaw ? glm::normalize(yaw_turn(*options.yaw - yaw_of(now)) * now) : now;
}

/// From a thing's origin to the point that `move` places. A body that has tumbled may have its base
/// on top, and stands on whatever is lowest.
vec3 foot_of(const Thing& record, const load::Solid& solid, quat turn) {
  constexpr float upright = 0.9999F;
  if (record.body.kind != Body::Kind::dynamic || record.body.bone != no_index || !solid.shape ||
      (turn * y_axis).y > upright) {
    return turn * solid.extent.base();
  }
  const vec3 middle = turn * solid.extent.centre();
  return {middle.x, solid.shape.lowest(turn), middle.z};
}

void scale_children(Bodies& bodies, Index thing, float factor) {
  Things& things = bodies.things;
  const vec3 origin = things[thing].pose.position;
  for (const Index child : things.family(thing) | std::views::drop(1)) {
    bodies.late.make_solid(child);
    ThingState& state = things[child];
    state.scale *= factor;
    bodies.place(child, {origin + (state.pose.position - origin) * factor, state.pose.rotation},
                 true);
  }
}

}  // namespace

Result<> set_velocity(Bodies& bodies, Index thing, vec3 velocity, vec3 spin) {
  Things& things = bodies.things;
  DIORAMA_TRY(things.check_movable(thing));
  if (!scene::moves(things.record(thing).body)) {
    return fail("\"{}\" has no velocity: its body is neither dynamic nor kinematic",
                things.record(thing).id);
  }
  bodies.late.make_solid(thing);
  const vec3 before = bodies.motion(thing).velocity;
  if (std::optional<physics::Motion>& held = things[thing].held) {
    held = {held->pose, glm::clamp(velocity, -fastest, fastest), spin};
  } else if (bodies.space.has(thing) && !bodies.space.set_velocity(thing, velocity, spin)) {
    things.warn(thing, too_fast);
  }
  things[thing].tracker.pushed(bodies.motion(thing).velocity - before);
  return {};
}

Result<> push(Bodies& bodies, Index thing, vec3 impulse, std::optional<vec3> at) {
  Things& things = bodies.things;
  DIORAMA_TRY(things.check_movable(thing));
  const Thing& made = things.record(thing);
  if (made.body.kind != Body::Kind::dynamic) {
    return fail("\"{}\" cannot be pushed: its body is not dynamic", made.id);
  }
  ThingState& state = things[thing];
  bodies.late.make_solid(thing);
  const vec3 before = bodies.motion(thing).velocity;
  if (state.held) {
    const float mass = made.vehicle ? made.vehicle->mass : made.body.mass;
    state.held->velocity = glm::clamp(before + impulse / mass, -fastest, fastest);
  } else if (bodies.space.has(thing) && !bodies.space.push(thing, impulse, at)) {
    things.warn(thing, too_fast);
  }
  state.tracker.pushed(bodies.motion(thing).velocity - before);
  return {};
}

Result<> check_scale(const Things& things, Index thing, vec3 scale) {
  const Thing& made = things.record(thing);
  if (scale == vec3(1)) {
    return {};
  }
  if (glm::clamp(scale, least_scale, greatest_scale) != scale) {
    return fail("the scale of \"{}\" needs to be from {} to {}", made.id, least_scale,
                greatest_scale);
  }
  if (made.character) {
    return fail("\"{}\" is a character: change its body instead of its scale", made.id);
  }
  if (!made.loose || !made.parts.empty() || !made.rider.empty() || made.whole != no_index ||
      made.terrain != no_index || made.body.bone != no_index) {
    return fail(
        "\"{}\" cannot be scaled, as a terrain, a ragdoll, a piece and a thing with parts "
        "or a seat cannot",
        made.id);
  }
  const load::Solid& own = things.own_solid(thing);
  if (!is_even(scale) &&
      (made.forms.splat.full.asset != no_index || !things.children(thing).empty() ||
       !physics::can_scale(own.shape, scale) || !physics::can_scale(own.pick, scale))) {
    return fail("\"{}\" can only be scaled evenly, since it is round, has children or is points",
                made.id);
  }
  return {};
}

Result<> move_to(Bodies& bodies, Index thing, vec3 base, const MoveOptions& options) {
  Things& things = bodies.things;
  DIORAMA_TRY(things.check_movable(thing));
  const Thing& made = things.record(thing);
  if (made.body.bone > 0) {
    return fail(R"("{}" is a bone: move "{}")", made.id, things.record(made.parent).id);
  }
  if (!things.is_in(thing)) {
    return {};
  }
  ThingState& state = things[thing];
  const vec3 scale = options.scale ? to_glm(*options.scale) : state.scale;
  const float factor = scale.x / state.scale.x;
  bodies.wake_neighbours(thing);
  for (const Index member : things.family(thing)) {
    DIORAMA_TRY(
        check_scale(things, member, member == thing ? scale : things[member].scale * factor));
  }
  const Pose before = state.pose;
  if (base == before * things.extent(thing).base()) {
    // It is asked to stay where it is.
    base = before.position + foot_of(made, things.solid(thing), before.rotation);
  }
  state.drive = {};
  state.scale = scale;
  things.rescale(thing);
  const quat turn = turn_after(made, before.rotation, options);
  bodies.place(thing, {base - foot_of(made, things.solid(thing), turn), turn}, true);
  bodies.carry_children(thing, before, made.body.bone == 0);
  if (factor != 1) {
    scale_children(bodies, thing, factor);
  }
  things.tell_moved(thing);
  return {};
}

}  // namespace diorama::world
