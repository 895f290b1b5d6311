#include "core/workers.h"
#include "render/probe.h"
#include "samples/modelling/noise.h"
#include "samples/modelling/scenery.h"

namespace diorama::samples {
namespace {

constexpr uint32_t panorama_width = 2048;
constexpr uint32_t panorama_height = panorama_width / 2;
/// The sine of the angle that one row covers at the horizon.
constexpr float row_height = pi / panorama_height;
constexpr vec3 haze(0.78F, 0.9F, 1.05F);
constexpr vec3 zenith(0.09F, 0.25F, 0.72F);
constexpr int hill_ranges = 4;
/// No hill stands higher than this over the horizon, as a sine.
constexpr float highest_hill = 0.17F;

vec3 sky_light(vec3 direction, vec3 to_sun) {
  const float up = std::max(direction.y, 0.0F);
  const float near_sun = std::max(glm::dot(direction, to_sun), 0.0F);
  vec3 light = glm::mix(zenith, haze, std::exp(-4.2F * up));
  light += vec3(1, 0.82F, 0.55F) *
           (0.35F * std::pow(near_sun, 10.0F) + 1.5F * std::pow(near_sun, 300.0F) +
            20 * ramp(0.9996F, 0.9999F, near_sun));
  // Clouds lie on a dome that is flatter than the sky, so they crowd towards the horizon.
  const vec3 on_dome = vec3(direction.x, 0, direction.z) * (1.9F / (up + 0.22F)) + 3.0F;
  const float cloud = layered_noise(on_dome, 5);
  const vec3 shade =
      glm::mix(vec3(1.5F, 1.45F, 1.4F), vec3(0.62F, 0.68F, 0.8F), ramp(0.6F, 0.82F, cloud));
  return glm::mix(light, shade, ramp(0.53F, 0.66F, cloud) * ramp(0.02F, 0.16F, up));
}

/// Lays ranges of hills over the sky, the farthest and haziest first.
vec3 with_hills(vec3 light, vec3 direction) {
  const vec3 round = unit_or({direction.x, 0, direction.z}, x_axis);
  for (int range = 0; range < hill_ranges; ++range) {
    const float nearness = range / (hill_ranges - 1.0F);
    const vec3 along = round * (2.5F + range) + y_axis * (7.0F * range);
    const float crest = glm::mix(0.03F, -0.03F, nearness) +
                        glm::mix(0.13F, 0.08F, nearness) * layered_noise(along, 3) +
                        0.006F * nearness * noise(round * 110.0F);
    const float cover = ramp(-row_height, row_height, crest - direction.y);
    if (cover > 0) {
      const float woods = layered_noise(direction * vec3(16, 70, 16) + along, 3);
      const vec3 land =
          glm::mix(vec3(0.24F, 0.33F, 0.07F), vec3(0.04F, 0.1F, 0.035F), ramp(0.48F, 0.56F, woods));
      light = glm::mix(light, glm::mix(land, haze * 0.8F, 0.66F * std::pow(0.5F, range)), cover);
    }
  }
  return light;
}

vec3 light_from(vec3 direction, vec3 to_sun) {
  // Far below the horizon is only ever seen through gaps between splats, where dark shows least.
  constexpr vec3 underfoot(0.05F, 0.055F, 0.02F);
  constexpr float lowest_hill = -0.3F;
  if (direction.y < lowest_hill) {
    return underfoot;
  }
  const vec3 sky = direction.y > lowest_hill / 4 ? sky_light(direction, to_sun) : haze;
  return direction.y > highest_hill ? sky
                                    : glm::mix(underfoot, with_hills(sky, direction),
                                               ramp(lowest_hill, lowest_hill / 2, direction.y));
}

}  // namespace

Picture countryside_panorama(vec3 sun_direction, Workers& workers) {
  Picture picture{panorama_width, panorama_height,
                  Bytes(size_t{4} * panorama_width * panorama_height)};
  for_each_of_many(workers, picture.pixels.size() / 4, [&](size_t pixel) {
    const vec3 shown = to_display(light_from(render::direction_at(picture, pixel), -sun_direction));
    const glm::u8vec4 colour(shown * 255.0F + 0.5F, 255);
    std::memcpy(&picture.pixels[4 * pixel], &colour, sizeof colour);
  });
  return picture;
}

}  // namespace diorama::samples
