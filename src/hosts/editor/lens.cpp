#include "hosts/editor/lens.h"

#include <algorithm>

namespace diorama::hosts {

vec3 Flight::ahead() const {
  return yaw_turn(heading) * glm::angleAxis(glm::radians(-pitch), x_axis) * z_axis;
}

void Flight::turn(vec2 degrees) {
  heading -= degrees.x;
  pitch = std::clamp(pitch + degrees.y, -89.0F, 89.0F);
}

void Flight::move(vec3 way) {
  eye = glm::clamp(eye + ahead() * way.z + y_axis * way.y - yaw_turn(heading) * x_axis * way.x,
                   -world_reach / 2, world_reach / 2);
}

vec3 Lens::way_through(vec2 pixel) const {
  const vec2 slope = (pixel - vec2(width, height) / 2.0F) / focal;
  return glm::normalize(ahead + right * slope.x + down * slope.y);
}

std::optional<vec2> Lens::pixel_of(vec3 point) const {
  const float depth = glm::dot(point - eye, ahead);
  const vec2 across(glm::dot(point - eye, right), glm::dot(point - eye, down));
  return depth > 0.01F ? std::optional(vec2(width, height) / 2.0F + across * focal / depth)
                       : std::nullopt;
}

std::optional<vec3> Lens::on_level(vec2 pixel, float level) const {
  // Near the horizon, a pixel would be a great many metres.
  constexpr float least_slope = 0.02F;
  const vec3 way = way_through(pixel);
  const float distance = (level - eye.y) / way.y;
  return std::abs(way.y) > least_slope && distance > 0 ? std::optional(eye + way * distance)
                                                       : std::nullopt;
}

float Lens::along(vec2 pixel, vec3 from, vec3 axis) const {
  const vec3 way = way_through(pixel);
  const float slant = glm::dot(way, axis);
  return glm::dot(eye - from, axis - way * slant) / std::max(1 - slant * slant, 0.01F);
}

std::optional<Sighting> Lens::sight(World& world, vec2 pixel) const {
  constexpr uint32_t side = 15;
  constexpr size_t middle = side * side / 2;
  const vec3 way = way_through(pixel);
  const Result<Images> seen = world.render_images(
      {.camera = Camera{to_public(eye), to_public(eye + way), 3, to_public(-down)},
       .width = side,
       .height = side,
       .sensors = {.colour = false}});
  if (seen && seen->depth[middle] > 0) {
    return Sighting{eye + way * seen->depth[middle], seen->things[middle]};
  }
  return world.ray(to_public(eye), to_public(way), 1000)
      .value_or(std::nullopt)
      .transform([](const RayHit& hit) { return Sighting{to_glm(hit.point)}; });
}

}  // namespace diorama::hosts
