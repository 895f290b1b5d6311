#pragma once

#include "render/lighting.h"

namespace diorama::render {

/// What the sky and the meshes are drawn with, by both back ends. `Frame` in frame.wgsl.
struct FrameUniform {
  mat4 projection;
  mat4 to_shadow;
  vec3 eye;
  float shadow_texel;
  vec3 right;
  float focal;
  vec3 down;
  uint32_t shadow_cell = 0;
  vec3 ahead;
  uint32_t shadow_columns = 1;
  vec3 to_sun;
  float floor_height;
  vec3 sunlight;
  float near;
  vec3 background;
  float sky_level;
  vec2 fog;
  vec2 floor_fade;
  glm::uvec2 size;
  glm::uvec2 corner{0};
  alignas(16) std::array<vec4, 9> probe;
  vec3 haze;
  uint32_t lamp_count;
  vec3 haze_colour;
  float saturation;
  vec3 gain;
  float contrast;
  vec3 zenith;
  float vignette;
  vec3 horizon;
  float stars;
  vec3 sky_shares;
  float moon;
  std::array<LampUniform, scene::most_lamps> lamps;
};

FrameUniform frame_uniform(const scene::Frame& frame, const View& view, const Light& light,
                           const ShadowBox& shadow);

}  // namespace diorama::render
