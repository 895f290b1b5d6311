#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "render/lighting.h"

namespace diorama::render::cpu {

// Shadows, fog and the light of the hour on eight splats or pixels at once. shading.wgsl has the
// same maths.

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr uint32_t lanes = 8;
inline constexpr hn::FixedTag<float, lanes> floats;
inline constexpr hn::FixedTag<int32_t, lanes> ints;
using Floats = hn::Vec<decltype(floats)>;
using Triple = std::array<Floats, 3>;

HWY_INLINE Floats all(float value) {
  return hn::Set(floats, value);
}

HWY_INLINE Floats dot(const Triple& a, vec3 b) {
  return a[0] * all(b.x) + a[1] * all(b.y) + a[2] * all(b.z);
}

inline Floats power(Floats value, float exponent) {
  return hn::Exp(floats, hn::Log(floats, hn::Max(value, all(1e-6F))) * all(exponent));
}

inline Floats to_display(Floats light) {
  return hn::IfThenElse(light < all(0.0031308F), light * all(12.92F),
                        power(light, 1 / 2.4F) * all(1.055F) - all(0.055F));
}

inline Floats to_light(Floats shown) {
  return hn::IfThenElse(shown < all(0.04045F), shown * all(1 / 12.92F),
                        power((shown + all(0.055F)) * all(1 / 1.055F), 2.4F));
}

/// The share of a thing at this distance that fog leaves.
inline Floats clear_at(const Shading& shading, Floats metres) {
  const Floats thickness = metres * all(shading.haze.z);
  return hn::Clamp(all(1) - (metres - all(shading.haze.x)) * all(shading.haze.y), all(0), all(1)) *
         hn::Exp(floats, hn::Neg(thickness * thickness));
}

/// The share of their colour that shadow takes from the pixels at `point`: x, y and depth.
inline Floats shadow_on(const Shading& shading, const Triple& point) {
  constexpr std::array<vec2, 4> taps{{{-1, -0.4F}, {0.4F, -1}, {1, 0.4F}, {-0.4F, 1}}};
  const mat4& matrix = shading.to_shadow;
  const auto along = [&](int row) {
    return (point[0] * all(matrix[0][row]) + point[1] * all(matrix[1][row]) + all(matrix[2][row])) *
               point[2] +
           all(matrix[3][row]);
  };
  const Triple at{along(0), along(1), along(2)};
  const Floats side = all(shading.shadow_side);
  Floats sum = all(0);
  for (const vec2 tap : taps) {
    const Floats x = at[0] + all(tap.x * shading.shadow_blur);
    const Floats y = at[1] + all(tap.y * shading.shadow_blur);
    const auto inside = hn::And(hn::And(x >= all(0), y >= all(0)), hn::And(x < side, y < side));
    if (hn::AllFalse(floats, inside)) {
      continue;
    }
    const Floats texel = hn::IfThenElseZero(inside, hn::Floor(y) * side + hn::Floor(x));
    const Floats depth =
        hn::GatherIndex(floats, shading.depths.data(), hn::ConvertInRangeTo(ints, texel));
    const Floats gap = (at[2] - depth) * all(shading.shadow_depth);
    const Floats share =
        (all(shadow_gone_at) - gap) * all(1 / (shadow_gone_at - shadow_whole_within));
    sum += hn::IfThenElseZero(hn::And(inside, hn::And(all(1) > depth, gap > all(0))),
                              hn::Clamp(share, all(0), all(1)));
  }
  return sum * all(shading.shade / taps.size()) *
         (shading.tints != 0 ? clear_at(shading, point[2]) : all(1));
}

/// `off_middle` is the square of the distance from the middle, in widths and heights of the
/// picture.
inline void tint(const Shading& shading, vec3 light, Floats metres, Floats off_middle,
                 Triple& colour) {
  const Floats clear = clear_at(shading, metres);
  const Floats vignette = all(1) - all(2 * shading.vignette) * hn::Min(off_middle, all(0.5F));
  for (int channel = 0; channel < 3; ++channel) {
    const Floats fog = all(shading.haze_colour[channel]);
    colour[channel] =
        to_display(fog + (to_light(colour[channel]) * all(light[channel]) - fog) * clear) *
        all(shading.gain[channel]) * vignette;
  }
  const Floats grey = dot(colour, {0.299F, 0.587F, 0.114F});
  for (Floats& channel : colour) {
    channel = all(0.5F) + (grey + (channel - grey) * all(shading.saturation) - all(0.5F)) *
                              all(shading.contrast);
  }
}

}  // namespace diorama::render::cpu
