#include "render/frame_uniform.h"

#include <algorithm>

#include "assets/images/texture.h"

namespace diorama::render {

FrameUniform frame_uniform(const scene::Frame& frame, const View& view, const Light& light,
                           const ShadowBox& shadow) {
  const Sun sun = light.sun.value_or(Sun{.strength = 0});
  const PlainWorld plain = frame.plain.value_or(PlainWorld{.fog_near = 0, .fog_far = 0});
  const float sky_texels = frame.panorama ? frame.panorama->levels[0].width / (2 * pi) : 1;
  const scene::Sky sky = frame.sky.value_or(scene::Sky());
  const vec2 shares(frame.panorama ? 1 - sky.second_share : 0,
                    sky.second_panorama ? sky.second_share : 0);
  FrameUniform uniform{.projection = view.projection(),
                       .to_shadow = shadow.matrix,
                       .eye = view.eye,
                       .shadow_texel = shadow.texel,
                       .right = view.right,
                       .focal = view.focal,
                       .down = view.down,
                       .ahead = view.ahead,
                       .to_sun = unit_or(-to_glm(sun.direction), y_axis),
                       .floor_height = plain.height,
                       .sunlight = to_glm(sun.colour) * sun.strength,
                       .near = mesh_near,
                       .background = frame.background,
                       .sky_level = std::max(0.0F, std::log2(sky_texels / view.focal)),
                       .fog = {plain.fog_near, plain.fog_far},
                       .floor_fade = {plain.floor_from, plain.floor_to},
                       .size = {view.width, view.height},
                       .haze = {frame.fog.start, frame.fog.rate, frame.fog.density},
                       .lamp_count = static_cast<uint32_t>(frame.lamps.size()),
                       .haze_colour = to_glm(frame.fog.colour),
                       .saturation = frame.effects.saturation,
                       .gain = gain_of(frame.effects),
                       .contrast = frame.effects.contrast,
                       .zenith = sky.zenith,
                       .vignette = frame.effects.vignette,
                       .horizon = sky.horizon,
                       .stars = sky.stars,
                       .sky_shares = {shares, 1 - shares.x - shares.y},
                       .moon = sky.moon ? 1.0F : 0};
  std::ranges::transform(light.probe.value_or(Probe{}), uniform.probe.begin(),
                         [&](Vec3 term) { return vec4(to_glm(term), 0); });
  std::ranges::transform(frame.lamps, uniform.lamps.begin(),
                         [&](const auto& lamp) { return lamp_uniform(lamp, frame.light_gain); });
  return uniform;
}

}  // namespace diorama::render
