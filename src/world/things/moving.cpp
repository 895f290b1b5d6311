// The commands that move a thing: by a push, by a velocity, or to a pose and a scale.

#include "scene/rules.h"
#include "world/things/things.h"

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
  if (!record.frame && (options.yaw || !options.scale)) {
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

}  // namespace

Result<> Things::check_present(Index thing) const {
  return is_removed(thing) ? fail("\"{}\" has been removed; reset brings it back", record(thing).id)
                           : Result<>();
}

Result<> Things::check_movable(Index thing) const {
  const Thing& made = record(thing);
  if (!made.loose) {
    return fail("\"{}\" is fixed: it is part of the place", made.id);
  }
  DIORAMA_TRY(check_present(thing));
  if (!states_[thing].separate) {
    return made.whole != no_index
               ? fail(R"("{}" has not come off "{}")", made.id, record(made.whole).id)
               : fail("\"{}\" is in pieces; reset mends it", made.id);
  }
  return {};
}

Result<> Things::set_velocity(Index thing, vec3 velocity, vec3 spin) {
  DIORAMA_TRY(check_movable(thing));
  if (!scene::moves(record(thing).body)) {
    return fail("\"{}\" has no velocity: its body is neither dynamic nor kinematic",
                record(thing).id);
  }
  make_solid(thing);
  const vec3 before = motion(thing).velocity;
  if (std::optional<physics::Motion>& held = states_[thing].held) {
    held = {held->pose, glm::clamp(velocity, -fastest, fastest), spin};
  } else if (space_.has(thing) && !space_.set_velocity(thing, velocity, spin)) {
    warn(thing, too_fast);
  }
  states_[thing].tracker.pushed(motion(thing).velocity - before);
  return {};
}

Result<> Things::push(Index thing, vec3 impulse, std::optional<vec3> at) {
  DIORAMA_TRY(check_movable(thing));
  const Thing& made = record(thing);
  if (made.body.kind != Body::Kind::dynamic) {
    return fail("\"{}\" cannot be pushed: its body is not dynamic", made.id);
  }
  ThingState& state = states_[thing];
  make_solid(thing);
  const vec3 before = motion(thing).velocity;
  if (state.held) {
    const float mass = made.vehicle ? made.vehicle->mass : made.body.mass;
    state.held->velocity = glm::clamp(before + impulse / mass, -fastest, fastest);
  } else if (space_.has(thing) && !space_.push(thing, impulse, at)) {
    warn(thing, too_fast);
  }
  state.tracker.pushed(motion(thing).velocity - before);
  return {};
}

Result<> Things::check_scale(Index thing, vec3 scale) const {
  const Thing& made = record(thing);
  if (scale == vec3(1)) {
    return {};
  }
  if (glm::clamp(scale, least_scale, greatest_scale) != scale) {
    return fail("the scale of \"{}\" needs to be from {} to {}", made.id, least_scale,
                greatest_scale);
  }
  if (!made.loose || !made.parts.empty() || !made.rider.empty() || made.whole != no_index ||
      made.terrain != no_index || made.body.bone != no_index) {
    return fail(
        "\"{}\" cannot be scaled, as a terrain, a ragdoll, a piece and a thing with parts "
        "or a seat cannot",
        made.id);
  }
  const load::Solid& own = content_.solids[thing];
  if (!is_even(scale) &&
      (made.forms.splat.full.asset != no_index || !live_[thing].children.empty() ||
       !physics::can_scale(own.shape, scale) || !physics::can_scale(own.pick, scale))) {
    return fail("\"{}\" can only be scaled evenly, since it is round, has children or is points",
                made.id);
  }
  return {};
}

void Things::rescale(Index thing) {
  const vec3 scale = states_[thing].scale;
  const load::Solid& own = content_.solids[thing];
  live_[thing].scaled =
      scale == vec3(1)
          ? nullptr
          : std::make_unique<load::Solid>(Bounds{own.extent.min * scale, own.extent.max * scale},
                                          physics::scaled_shape(own.shape, scale),
                                          physics::scaled_shape(own.pick, scale));
}

void Things::scale_children(Index thing, float factor) {
  const vec3 origin = states_[thing].pose.position;
  for (const Index child : family(thing) | std::views::drop(1)) {
    make_solid(child);
    ThingState& state = states_[child];
    state.scale *= factor;
    place(child, {origin + (state.pose.position - origin) * factor, state.pose.rotation}, true);
  }
}

Result<> Things::move(Index thing, vec3 base, const MoveOptions& options) {
  DIORAMA_TRY(check_movable(thing));
  const Thing& made = record(thing);
  if (made.body.bone > 0) {
    return fail(R"("{}" is a bone: move "{}")", made.id, record(made.parent).id);
  }
  if (!is_in(thing)) {
    return {};
  }
  ThingState& state = states_[thing];
  const vec3 scale = options.scale ? to_glm(*options.scale) : state.scale;
  const float factor = scale.x / state.scale.x;
  wake_neighbours(thing);
  for (const Index member : family(thing)) {
    DIORAMA_TRY(check_scale(member, member == thing ? scale : states_[member].scale * factor));
  }
  const Pose before = state.pose;
  if (base == before * extent(thing).base()) {
    // It is asked to stay where it is.
    base = before.position + foot_of(made, solid(thing), before.rotation);
  }
  state.drive = {};
  state.scale = scale;
  rescale(thing);
  const quat turn = turn_after(made, before.rotation, options);
  place(thing, {base - foot_of(made, solid(thing), turn), turn}, true);
  carry_children(thing, before, made.body.bone == 0);
  if (factor != 1) {
    scale_children(thing, factor);
  }
  tell_moved(thing);
  return {};
}

}  // namespace diorama::world
