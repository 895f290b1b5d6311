#include "game/play/aim.h"

#include <algorithm>

#include "render/view.h"

namespace diorama::engine {
namespace {

constexpr float reach = 4;  // metres
/// From outside, a crosshair is hard to put on a small thing. So one that is this many metres from
/// the player, and within about 55 degrees of ahead, counts too.
constexpr float at_hand = 1.1F;
constexpr float least_ahead = 0.57F;

bool is_loose(const World& world, ThingId thing) {
  const Thing& record = world.description().things[thing.index];
  return record.loose && record.kind != "zone" && world.player().holding != thing &&
         world.status(thing).value_or(ThingStatus()).enabled;
}

Bounds box_of(const World& world, ThingId thing) {
  return to_glm(world.status(thing).value_or(ThingStatus()).box);
}

std::optional<ThingId> thing_at_hand(const World& world) {
  const PlayerStatus player = world.player();
  const vec3 middle = to_glm(player.position) + y_axis * 0.5F;
  std::optional<ThingId> best;
  float most = least_ahead;
  for (const ThingId thing :
       world.near(to_public(middle), at_hand).value_or(std::vector<ThingId>())) {
    const vec3 way = (box_of(world, thing).centre() - middle) * vec3(1, 0, 1);
    const float ahead = glm::dot(unit_or(way, vec3(0)), yaw_turn(player.facing) * z_axis);
    if (ahead > most && is_loose(world, thing) &&
        !world.description().things[thing.index].character) {
      most = ahead;
      best = thing;
    }
  }
  return best;
}

}  // namespace

vec3 ahead_of(const Camera& camera) {
  return unit_or(to_glm(camera.look) - to_glm(camera.eye), z_axis);
}

vec3 view_of(const PlayerStatus& player) {
  return yaw_turn(player.facing) * glm::angleAxis(glm::radians(-player.pitch), x_axis) * z_axis;
}

std::optional<ThingId> thing_in_view(const World& world) {
  using enum CharacterCamera::Mode;
  const PlayerStatus player = world.player();
  const auto mode = world.camera_of().value_or(CharacterCamera()).mode;
  if (const std::optional<ThingId> close = mode != first ? thing_at_hand(world) : std::nullopt) {
    return close;
  }
  const Camera camera = world.camera();
  const vec3 eyes = to_glm(player.position) +
                    y_axis * world.body().value_or(CharacterBody()).eye_height.value_or(0);
  const vec3 ahead = mode == fixed ? view_of(player) : ahead_of(camera);
  // What is between a camera and the player's back is not in view.
  const vec3 from =
      mode == fixed
          ? eyes
          : to_glm(camera.eye) + ahead * std::max(0.0F, glm::dot(eyes - to_glm(camera.eye), ahead));
  const auto hit = world.ray(to_public(from), to_public(ahead), reach).value_or(std::nullopt);
  std::optional<ThingId> found = hit ? hit->thing : std::nullopt;
  if (found && is_loose(world, *found)) {
    return found;
  }
  // Boxes count too, since lids and wheels are not solid.
  float nearest = hit ? hit->distance : reach;
  for (const ThingId thing : world.near(to_public(from), reach).value_or(std::vector<ThingId>())) {
    if (const float entry = box_of(world, thing).entry_of(from, ahead);
        entry > 0 && entry < nearest && is_loose(world, thing)) {
      nearest = entry;
      found = thing;
    }
  }
  return found;
}

std::optional<RayHit> hit_at(const World& world, vec2 point, float aspect) {
  constexpr float farthest = 1000;
  const Camera camera = world.camera();
  const render::View lens(camera, 1, 1);
  const vec2 slope = (2.0F * point - 1.0F) * lens.tangent * vec2(aspect, 1);
  const vec3 way = lens.ahead + lens.right * slope.x + lens.down * slope.y;
  return world.ray(camera.eye, to_public(way), farthest).value_or(std::nullopt);
}

std::optional<vec2> place_in_picture(const World& world, ThingId thing, const RenderOptions& view) {
  const render::View lens(world.camera(view), view.width, view.height);
  const ThingStatus status = world.status(thing).value_or(ThingStatus{.visible = false});
  const Bounds box = to_glm(status.box);
  const vec3 top = vec3(box.centre().x, box.max.y + 0.05F, box.centre().z) - lens.eye;
  const float depth = glm::dot(top, lens.ahead);
  const vec2 at = vec2(glm::dot(top, lens.right), glm::dot(top, lens.down)) / lens.tangent / depth;
  return status.visible && depth > 0 && std::max(std::abs(at.x), std::abs(at.y)) < 1
             ? std::optional((at + 1.0F) / 2.0F)
             : std::nullopt;
}

std::string_view use_of(const Description& world, Index index) {
  const Thing& thing = world.things[index];
  if (world.pickups.contains(index)) {
    return "take";
  }
  if (world.level_doors.contains(index)) {
    return "go through";
  }
  if (world.doors.contains(index)) {
    return "open or shut";
  }
  if (world.components.contains(index)) {
    return "use";
  }
  if (std::ranges::contains(thing.rider, "seat", &RiderSpot::name)) {
    return "ride";
  }
  if (thing.first_piece != no_index) {
    return "break";
  }
  const auto opens = [](const Joint& joint) { return joint.limits.has_value(); };
  return !thing.vehicle && std::ranges::any_of(thing.joints, opens) ? "open or shut" : "";
}

}  // namespace diorama::engine
