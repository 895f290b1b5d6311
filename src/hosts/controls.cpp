#include "hosts/controls.h"

#include <algorithm>

#include "render/view.h"
#include "scene/rules.h"

namespace diorama::engine {
namespace {

using window::Action;
using window::Input;

constexpr float reach = 4;  // metres
/// A shove gives a thing this speed, forward and up, unless it is too heavy for a person's arms.
constexpr vec2 shove_speed{2.6F, 1.2F};
constexpr float heaviest_shoved = 40;
/// A throw gives a thing this speed, unless it is heavier than an arm can fling.
constexpr float throw_speed = 8;
constexpr float heaviest_flung = 4;
constexpr float steepest_view = 89;

bool asks(const Input& input, Action action) {
  return std::ranges::contains(input.actions, action);
}

vec3 ahead_of(const Camera& camera) {
  return unit_or(to_glm(camera.look) - to_glm(camera.eye), z_axis);
}

vec3 view_of(const PlayerStatus& player) {
  return yaw_turn(player.facing) * glm::angleAxis(glm::radians(-player.pitch), x_axis) * z_axis;
}

/// The thing under the crosshair. Boxes count too, since lids and wheels are not solid.
std::optional<ThingId> thing_in_view(const World& world) {
  const PlayerStatus player = world.player();
  const auto mode = world.camera_of().value_or(CharacterCamera()).mode;
  Camera camera = world.camera();
  const vec3 eyes = to_glm(player.position) +
                    y_axis * world.body().value_or(CharacterBody()).eye_height.value_or(0);
  const vec3 ahead = mode == CharacterCamera::Mode::fixed ? view_of(player) : ahead_of(camera);
  // What is between a camera and the player's back is not in view.
  if (mode != CharacterCamera::Mode::first) {
    camera.eye =
        to_public(mode == CharacterCamera::Mode::fixed
                      ? eyes
                      : to_glm(camera.eye) +
                            ahead * std::max(0.0F, glm::dot(eyes - to_glm(camera.eye), ahead)));
  }
  const auto hit = world.ray(camera.eye, to_public(ahead), reach).value_or(std::nullopt);
  const auto is_loose = [&](ThingId thing) {
    const Thing& record = world.description().things[thing.index];
    return record.loose && record.kind != "zone";
  };
  std::optional<ThingId> found = hit ? hit->thing : std::nullopt;
  if (found && is_loose(*found)) {
    return found;
  }
  float nearest = hit ? hit->distance : reach;
  for (const ThingId thing : world.near(camera.eye, reach).value_or(std::vector<ThingId>())) {
    const Bounds box = to_glm(world.status(thing).value_or(ThingStatus()).box);
    if (const float entry = box.entry_of(to_glm(camera.eye), ahead);
        entry > 0 && entry < nearest && is_loose(thing)) {
      nearest = entry;
      found = thing;
    }
  }
  return found;
}

std::string_view use_of(const Description& world, Index index) {
  const Thing& thing = world.things[index];
  if (world.pickups.contains(index)) {
    return "   E: take";
  }
  if (world.level_doors.contains(index)) {
    return "   E: go through";
  }
  if (world.doors.contains(index)) {
    return "   E: open or shut";
  }
  if (world.components.contains(index)) {
    return "   E: use";
  }
  if (std::ranges::contains(thing.rider, "seat", &RiderSpot::name)) {
    return "   E: ride";
  }
  if (thing.first_piece != no_index) {
    return "   E: break";
  }
  const auto opens = [](const Joint& joint) { return joint.limits.has_value(); };
  return !thing.vehicle && std::ranges::any_of(thing.joints, opens) ? "   E: open or shut" : "";
}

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

Result<> handle_things(World& world, const Input& input) {
  const bool pushes = asks(input, Action::push);
  const bool carries = asks(input, Action::carry);
  if (const std::optional<ThingId> held = world.player().holding; held && (pushes || carries)) {
    return pushes ? fling(world, *held) : world.put_down();
  }
  const auto thing =
      pushes || carries || asks(input, Action::use) ? thing_in_view(world) : std::nullopt;
  if (!thing) {
    return {};
  }
  if (carries) {
    return world.pick_up(*thing);
  }
  return pushes ? shove(world, *thing) : world.use(*thing);
}

Result<> switch_camera(World& world) {
  using enum CharacterCamera::Mode;
  CharacterCamera camera = DIORAMA_TRY(world.camera_of());
  // A camera that the game has fixed is the game's to move.
  if (camera.mode != fixed) {
    camera.mode = camera.mode == first ? third : first;
  }
  return world.set_camera(camera);
}

}  // namespace

Result<> Controls::walk(World& world, const Input& input, vec2 turn) {
  swing_ = {};
  const PlayerStatus player = world.player();
  DIORAMA_TRY(world.look(player.facing - turn.x, player.pitch + turn.y));
  const vec2 move = input.move / std::max(1.0F, glm::length(input.move));
  // With no key down, a walk that game code has started goes on.
  if (std::exchange(walking_, move != vec2(0)) || walking_) {
    const CharacterBody body = DIORAMA_TRY(world.body());
    // Under a fixed camera, forward is up the screen.
    const bool is_fixed = DIORAMA_TRY(world.camera_of()).mode == CharacterCamera::Mode::fixed;
    const vec3 way =
        yaw_turn(is_fixed ? heading_of(ahead_of(world.camera())) : player.facing - turn.x) *
        vec3(-move.x, 0, move.y);
    DIORAMA_TRY(
        world.walk(to_public(way * (input.run ? body.run_speed : body.walk_speed).value_or(0))));
    DIORAMA_TRY(is_fixed && walking_ ? world.look(heading_of(way), player.pitch) : Result<>());
  }
  if (asks(input, Action::jump)) {
    DIORAMA_TRY(world.jump());
  }
  DIORAMA_TRY(asks(input, Action::third_person) ? switch_camera(world) : Result<>());
  return handle_things(world, input);
}

Result<> Controls::ride(World& world, ThingId ridden, const Input& input, vec2 turn,
                        float seconds) {
  if (asks(input, Action::use)) {
    return world.get_off(ridden);
  }
  // The camera swings back behind as the ground goes by.
  constexpr float metres_to_swing_back = 6;
  const float travelled = glm::length(to_glm(world.player().velocity)) * seconds;
  swing_ = swing_ * std::exp(-travelled / metres_to_swing_back) + vec2(-turn.x, turn.y);
  swing_ = {std::remainder(swing_.x, 360.0F), std::clamp(swing_.y, -60.0F, 24.0F)};
  DIORAMA_TRY(world.look(swing_.x, swing_.y));
  return world.description().things[ridden.index].vehicle
             ? world.drive(ridden, {input.throttle, input.move.x, input.brake})
             : Result<>();
}

void Controls::fly(const World& world, const Input& input, vec2 turn, float seconds) {
  Camera camera = asks(input, Action::reset) ? world.camera() : flying_.value_or(world.camera());
  const vec3 before = ahead_of(camera);
  const quat heading = yaw_turn(heading_of(before) - turn.x);
  const float pitch =
      std::clamp(glm::degrees(std::asin(before.y)) + turn.y, -steepest_view, steepest_view);
  const vec3 ahead = heading * glm::angleAxis(glm::radians(-pitch), x_axis) * z_axis;
  const float across = std::max(glm::length(to_glm(world.bounds()).size()), 1e-3F);
  const vec3 way = ahead * input.move.y - heading * x_axis * input.move.x + y_axis * input.rise;
  const vec3 eye = to_glm(camera.eye) + way * (seconds * across * (input.run ? 0.6F : 0.15F));
  flying_ = Camera{to_public(eye), to_public(eye + ahead * across), camera.fov};
}

Result<> Controls::apply(World& world, const Input& input, float seconds) {
  const vec2 turn = input.turn + input.turn_rate * seconds;
  if (!world.description().spawn) {
    fly(world, input, turn, seconds);
    return {};
  }
  if (asks(input, Action::reset)) {
    DIORAMA_TRY(world.reset());
  }
  const std::optional<ThingId> ridden = world.player().riding;
  return ridden ? ride(world, *ridden, input, turn, seconds) : walk(world, input, turn);
}

void Controls::describe(const World& world, window::Overlay& overlay) const {
  const PlayerStatus player = world.player();
  overlay.inventory = world.inventory();
  if (flying_) {
    overlay.keys = window::Keys::flying;
  } else if (player.riding) {
    overlay.keys = window::Keys::riding;
    overlay.prompt = text("{:.0f} km/h", 3.6F * glm::length(to_glm(player.velocity)));
  } else if (player.holding) {
    overlay.prompt = text("{}   Q: put down   Click: throw",
                          world.description().things[player.holding->index].label);
  } else if (const std::optional<ThingId> thing = thing_in_view(world)) {
    const Thing& record = world.description().things[thing->index];
    overlay.prompt =
        text("{}{}{}", record.label, use_of(world.description(), static_cast<Index>(thing->index)),
             scene::can_be_carried(record) ? "   Q: pick up" : "");
  }
}

std::vector<window::Label> labels_for(const World& world, const RenderOptions& view) {
  constexpr float labelled_within = 30;
  constexpr size_t most_labels = 60;
  const Camera camera = world.camera(view);
  const render::View lens(camera, view.width, view.height);
  std::vector<window::Label> labels;
  for (const ThingId id :
       world.near(camera.eye, labelled_within).value_or(std::vector<ThingId>())) {
    const Bounds box = to_glm(world.status(id).value_or(ThingStatus()).box);
    const vec3 top = vec3(box.centre().x, box.max.y, box.centre().z) - lens.eye;
    const float depth = glm::dot(top, lens.ahead);
    const vec2 at =
        vec2(glm::dot(top, lens.right), glm::dot(top, lens.down)) / lens.tangent / depth;
    if (depth > 0 && std::max(std::abs(at.x), std::abs(at.y)) < 1 && labels.size() < most_labels) {
      labels.push_back({world.description().things[id.index].label, (at + 1.0F) / 2.0F});
    }
  }
  return labels;
}

}  // namespace diorama::engine
