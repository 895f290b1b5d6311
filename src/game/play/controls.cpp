#include "game/play/controls.h"

#include <algorithm>

#include "engine/live_world.h"
#include "game/play/aim.h"

namespace diorama::engine {
namespace {

constexpr float turning_speed = 130;  // Degrees a second.
/// A shove gives a thing this speed, forward and up, unless it is too heavy for a person's arms.
constexpr vec2 shove_speed{2.6F, 1.2F};
constexpr float heaviest_shoved = 40;
/// A throw gives a thing this speed, unless it is heavier than an arm can fling.
constexpr float throw_speed = 8;
constexpr float heaviest_flung = 4;
constexpr float steepest_view = 89;

Result<> shove(World& world, ThingId thing) {
  const float mass = std::min(world.description().things[thing.index].body.mass, heaviest_shoved);
  const vec3 forward = yaw_turn(world.player().facing) * z_axis;
  return world.push(thing, to_public(mass * (forward * shove_speed.x + y_axis * shove_speed.y)));
}

Result<> fling(World& world, ThingId held) {
  const PlayerStatus player = world.player();
  const float speed =
      throw_speed *
      std::sqrt(std::min(1.0F, heaviest_flung / world.description().things[held.index].body.mass));
  return world.throw_thing(
      to_public(to_glm(player.velocity) + (view_of(player) + y_axis * 0.2F) * speed));
}

Result<> switch_camera(World& world) {
  using enum CharacterCamera::Mode;
  CharacterCamera camera = DIORAMA_TRY(world.camera_of());
  // A camera that the game has fixed is the game's to move.
  if (camera.mode != fixed) {
    camera.mode = camera.mode == first ? third : first;
    camera.seconds = 0.3F;
  }
  return world.set_camera(camera);
}

}  // namespace

Result<> use_any(World& world, ThingId thing, Who who) {
  const LiveWorld& live = LiveWorld::of(world);
  return live.as(who, [&](world::World& running, world::Character& one) -> Result<> {
    return running.use(one, DIORAMA_TRY(live.index_of(thing)), true);
  });
}

Result<> Controls::press(World& world, std::string_view action, std::optional<ThingId> aimed) {
  if (!world.description().spawn) {
    flying_ = action == "reset" ? std::nullopt : flying_;
    return {};
  }
  const PlayerStatus player = world.player();
  if (action == "reset") {
    return world.reset();
  }
  if (player.riding) {
    return action == "use" ? world.get_off(*player.riding) : Result<>();
  }
  if (action == "jump" || action == "view") {
    return action == "jump" ? world.jump() : switch_camera(world);
  }
  if (player.holding && (action == "push" || action == "carry")) {
    return action == "push" ? fling(world, *player.holding) : world.put_down();
  }
  if (!aimed) {
    return {};
  }
  if (action == "use") {
    return use_any(world, *aimed);
  }
  const Thing& record = world.description().things[aimed->index];
  if (action == "push" && record.loose && record.body.kind == Body::Kind::dynamic) {
    return shove(world, *aimed);
  }
  return action == "carry" && record.loose ? world.pick_up(*aimed) : Result<>();
}

Result<> Controls::turn(World& world, vec2 degrees) {
  const PlayerStatus player = world.player();
  if (degrees == vec2(0)) {
    return {};
  }
  if (!world.description().spawn) {
    fly(world, degrees, vec3(0));
    return {};
  }
  if (!player.riding) {
    return world.look(player.facing - degrees.x, player.pitch + degrees.y);
  }
  swing_ = {std::remainder(swing_.x - degrees.x, 360.0F),
            std::clamp(swing_.y + degrees.y, -60.0F, 24.0F)};
  return world.look(swing_.x, swing_.y);
}

Result<> Controls::walk(World& world, vec2 move, bool runs) {
  swing_ = {};
  // With no key down, a walk that game code has started goes on.
  if (!std::exchange(moving, move != vec2(0)) && !moving) {
    return {};
  }
  const PlayerStatus player = world.player();
  const CharacterBody body = DIORAMA_TRY(world.body());
  // Under a fixed camera, forward is up the screen.
  const bool is_fixed = DIORAMA_TRY(world.camera_of()).mode == CharacterCamera::Mode::fixed;
  const vec3 way = yaw_turn(is_fixed ? heading_of(ahead_of(world.camera())) : player.facing) *
                   vec3(-move.x, 0, move.y) / std::max(1.0F, glm::length(move));
  DIORAMA_TRY(world.walk(to_public(way * (runs ? body.run_speed : body.walk_speed).value_or(0))));
  return is_fixed && moving ? world.look(heading_of(way), player.pitch) : Result<>();
}

Result<> Controls::ride(World& world, ThingId ridden, const Values& value, vec2 move,
                        float seconds) {
  if (swing_ != vec2(0)) {
    // The camera swings back behind as the ground goes by.
    constexpr float metres_to_swing_back = 6;
    swing_ *=
        std::exp(-glm::length(to_glm(world.player().velocity)) * seconds / metres_to_swing_back);
    DIORAMA_TRY(world.look(swing_.x, swing_.y));
  }
  const float triggers = value("throttle") - value("reverse");
  const Drive wish{triggers != 0 ? triggers : move.y, move.x, value("jump")};
  const bool drove =
      std::exchange(moving, wish.throttle != 0 || wish.right != 0 || wish.brake != 0);
  return (drove || moving) && world.description().things[ridden.index].vehicle
             ? world.drive(ridden, wish)
             : Result<>();
}

void Controls::fly(const World& world, vec2 turn, vec3 move) {
  const Camera camera = flying_ ? *flying_ : world.camera();
  const vec3 before = ahead_of(camera);
  const quat heading = yaw_turn(heading_of(before) - turn.x);
  const float pitch =
      std::clamp(glm::degrees(std::asin(before.y)) + turn.y, -steepest_view, steepest_view);
  const vec3 ahead = heading * glm::angleAxis(glm::radians(-pitch), x_axis) * z_axis;
  const float across = std::max(glm::length(to_glm(world.bounds()).size()), 1e-3F);
  const vec3 eye =
      to_glm(camera.eye) + (ahead * move.y - heading * x_axis * move.x + y_axis * move.z) * across;
  flying_ = Camera{to_public(eye), to_public(eye + ahead * across), camera.fov};
}

Result<> Controls::hold(World& world, const Values& value, float seconds) {
  const vec2 move(value("right") - value("left"), value("forward") - value("back"));
  DIORAMA_TRY(turn(world, turning_speed * seconds *
                              vec2(value("lookRight") - value("lookLeft"),
                                   value("lookUp") - value("lookDown"))));
  if (!world.description().spawn) {
    const float rise = value("jump") + value("throttle") - value("sink") - value("reverse");
    if (move != vec2(0) || rise != 0) {
      fly(world, vec2(0), vec3(move, rise) * seconds * (value("run") > 0 ? 0.6F : 0.15F));
    }
    return {};
  }
  const std::optional<ThingId> ridden = world.player().riding;
  return ridden ? ride(world, *ridden, value, move, seconds) : walk(world, move, value("run") > 0);
}

}  // namespace diorama::engine
