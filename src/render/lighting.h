#pragma once

#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

/// The frame's own light, or else its panorama's, or else an even studio's; times its gain.
Light light_of(const scene::Frame& frame);

/// What the camera's tint and exposure multiply display values by.
vec3 gain_of(const Effects& effects);

struct ShadowBox {
  mat4 matrix{1};   ///< From the world to x and y in -1..1, and depth in 0..1.
  float texel = 0;  ///< Metres; 0 when there is no shadow.
};

/// Fits a shadow map of `side` texels round the casters, or round those near the eye.
ShadowBox fit_shadow(const Sun& sun, const Bounds& casters, const View& view, uint32_t side,
                     float within);

/// What a frame does to the colours of its splats. `Shading` in shading.wgsl.
struct alignas(16) ShadingUniform {
  vec3 light{1};
  uint32_t tints = 0;  ///< Whether any of this does anything, shadows apart.
  vec3 haze{0};        ///< Start, rate and density.
  float vignette = 0;
  vec3 haze_colour{0};
  float saturation = 1;
  vec3 gain{1};
  float contrast = 1;
  float shade = 0;  ///< The share of a display value that a shadow takes; 0 with no shadow.
  float shadow_side = 0;
  float shadow_blur = 0;   ///< Texels.
  float shadow_depth = 0;  ///< Metres from 0 to 1 in the map.
  /// From a pixel times its depth, and that depth, to texels and depth in the map.
  mat4 to_shadow{1};
  uint32_t in_light = 0;  ///< Whether splats blend in linear light, as the largest cloud asks.
};

/// The place is not in the shadow map, so a shadow would go through a floor to the one below. It
/// fades out between these distances from what casts it, metres.
inline constexpr float shadow_whole_within = 3;
inline constexpr float shadow_gone_at = 9;

struct Shading : ShadingUniform {
  Shading() = default;
  explicit Shading(const scene::Frame& frame);

  void add_shadow(const Light& lit_by, const ShadowBox& shadow, uint32_t side, const View& view);

  std::span<const float> depths;  ///< The map, for the CPU.
};

}  // namespace diorama::render
