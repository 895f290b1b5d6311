#include "render/shading.h"

#include "assets/splats/splat_cloud.h"

namespace diorama::render {

Shading::Shading(const scene::Frame& frame) {
  const Effects& effects = frame.effects;
  light = frame.splat_light;
  haze = {frame.fog.start, frame.fog.rate, frame.fog.density};
  haze_colour = to_glm(frame.fog.colour);
  gain = gain_of(effects);
  saturation = effects.saturation;
  contrast = effects.contrast;
  vignette = effects.vignette;
  tints = light != vec3(1) || haze.y + haze.z > 0 || gain != vec3(1) || saturation != 1 ||
          contrast != 1 || vignette != 0;
  const auto largest = std::ranges::max_element(
      frame.splats, {}, [](const scene::SplatObject& object) { return object.cloud->count; });
  in_light = largest != frame.splats.end() && largest->cloud->linear;
}

void Shading::add_shadow(const Light& lit_by, const ShadowBox& shadow, uint32_t side,
                         const View& view) {
  if (shadow.texel == 0 || !lit_by.sun) {
    return;
  }
  // Splats have no normals and carry their light, so all darken as level ground would.
  const Probe probe = lit_by.probe.value_or(Probe());
  const float sky = std::max(
      0.0F, glm::dot(constant_term * to_glm(probe[0]) + 0.325735F * to_glm(probe[1]), vec3(1)));
  const float sun = glm::dot(to_glm(lit_by.sun->colour), vec3(1)) * lit_by.sun->strength *
                    std::max(0.0F, -lit_by.sun->direction.y) / pi;
  constexpr float least_left = 0.2F;
  shade = 1 - std::pow(std::max((sky + 1e-6F) / (sky + sun + 1e-6F), least_left),
                       in_light != 0 ? 1 : 1 / 2.2F);
  shadow_side = static_cast<float>(side);
  constexpr float blur = 0.008F;  // metres
  shadow_blur = std::max(blur / shadow.texel, 0.8F);
  shadow_depth = 1 / glm::length(vec3(glm::transpose(shadow.matrix)[2]));
  const float half = shadow_side / 2;
  const vec3 first_ray = view.ahead - view.right * view.tangent.x - view.down * view.tangent.y;
  const mat4 to_world(vec4(view.right / view.focal, 0), vec4(view.down / view.focal, 0),
                      vec4(first_ray, 0), vec4(view.eye, 1));
  to_shadow = Pose{{half, half, 0}}.matrix({half, -half, 1}) * shadow.matrix * to_world;
}

}  // namespace diorama::render
