#include "world/characters/character.h"

#include <algorithm>

#include "scene/rules.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

constexpr float eyes_below_crown = 0.1F;
/// Only a fall off the edge of the world goes on long enough to get this fast, m/s.
constexpr float lost_fall_speed = 40;

CharacterState first_state(const Things& things, const GroundKeeper& ground, Index thing) {
  const float facing = thing == no_index ? ground.footing.spawn.value_or(Stand{}).facing
                                         : yaw_of(things[thing].pose.rotation);
  return {.facing = facing,
          .body = thing == no_index
                      ? CharacterBody()
                      : things.record(thing).character.value_or(CharacterRecord()).body,
          .gait = {facing, facing}};
}

Activity first_activity(const Things& things, Index thing) {
  const CharacterRecord record = things.record(thing).character.value_or(CharacterRecord());
  if (record.follows.empty()) {
    return record.wander_radius > 0
               ? Activity{Activity::Kind::wander, no_index, record.wander_radius,
                          things[thing].pose.position, static_cast<uint64_t>(thing)}
               : Activity();
  }
  const std::vector<Thing>& all = things.scene.description.things;
  const auto target = std::ranges::find(all, record.follows, &Thing::id);
  return {Activity::Kind::follow,
          target == all.end() || record.follows == "player"
              ? no_index
              : static_cast<Index>(target - all.begin()),
          record.follow_distance};
}

void ease(float& share, bool on, float seconds) {
  share = std::clamp(share + (on ? 1 : -1) * scene::step_seconds / seconds, 0.0F, 1.0F);
}

}  // namespace

physics::Build build_of(const Description& description, const CharacterBody& body) {
  const float radius = body.radius.value_or(physics::Build().radius);
  const float eye = body.eye_height.value_or(description.eye_height);
  const float height =
      body.height.value_or(std::max(eye, body.eye_height ? 0 : 2 * radius) + eyes_below_crown);
  const float step = description.movement.step_height;
  return {
      radius, height,
      body.step_height.value_or(body.height || body.eye_height ? std::min(step, height / 2) : step),
      body.max_slope.value_or(description.movement.steepest_slope)};
}

Character::Character(Bodies& bodies, GroundKeeper& ground, Index own)
    : thing(own),
      state(first_state(bodies.things, ground, own)),
      walker(bodies.space, own == no_index ? bodies.space.spare_id() : own,
             own == no_index ? ground.footing.feet() : bodies.things[own].pose.position,
             build_of(bodies.things.scene.description, state.body),
             bodies.things.scene.description.movement),
      description_(bodies.things.scene.description),
      space_(bodies.space),
      bodies_(bodies),
      things_(bodies.things),
      ground_(ground),
      id_(own == no_index ? std::nullopt : std::optional(things_.id(own))),
      before_{walker.feet(), yaw_turn(state.facing)} {
  state.activity = is_player() ? Activity() : first_activity(things_, thing);
  refit();
}

std::string Character::name() const {
  return is_player() ? "the player" : text("\"{}\"", things_.record(thing).id);
}

vec3 Character::home() const {
  return is_player() ? ground_.footing.feet() : to_glm(things_.record(thing).placement.position);
}

vec3 Character::position() const {
  return is_riding() ? things_[state.riding].pose.position : walker.feet();
}

vec3 Character::velocity() const {
  return is_riding() ? bodies_.motion(state.riding).velocity : state.moved;
}

float Character::facing() const {
  return is_riding() ? yaw_of(things_[state.riding].pose.rotation) : state.facing;
}

Pose Character::pose(float share) const {
  if (is_riding()) {
    return things_.pose_between(state.riding, share);
  }
  const Pose now{walker.feet(), yaw_turn(state.gait.heading)};
  return share < 1 ? interpolate(before_, now, share) : now;
}

float Character::eye_height() const {
  const std::optional<float>& height = state.body.height;
  return state.body.eye_height.value_or(
      height ? *height - eyes_below_crown * std::min(1.0F, *height) : description_.eye_height);
}

CharacterBody Character::body() const {
  const physics::Build& build = walker.build();
  return {build.radius,
          build.height,
          eye_height(),
          build.step_height,
          build.steepest_slope,
          state.body.walk_speed.value_or(description_.movement.walk_speed),
          state.body.run_speed.value_or(description_.movement.run_speed),
          state.body.model.value_or(""),
          state.body.clips.value_or(CharacterClips())};
}

PlayerStatus Character::status() const {
  const auto id_of = [&](Index other) {
    return other == no_index || things_.is_vacant(other) ? std::nullopt
                                                         : std::optional(things_.id(other));
  };
  return {to_public(position()),
          to_public(velocity()),
          facing(),
          state.pitch,
          !is_riding() && walker.on_ground(),
          id_of(state.riding),
          is_going(),
          state.blocked,
          id_of(state.blocker),
          state.blocked_by_player,
          id_of(state.grip.thing)};
}

float Character::Glide::done(uint64_t steps, float share) const {
  const float gone = (static_cast<float>(steps - start) + share - 1) * scene::step_seconds;
  return seconds > 0 ? glm::smoothstep(0.0F, seconds, gone) : 1;
}

void Character::refit() {
  const physics::Build build = build_of(description_, state.body);
  if (build != walker.build()) {
    walker.rebuild(build);
  }
  const physics::Shape shape = physics::walker_shape(build.radius, build.height);
  if (is_player()) {
    space_.remove(body_id());
    // Nobody stands in a bare file, through which the camera flies.
    if (!is_riding() && description_.kind != "file") {
      space_.add(body_id(), {.shape = shape, .motion = {{walker.feet()}}, .of_walker = true});
    }
    return;
  }
  things_.set_solid(
      thing, std::make_shared<load::Solid>(
                 Bounds::standing({2 * build.radius, build.height, 2 * build.radius}), shape));
  things_[thing].seated = is_riding();
  things_.set_pose(thing, pose(1), false);
  bodies_.make(thing, {{walker.feet()}}, false);
}

void Character::look(float facing, float pitch) {
  constexpr float steepest = 89;
  state.facing = glm::mod(facing, 360.0F);
  state.pitch = std::clamp(pitch, -steepest, steepest);
  if (state.camera.mode != CharacterCamera::Mode::third) {
    state.gait.aim = state.facing;
  }
}

void Character::turn(float degrees) {
  for (float* heading : {&state.facing, &state.gait.heading, &state.gait.aim}) {
    *heading = degrees != 0 ? glm::mod(*heading + degrees, 360.0F) : *heading;
  }
}

void Character::cancel() {
  state.wish = is_going() ? vec3(0) : state.wish;
  state.path = {};
  state.activity = {};
}

Result<> Character::teleport(vec3 feet) {
  DIORAMA_TRY(ground_.need(feet, 1 + radius()));
  const bool was_riding = is_riding();
  if (was_riding) {
    things_[state.riding].drive = {};
    state.gait.heading = state.gait.aim = state.facing = facing();
    state.pitch = 0;
    state.wish = {};
    state.riding = no_index;
    state.rider.clear();
    rider_model = nullptr;
  }
  put(feet);
  state.carried = state.moved = {};
  take_stride({});
  if (was_riding) {
    refit();
  }
  if (!is_player()) {
    things_.set_pose(thing, pose(1), false);
    things_.has_jumped(thing);
  }
  return {};
}

void Character::put(vec3 feet, vec3 velocity) {
  walker.teleport(feet, velocity);
  before_ = {feet, yaw_turn(state.gait.heading)};
}

void Character::restart() {
  follow_thing();
  cancel();
  state.wish = {};
  state.activity = first_activity(things_, thing);
}

void Character::follow_thing() {
  if (const Pose put_at = is_player() ? Pose() : things_[thing].pose;
      !is_player() && (put_at.position != position() || put_at.rotation != pose(1).rotation)) {
    // Ground that cannot be read is among the world's problems already.
    std::ignore = teleport(put_at.position);
    state.gait.heading = state.gait.aim = state.facing = yaw_of(put_at.rotation);
    state.wish = is_going() ? vec3(0) : state.wish;
    state.path = {};
    before_ = pose(1);
    things_.set_pose(thing, before_, false);
  }
}

Result<> Character::get_on(Index seat, std::shared_ptr<const assets::Model> drawn,
                           std::string file) {
  const Thing& record = things_.record(seat);
  if (find_spot(record, "seat") == nullptr) {
    return fail("\"{}\" has no seat", record.id);
  }
  if (!can_carry(seat)) {
    return fail("\"{}\" is not there to be ridden", record.id);
  }
  if (is_riding() && state.riding != seat) {
    things_[state.riding].drive = {};
  }
  things_[seat].balanced = true;
  cancel();
  take_stride({});
  state.facing = state.pitch = 0;
  state.wish = state.carried = {};
  state.jump = false;
  state.riding = seat;
  state.rider = std::move(file);
  rider_model = std::move(drawn);
  refit();
  return {};
}

Result<> Character::get_off() {
  const Pose& seat = things_[state.riding].pose;
  return teleport(
      to_glm(DIORAMA_TRY(stand_beside(things_, ground_, state.riding, seat * x_axis)).position));
}

bool Character::can_carry(Index seat) const {
  return things_.is_in(seat) && things_[seat].separate && things_.is_active(seat);
}

bool Character::is_lost() const {
  return velocity().y < -lost_fall_speed &&
         !space_.cast(position(), -y_axis, world_reach,
                      bodies_.solid_but(is_riding() ? state.riding : thing));
}

void Character::keep_seat() {
  if (is_riding() && !(can_carry(state.riding) && is_active())) {
    std::ignore = get_off();
  }
}

vec3 Character::allowed(vec3 wish) const {
  const vec3 feet = walker.feet();
  if (const std::optional<WalkLimit>& limit = ground_.footing.walk_limit) {
    wish = to_glm(limit_walk(*limit, to_public(feet), to_public(wish)));
    // A walk along the edge goes by tangents, each of which ends a little farther out.
    const vec3 away = (feet - to_glm(limit->centre)) * vec3(1, 0, 1);
    const float most = std::max(limit->radius, glm::length(away));
    const vec3 next = away + wish * vec3(1, 0, 1) * scene::step_seconds;
    wish -= unit_or(next, vec3(0)) * std::max(0.0F, glm::length(next) - most) / scene::step_seconds;
  }
  for (const int axis : {0, 2}) {
    const bool leaves = std::abs(feet[axis] + wish[axis] * scene::step_seconds) >
                        std::max(scene::play_reach, std::abs(feet[axis]));
    wish[axis] = leaves ? 0 : wish[axis];
  }
  return wish;
}

void Character::take_stride(const physics::Stride& stride) {
  const physics::Bump bump = stride.bump.value_or(physics::Bump());
  state.moved = stride.velocity;
  state.blocked = stride.bump.has_value();
  state.blocked_at = bump.point;
  state.blocked_by_player = state.blocked && bump.body == space_.spare_id();
  state.blocker = no_index;
  if (state.blocked && !state.blocked_by_player) {
    state.blocker = bump.body < things_.size() ? static_cast<Index>(bump.body)
                                               : things_.fixed_at(bump.point, 0.05F);
  }
}

void Character::animate() {
  constexpr float turning = 600 * scene::step_seconds;  // Degrees in a step.
  Gait& gait = state.gait;
  const float height = walker.build().height;
  const vec3 own = (state.moved - state.carried) * vec3(1, 0, 1);
  const float speed = glm::length(own);
  const bool moves = speed > 0.03F * height && state.wish != vec3(0);
  if (state.wish != vec3(0)) {
    gait.aim = heading_of(moves && !state.blocked ? own : state.wish);
  }
  if (const float left = std::remainder(gait.aim - gait.heading, 360.0F); left != 0) {
    gait.heading =
        std::abs(left) < 0.5F
            ? gait.aim
            : glm::mod(gait.heading + std::clamp(0.3F * left, -turning, turning), 360.0F);
  }
  gait.in_air = walker.on_ground() ? 0 : gait.in_air + scene::step_seconds;
  // Legs of any length break into a run at about the same Froude number.
  const float runs_from = (gait.running > 0.5F ? 1.8F : 2) * std::sqrt(height);
  ease(gait.moving, moves, 0.15F);
  ease(gait.running, speed > runs_from, 0.2F);
  ease(gait.airborne, gait.in_air > (state.moved.y > 1 ? 0 : 0.15F), 0.12F);
  ease(gait.holding, state.grip.thing != no_index, 0.2F);
  gait.walked = gait.moving > 0 ? gait.walked + speed * scene::step_seconds : 0;
}

void Character::step() {
  before_ = {walker.feet(), yaw_turn(state.gait.heading)};
  if (const Index ridden = state.riding; ridden != no_index) {
    // Ground that cannot be read is among the world's problems already.
    if (is_lost()) {
      reset(bodies_, ridden);
      std::ignore = teleport(home());
    }
    keep_seat();
    return;
  }
  if (walker.on_ground()) {
    const physics::Motion floor = walker.ground_motion();
    state.carried = floor.velocity;
    turn(glm::degrees(floor.spin.y) * scene::step_seconds);
  }
  take_stride(walker.step(allowed(state.wish), state.carried, std::exchange(state.jump, false),
                          things_.steps));
  const float level = ground_.footing.feet().y;
  const bool floats =
      description_.collision.kind == Collision::Kind::none && walker.feet().y < level;
  if (floats) {
    // With nothing solid, characters walk on the level of the spawn.
    walker.teleport({walker.feet().x, level, walker.feet().z});
    state.moved.y = 0;
  } else if (is_lost()) {
    put(home());
    state.carried = state.moved = {};
  }
  state.gait.in_air = floats ? 0 : state.gait.in_air;
  animate();
}

void Character::end_step() {
  if (!is_riding() && walker.on_ground() && walker.ground() < things_.size()) {
    const auto floor = static_cast<Index>(walker.ground());
    const Thing& record = things_.record(floor);
    if (things_.has_just_moved(floor) && !space_.is_awake(floor) &&
        record.body.kind != Body::Kind::dynamic && !record.character) {
      const Pose change = things_[floor].pose * things_.pose_between(floor, 0).inverse();
      walker.teleport(change * walker.feet(), walker.velocity());
      turn(yaw_of(change.rotation));
    }
  }
  if (is_player()) {
    return;
  }
  ThingState& own = things_[thing];
  const Pose now = pose(1);
  const bool moved = now.position != own.pose.position || now.rotation != own.pose.rotation;
  if (moved) {
    things_.set_pose(thing, now, true);
  }
  const Pose middle = things_.middle(thing);
  if (own.tracker.step(middle, scene::step_seconds, things_.scene.options.motion).moved ||
      (!moved && own.tracker.rested(middle))) {
    things_.tell_moved(thing);
  }
}

}  // namespace diorama::world
