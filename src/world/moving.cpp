// Putting a thing somewhere else, turned and scaled.

#include "world/things.h"

namespace diorama::world {
namespace {

constexpr float least_scale = 0.01F;
constexpr float greatest_scale = 100;

bool is_even(vec3 scale) {
  return scale.x == scale.y && scale.y == scale.z;
}

quat turn_after(const Thing& record, quat now, const MoveOptions& options) {
  if (options.rotation) {
    return glm::normalize(to_glm(*options.rotation));
  }
  // A package's thing is made to stand on its base. An entity may be meant to lean.
  if (!record.frame) {
    return yaw_turn(options.yaw.value_or(yaw_of(now)));
  }
  return options.yaw ? glm::normalize(yaw_turn(*options.yaw - yaw_of(now)) * now) : now;
}

}  // namespace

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
  state.drive = {};
  state.scale = scale;
  rescale(thing);
  const Pose before = state.pose;
  const quat turn = turn_after(made, before.rotation, options);
  place(thing, {base - turn * extent(thing).base(), turn}, true);
  carry_children(thing, before, made.body.bone == 0);
  if (factor != 1) {
    scale_children(thing, factor);
  }
  tell_moved(thing);
  return {};
}

}  // namespace diorama::world
