#include "view/cameras.h"

namespace diorama::view {
namespace {

vec3 direction_of(float facing, float pitch) {
  return yaw_turn(facing) * glm::angleAxis(glm::radians(-pitch), x_axis) * z_axis;
}

/// How far a camera gets along a way from a free point, with room for its near plane.
vec3 swung_out(const world::World& world, const world::Character& who, vec3 from, vec3 way) {
  const auto is_wall = [&](physics::BodyId body) {
    if (body >= world.things.size()) {
      return true;
    }
    const Thing& record = world.things.record(static_cast<Index>(body));
    return record.body.response && !record.character && !world::is_light(record) &&
           std::cmp_not_equal(body, who.state.riding) &&
           std::cmp_not_equal(body, who.state.grip.thing);
  };
  const float length = glm::length(way);
  // A ball that starts against a low ceiling would not get away from it, so smaller ones are tried
  // too.
  for (const float radius : {0.18F, 0.08F, 0.01F}) {
    const auto wall = world.space.sweep(from, std::min(radius, 0.9F * who.radius()), way, is_wall);
    if (!wall || wall->distance > 0) {
      return wall ? from + way * (wall->distance / length) : from + way;
    }
  }
  return from;
}

Camera looking(vec3 eye, vec3 ahead, float fov) {
  // Quarter turns come out exact, as they would if the camera had been typed in.
  ahead = glm::round(ahead * 0x1p18F) * 0x1p-18F;
  return {to_public(eye), to_public(eye + ahead * std::max(1.0F, std::floor(glm::length(eye)))),
          fov};
}

Camera chasing(const world::World& world, const world::Character& who, const Pose& pose) {
  const vec3 size = to_glm(world.things.record(who.state.riding).size);
  const vec3 target = pose.position + y_axis * std::max(1.2F, 0.75F * size.y);
  // While riding, `facing` is how far the view has been swung round from straight behind.
  constexpr float looks_down = 14;
  const vec3 ahead = direction_of(yaw_of(pose.rotation) + who.state.facing,
                                  std::clamp(who.state.pitch - looks_down, -80.0F, 10.0F));
  const vec3 eye = swung_out(world, who, target, -ahead * (2 + 0.7F * std::max(size.y, size.z)));
  return {to_public(eye), to_public(glm::distance(eye, target) > 0.1F ? target : eye + ahead),
          who.state.camera.fov.value_or(Camera().fov)};
}

Camera settled(const world::World& world, const world::Character& who, float share) {
  const CharacterCamera& settings = who.state.camera;
  const float fov = settings.fov.value_or(world.scene.description.fov);
  const Pose pose = who.pose(share);
  const float height = who.walker.build().height;
  const vec3 ahead = direction_of(who.state.facing, who.state.pitch);
  if (settings.mode == CharacterCamera::Mode::fixed && settings.eye) {
    const Vec3 look = settings.look.value_or(to_public(pose.position + y_axis * (0.6F * height)));
    return look != *settings.eye ? Camera{*settings.eye, look, fov}
                                 : looking(to_glm(look), ahead, fov);
  }
  if (who.is_riding()) {
    return chasing(world, who, pose);
  }
  if (settings.mode != CharacterCamera::Mode::third) {
    return looking(pose.position + y_axis * who.eye_height(), ahead, fov);
  }
  // It looks past the right shoulder, so that the body does not hide what is ahead.
  const vec3 neck =
      pose.position + y_axis * std::max(0.5F * height, std::min(0.88F * height, height - 0.2F));
  const vec3 aside = yaw_turn(who.state.facing) * vec3(-0.22F * height, 0, 0);
  const float distance = settings.distance.value_or(1.5F * height);
  return looking(swung_out(world, who, neck, aside - ahead * distance), ahead, fov);
}

}  // namespace

Camera camera_of(const world::World& world, const world::Character& who, float share) {
  const Camera to = settled(world, who, share);
  const float done = who.glide.done(world.things.steps, share);
  if (done >= 1) {
    return to;
  }
  // Heading and pitch turn apart, so that the horizon stays level and the view never swings over
  // the top.
  const auto angles_of = [](const Camera& camera) {
    const vec3 ahead = unit_or(to_glm(camera.look) - to_glm(camera.eye), z_axis);
    return vec2(heading_of(ahead), glm::degrees(std::asin(std::clamp(ahead.y, -1.0F, 1.0F))));
  };
  const Camera& from = who.glide.from;
  const vec2 turn = angles_of(to) - angles_of(from);
  const vec2 now = angles_of(from) + done * vec2(std::remainder(turn.x, 360.0F), turn.y);
  return looking(glm::mix(to_glm(from.eye), to_glm(to.eye), done), direction_of(now.x, now.y),
                 glm::mix(from.fov, to.fov, done));
}

}  // namespace diorama::view
