#pragma once

#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

/// The frame's own light, or else its panorama's, or else an even studio's; times its gain.
Light light_of(const scene::Frame& frame);

/// RGBA8 display values.
inline uint32_t background_of(const scene::Frame& frame) {
  return glm::packUnorm4x8({linear_to_srgb(frame.background), 1});
}

/// What the camera's tint and exposure multiply display values by.
vec3 gain_of(const Effects& effects);

struct ShadowBox {
  mat4 matrix{1};   ///< From the world to x and y in -1..1, and depth in 0..1.
  float texel = 0;  ///< Metres; 0 when there is no shadow.

  /// The same to texels, from the top left, and to that depth.
  [[nodiscard]] mat4 to_texels(uint32_t side) const {
    const float half = side / 2.0F;
    return Pose{{half, half, 0}}.matrix({half, -half, 1}) * matrix;
  }
};

/// Fits a shadow map of `side` texels round the casters, or round those near the eye.
ShadowBox fit_shadow(const Sun& sun, const Bounds& casters, const View& view, uint32_t side,
                     float within);

/// `Lamp` in colour.wgsl.
struct LampUniform {
  vec3 position;
  float range;
  vec3 light;
  float cos_outer;
  vec3 direction;
  float cos_inner;
};

LampUniform lamp_uniform(const scene::PlacedLamp& placed, float gain);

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
  float shadow_step = 0;  ///< Metres in one unit of a `ShadowTexel`'s depths.
  uint32_t in_light = 0;  ///< Whether splats blend in linear light, as the largest cloud asks.
  /// From a pixel times its depth, and that depth, to texels and depth in the map.
  mat4 to_shadow{1};
  vec2 blur_shares{1};  ///< These three are the view's.
  float near = 0;
  uint32_t flattens = 0;
  uint32_t lamp_count = 0;
  /// Right, down and ahead from the eye, and with their light as a share of that in splats'
  /// colours.
  alignas(16) std::array<LampUniform, scene::most_lamps> lamps{};
};

/// A shadow on splats fades out between these distances from what casts it, metres.
inline constexpr float shadow_whole_within = 3;
inline constexpr float shadow_gone_at = 9;

/// How much of the sun is blocked, out of 255, in the low byte. Above that, 12 bits each for the
/// depths between which: from the caster to the far side of the first surface of the place.
using ShadowTexel = uint32_t;
inline constexpr float deepest_in_texel = 4095;

struct Shading : ShadingUniform {
  Shading(const scene::Frame& frame, const Light& lit_by, const View& view);

  /// `to_map` takes the world to texels and depth.
  void add_shadow(const Light& lit_by, const mat4& to_map, uint32_t side, const View& view);

  std::span<const ShadowTexel> shadows;
};

}  // namespace diorama::render
