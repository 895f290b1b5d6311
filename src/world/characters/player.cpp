#include "world/characters/player.h"

#include <algorithm>

#include "scene/rules.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

constexpr float eyes_below_crown = 0.1F;
/// Only a fall off the edge of the world goes on long enough to get this fast, m/s.
constexpr float lost_fall_speed = 40;

void turn(float& facing, float degrees) {
  facing = degrees != 0 ? glm::mod(facing + degrees, 360.0F) : facing;
}

}  // namespace

Player::Player(Bodies& bodies, GroundKeeper& ground)
    : state{.facing = ground.footing.spawn.value_or(Stand{}).facing},
      walker(bodies.space, ground.footing.feet(),
             bodies.things.scene.description.eye_height + eyes_below_crown,
             bodies.things.scene.description.movement),
      description_(bodies.things.scene.description),
      space_(bodies.space),
      bodies_(bodies),
      things_(bodies.things),
      ground_(ground),
      before_(walker.feet()) {}

vec3 Player::spawn() const {
  return ground_.footing.feet();
}

vec3 Player::position() const {
  return state.riding != no_index ? things_[state.riding].pose.position : walker.feet();
}

vec3 Player::velocity() const {
  return state.riding != no_index ? bodies_.motion(state.riding).velocity : walker.velocity();
}

float Player::facing() const {
  return state.riding != no_index ? yaw_of(things_[state.riding].pose.rotation) : state.facing;
}

Camera Player::camera(float share) const {
  const auto direction = [](float facing, float pitch) {
    return yaw_turn(facing) * glm::angleAxis(glm::radians(-pitch), x_axis) * z_axis;
  };
  if (state.riding == no_index) {
    const vec3 eye = (share < 1 ? glm::mix(before_, walker.feet(), share) : walker.feet()) +
                     y_axis * description_.eye_height;
    // Quarter turns come out exact, as they would if the camera had been typed in.
    const vec3 ahead = glm::round(direction(state.facing, state.pitch) * 0x1p18F) * 0x1p-18F;
    return {to_public(eye), to_public(eye + ahead * std::max(1.0F, std::floor(glm::length(eye)))),
            description_.fov};
  }
  const Pose pose = things_.pose_between(state.riding, share);
  const vec3 size = to_glm(things_.record(state.riding).size);
  const vec3 target = pose.position + y_axis * std::max(1.2F, 0.75F * size.y);
  // While riding, `facing` is how far the view has been swung round from straight behind.
  constexpr float looks_down = 14;
  const vec3 back = -direction(yaw_of(pose.rotation) + state.facing,
                               std::clamp(state.pitch - looks_down, -80.0F, 10.0F));
  const float wanted = 2 + 0.7F * std::max(size.y, size.z);
  const auto wall = space_.cast(target, back, wanted, bodies_.solid_but(state.riding));
  return {to_public(target + back * (wall ? std::max(0.3F, wall->distance - 0.2F) : wanted)),
          to_public(target)};
}

void Player::look(float facing, float pitch) {
  constexpr float steepest = 89;
  state.facing = glm::mod(facing, 360.0F);
  state.pitch = std::clamp(pitch, -steepest, steepest);
}

Result<> Player::teleport(vec3 feet) {
  DIORAMA_TRY(ground_.need(feet, 1));
  if (state.riding != no_index) {
    things_[state.riding].drive = {};
    state = {.facing = facing()};
    rider = std::nullopt;
  }
  put(feet);
  state.carried = {};
  return {};
}

void Player::put(vec3 feet, vec3 velocity) {
  walker.teleport(feet, velocity);
  before_ = feet;
}

Result<> Player::get_on(Index thing, Rider seated, std::string character) {
  const Thing& record = things_.record(thing);
  if (find_spot(record, "seat") == nullptr) {
    return fail("\"{}\" has no seat", record.id);
  }
  if (!can_carry(thing)) {
    return fail("\"{}\" is not there to be ridden", record.id);
  }
  if (state.riding != no_index && state.riding != thing) {
    things_[state.riding].drive = {};
  }
  things_[thing].balanced = true;
  state = {.riding = thing, .character = std::move(character)};
  rider = std::move(seated);
  return {};
}

Result<> Player::get_off() {
  const Pose& pose = things_[state.riding].pose;
  return teleport(
      to_glm(DIORAMA_TRY(stand_beside(things_, ground_, state.riding, pose * x_axis)).position));
}

bool Player::can_carry(Index thing) const {
  return things_.is_in(thing) && things_[thing].separate && things_.is_active(thing);
}

bool Player::is_lost() const {
  return velocity().y < -lost_fall_speed &&
         !space_.cast(position(), -y_axis, world_reach, bodies_.solid_but(state.riding));
}

void Player::keep_seat() {
  if (state.riding != no_index && !can_carry(state.riding)) {
    std::ignore = get_off();
  }
}

void Player::step() {
  before_ = walker.feet();
  if (const Index ridden = state.riding; ridden != no_index) {
    // Ground that cannot be read is among the world's problems already.
    if (is_lost()) {
      reset(bodies_, ridden);
      std::ignore = teleport(spawn());
    }
    keep_seat();
    return;
  }
  vec3 wish = state.wish;
  if (const std::optional<WalkLimit>& limit = ground_.footing.walk_limit) {
    wish = to_glm(limit_walk(*limit, to_public(before_), to_public(wish)));
    // A walk along the edge goes by tangents, each of which ends a little farther out.
    const vec3 away = (before_ - to_glm(limit->centre)) * vec3(1, 0, 1);
    const float allowed = std::max(limit->radius, glm::length(away));
    const vec3 next = away + wish * vec3(1, 0, 1) * scene::step_seconds;
    wish -=
        unit_or(next, vec3(0)) * std::max(0.0F, glm::length(next) - allowed) / scene::step_seconds;
  }
  if (walker.on_ground()) {
    const physics::Motion floor = walker.ground_motion();
    state.carried = floor.velocity;
    turn(state.facing, glm::degrees(floor.spin.y) * scene::step_seconds);
  }
  for (const int axis : {0, 2}) {
    const bool leaves = std::abs(before_[axis] + wish[axis] * scene::step_seconds) >
                        std::max(scene::play_reach, std::abs(before_[axis]));
    wish[axis] = leaves ? 0 : wish[axis];
  }
  walker.step(wish, state.carried, std::exchange(state.jump, false), things_.steps);
  if (description_.collision.kind == Collision::Kind::none && walker.feet().y < spawn().y) {
    // With nothing solid, the player walks on the level of the spawn.
    walker.teleport({walker.feet().x, spawn().y, walker.feet().z});
  } else if (is_lost()) {
    put(spawn());
    state.carried = {};
  }
}

void Player::follow_floor() {
  if (state.riding != no_index || !walker.on_ground() || walker.ground() >= things_.size()) {
    return;
  }
  const auto floor = static_cast<Index>(walker.ground());
  const Pose& now = things_[floor].pose;
  const Pose before = things_.pose_between(floor, 0);
  if (things_.has_just_moved(floor) && !space_.is_awake(floor) &&
      things_.record(floor).body.kind != Body::Kind::dynamic) {
    const Pose change = now * before.inverse();
    walker.teleport(change * walker.feet(), walker.velocity());
    turn(state.facing, yaw_of(change.rotation));
  }
}

}  // namespace diorama::world
