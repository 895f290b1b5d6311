#include "render/gpu/frame_uniform.h"

#include <algorithm>

#include "assets/images/texture.h"

namespace diorama::render {
namespace {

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

void add_ambience(const scene::Frame& frame, FrameUniform& uniform) {
  const scene::Sky sky = frame.sky.value_or(scene::Sky());
  const Effects& effects = frame.effects;
  const vec2 shares(frame.panorama ? 1 - sky.second_share : 0,
                    sky.second_panorama ? sky.second_share : 0);
  uniform.haze = {frame.fog.start, frame.fog.rate, frame.fog.density};
  uniform.haze_colour = to_glm(frame.fog.colour);
  uniform.gain = gain_of(effects);
  uniform.saturation = effects.saturation;
  uniform.contrast = effects.contrast;
  uniform.vignette = effects.vignette;
  uniform.zenith = sky.zenith;
  uniform.horizon = sky.horizon;
  uniform.stars = sky.stars;
  uniform.moon = sky.moon ? 1 : 0;
  uniform.sky_shares = {shares, 1 - shares.x - shares.y};
  uniform.lamp_count = frame.lamps.size();
  std::ranges::transform(frame.lamps, uniform.lamps.begin(),
                         [&](const auto& lamp) { return lamp_uniform(lamp, frame.light_gain); });
}

}  // namespace

FrameUniform frame_uniform(const scene::Frame& frame, const View& view, const Light& light,
                           const ShadowBox& shadow) {
  const Sun sun = light.sun.value_or(Sun{.strength = 0});
  const PlainWorld plain = frame.plain.value_or(PlainWorld{.fog_near = 0, .fog_far = 0});
  const float sky_texels = frame.panorama ? frame.panorama->levels[0].width / (2 * pi) : 1;
  FrameUniform uniform{view.projection(),
                       shadow.matrix,
                       view.eye,
                       shadow.texel,
                       view.right,
                       view.focal,
                       view.down,
                       view.padded().x,
                       view.ahead,
                       static_cast<uint32_t>(view.plane_size()),
                       unit_or(-to_glm(sun.direction), y_axis),
                       plain.height,
                       to_glm(sun.colour) * sun.strength,
                       mesh_near,
                       frame.background,
                       std::max(0.0F, std::log2(sky_texels / view.focal)),
                       {plain.fog_near, plain.fog_far},
                       {plain.floor_from, plain.floor_to},
                       {view.width, view.height}};
  std::ranges::transform(light.probe.value_or(Probe{}), uniform.probe.begin(),
                         [&](Vec3 term) { return vec4(to_glm(term), 0); });
  add_ambience(frame, uniform);
  return uniform;
}

}  // namespace diorama::render
