#include "render/lighting.h"

#include <algorithm>
#include <cmath>

#include "assets/images/texture.h"
#include "assets/splats/splat_cloud.h"
#include "render/probe.h"

namespace diorama::render {
namespace {

Light studio_light() {
  Probe probe{};
  probe[0] = {2, 2, 2};
  probe[1] = {0.45F, 0.45F, 0.45F};
  return {Sun{to_public(glm::normalize(vec3(-0.35F, -0.75F, -0.55F))), {1, 1, 1}, 1.5F}, probe};
}

/// What white, level ground shows of the sky's light and of the sun's.
std::pair<vec3, vec3> on_level_ground(const Light& light) {
  const Probe probe = light.probe.value_or(Probe());
  const Sun sun = light.sun.value_or(Sun{.strength = 0});
  return {glm::max(constant_term * to_glm(probe[0]) + 0.325735F * to_glm(probe[1]), 0.0F),
          to_glm(sun.colour) * sun.strength * std::max(0.0F, -sun.direction.y) / pi};
}

/// The light that a panorama throws on what stands at its centre.
Probe probe_of(const assets::Texture& panorama) {
  const Picture& picture = *std::ranges::find_if(panorama.levels, [](const Picture& level) {
    return level.width <= 32 && level.height <= 32;
  });
  std::array<vec3, 9> sums{};
  float area = 0;
  for (size_t at = 0; at < picture.pixels.size() / 4; ++at) {
    const vec3 d = direction_at(picture, at);
    const float ring = std::hypot(d.x, d.z);
    const auto channel = [&](size_t index) {
      return srgb_to_linear(picture.pixels[4 * at + index] / 255.0F);
    };
    const std::array basis = probe_terms(d);
    for (size_t term = 0; term < sums.size(); ++term) {
      sums[term] += vec3(channel(0), channel(1), channel(2)) * basis[term] * ring;
    }
    area += ring;
  }
  Probe probe;
  std::ranges::transform(sums, probe.begin(),
                         [&](vec3 sum) { return to_public(sum * (4 * pi / area)); });
  return probe;
}

}  // namespace

Light light_of(const scene::Frame& frame) {
  Light light = frame.light;
  if (!light.probe && frame.panorama) {
    light.probe = probe_of(*frame.panorama);
  } else if (!light.probe && !light.sun) {
    light = studio_light();
  }
  if (light.sun) {
    light.sun->strength *= frame.light_gain;
  }
  if (light.probe) {
    for (Vec3& term : *light.probe) {
      term = to_public(to_glm(term) * frame.light_gain);
    }
  }
  return light;
}

vec3 gain_of(const Effects& effects) {
  return glm::pow(glm::max(to_glm(effects.tint), 0.0F) * effects.exposure, vec3(1 / 2.2F));
}

ShadowBox fit_shadow(const Sun& sun, const Bounds& casters, const View& view, uint32_t side,
                     float within) {
  if (casters.empty() || sun.strength <= 0 || within <= 0) {
    return {};
  }
  const vec3 along = unit_or(to_glm(sun.direction), -y_axis);
  const vec3 across = unit_or(glm::cross(along, y_axis), x_axis);
  const mat3 to_sun_frame = glm::transpose(mat3(across, glm::cross(across, along), along));
  const Bounds seen = casters.transformed(mat4(to_sun_frame));

  // The map covers at most this far round the eye, and more from high above the casters.
  const float widest = std::max(within, 1.5F * casters.distance_to(view.eye));
  const float needed = 0.55F * std::max({seen.size().x, seen.size().y, 0.01F});
  // Sizes go in steps and the middle in many whole texels, so that edges do not crawl and the map
  // is seldom drawn anew.
  const float reach = std::exp2(std::ceil(2 * std::log2(std::min(needed, widest))) / 2);
  const float texel = 2 * reach / side;
  const vec2 wanted(needed <= widest ? seen.centre()
                                     : to_sun_frame * (view.eye + view.ahead * (reach / 2)));
  const float stride = reach / 8;
  const vec2 middle = glm::round(wanted / stride) * stride;
  const vec3 size(reach, reach, seen.size().z + 0.2F * reach);
  const vec3 origin(middle, seen.min.z - 0.1F * reach);
  return {Pose{-origin / size}.matrix(1.0F / size) * mat4(to_sun_frame), texel};
}

LampUniform lamp_uniform(const scene::PlacedLamp& placed, float gain) {
  const Lamp& lamp = placed.lamp;
  const bool spot = lamp.kind == Lamp::Kind::spot;
  const float outer = spot ? std::cos(glm::radians(lamp.outer / 2)) : -3;
  const float range = placed.inverse_square ? -lamp.range : lamp.range;
  return {placed.position,
          lamp.kind == Lamp::Kind::sun ? 0 : range,
          to_glm(lamp.colour) * lamp.strength * gain,
          outer,
          to_glm(lamp.direction),
          spot ? std::max(std::cos(glm::radians(lamp.inner / 2)), outer + 1e-4F) : -2};
}

Shading::Shading(const scene::Frame& frame, const Light& lit_by, const View& view) {
  const Effects& effects = frame.effects;
  light = frame.splat_light;
  haze = {frame.fog.start, frame.fog.rate, frame.fog.density};
  haze_colour = to_glm(frame.fog.colour);
  gain = gain_of(effects);
  saturation = effects.saturation;
  contrast = effects.contrast;
  vignette = effects.vignette;
  blur_shares = view.blur_shares;
  near = view.near;
  flattens = view.flattens;
  const auto [from_sky, from_sun] = on_level_ground(lit_by);
  constexpr float dimmest = 0.05F;
  const vec3 made_in = glm::max(frame.splats_made_in.value_or(from_sky + from_sun), dimmest);
  const mat3 to_view = glm::transpose(mat3(view.right, view.down, view.ahead));
  for (const scene::PlacedLamp& placed : frame.lamps) {
    LampUniform& lamp = lamps[lamp_count++] = lamp_uniform(placed, frame.light_gain / pi);
    lamp.position = to_view * (lamp.position - view.eye);
    lamp.direction = to_view * lamp.direction;
    lamp.light /= made_in;
  }
  tints = lamp_count != 0 || light != vec3(1) || haze.y + haze.z > 0 || gain != vec3(1) ||
          saturation != 1 || contrast != 1 || vignette != 0;
  const auto largest = std::ranges::max_element(
      frame.splats, {}, [](const scene::SplatObject& object) { return object.cloud->count; });
  in_light = largest != frame.splats.end() && largest->cloud->linear;
}

void Shading::add_shadow(const Light& lit_by, const mat4& to_map, uint32_t side, const View& view) {
  // Splats have no normals and carry their light, so all darken as level ground would.
  const auto [from_sky, from_sun] = on_level_ground(lit_by);
  const float sky = glm::dot(from_sky, vec3(1));
  const float sun = glm::dot(from_sun, vec3(1));
  constexpr float least_left = 0.2F;
  shade = 1 - std::pow(std::max((sky + 1e-6F) / (sky + sun + 1e-6F), least_left),
                       in_light != 0 ? 1 : 1 / 2.2F);
  shadow_side = static_cast<float>(side);
  shadow_step = 1 / glm::length(vec3(glm::transpose(to_map)[2]));
  const vec3 first_ray = view.ahead - view.right * view.tangent.x - view.down * view.tangent.y;
  const mat4 to_world(vec4(view.right / view.focal, 0), vec4(view.down / view.focal, 0),
                      vec4(first_ray, 0), vec4(view.eye, 1));
  to_shadow = to_map * to_world;
}

}  // namespace diorama::render
