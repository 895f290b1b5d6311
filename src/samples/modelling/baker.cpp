#include "samples/modelling/baker.h"

#include "samples/modelling/noise.h"
#include "samples/modelling/shapes.h"

namespace diorama::samples {
namespace {

/// Radians: twice the real sun's, which hides the spacing of the splats at a shadow's edge.
constexpr float sun_radius = 0.009F;
constexpr float sun_distance = 60;
constexpr int ambient_rays = 32;
constexpr int lamp_rays = 6;
/// Corners are never black, because what shuts the light out also reflects some.
constexpr float least_ambient = 0.1F;

}  // namespace

bool Baker::is_blocked(vec3 from, vec3 ray) const {
  const float length = glm::length(ray);
  return shadow_casters.cast(from, ray / length, length).has_value();
}

float Baker::sun_share(vec3 position, vec3 spread, int rays) const {
  const quat to_sun = aimed(-lighting.sun_direction);
  int clear = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const vec3 direction = to_sun * vec3(sun_radius * disc_point(ray, rays, 0), 1);
    const vec3 from = position + spread * ((ray + 0.5F) / rays - 0.5F);
    clear += is_blocked(from, direction * sun_distance) ? 0 : 1;
  }
  return static_cast<float>(clear) / rays;
}

vec3 Baker::lamp_light(const BakedLamp& lamp, vec3 position, vec3 normal, float turns) const {
  const bool flat = lamp.facing != vec3(0);
  const quat disc = aimed(flat ? lamp.facing : position - lamp.position);
  float sum = 0;
  for (int ray = 0; ray < lamp_rays; ++ray) {
    const vec3 path =
        lamp.position + disc * vec3(lamp.radius * disc_point(ray, lamp_rays, turns), 0) - position;
    const vec3 direction = unit_or(path, normal);
    const float received = glm::dot(direction, normal);
    const float sent = flat ? -glm::dot(direction, lamp.facing) : 1;
    if (received > 0 && sent > 0 && !is_blocked(position, path)) {
      sum += received * sent / (glm::dot(path, path) + lamp.radius * lamp.radius);
    }
  }
  return lamp.light * (sum / lamp_rays);
}

vec3 Baker::soft_light(vec3 position, vec3 normal) const {
  // The pattern of rays turns from point to point, so that it leaves no bands.
  const float turns = cell_noise(position * 997.0F);
  const quat outward = aimed(normal);
  float open = 0;
  for (int ray = 0; ray < ambient_rays; ++ray) {
    const vec2 aside = disc_point(ray, ambient_rays, turns);
    const vec3 direction = outward * vec3(aside, std::sqrt(1 - glm::dot(aside, aside)));
    // Rays of several lengths make near things count for more than far ones.
    const float reach = lighting.occlusion_reach * (1 + ray % 4) / 4;
    open += is_blocked(position, direction * reach) ? 0.0F : 1.0F / ambient_rays;
  }
  vec3 light = glm::mix(lighting.from_below, lighting.from_above, 0.5F + 0.5F * normal.y) *
               glm::mix(least_ambient, 1.0F, open * open);
  for (const BakedLamp& lamp : lighting.lamps) {
    light += lamp_light(lamp, position, normal, turns);
  }
  return light;
}

std::array<vec3, 9> Baker::probe(vec3 position) const {
  // What a matt surface shows for one unit of a linear term.
  constexpr float linear_gain = 0.488603F * 2 / 3;
  std::array<vec3, 9> terms{};
  size_t term = 0;
  for (const vec3 axis : {y_axis, z_axis, x_axis}) {
    const vec3 front = soft_light(position, axis);
    const vec3 back = soft_light(position, -axis);
    terms[0] += (front + back) / (6 * constant_term);
    terms[++term] = (front - back) / (2 * linear_gain);
  }
  return terms;
}

vec3 to_display(vec3 light) {
  constexpr float knee = 0.6F;
  const vec3 over = glm::max(light - knee, 0.0F) / (1 - knee);
  const vec3 bent = glm::clamp(light, 0.0F, knee) + (1 - knee) * over / (1.0F + over);
  return linear_to_srgb(bent);
}

}  // namespace diorama::samples
