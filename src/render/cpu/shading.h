#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "render/shading.h"

namespace diorama::render::cpu {

// Shadows, fog and the light of the hour on eight splats at once. shading.wgsl has the same maths.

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

/// `at` is in texels and depth, and `size` in metres.
inline Floats shadowed(const Shading& shading, const Triple& at, Floats size) {
  const Floats reach = hn::Max(size * all(0.5F / shading.shadow_texel), all(0.7F));
  const Floats side = all(shading.shadow_side);
  Floats sum = all(0);
  for (int tap = 0; tap < 4; ++tap) {
    const Floats x = at[0] + reach * all(tap % 2 == 0 ? -1 : 1);
    const Floats y = at[1] + reach * all(tap < 2 ? -1 : 1);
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
    sum += hn::IfThenElseZero(hn::And(inside, hn::And(depth<all(1), gap> all(0))),
                              hn::Clamp(share, all(0), all(1)));
  }
  return all(1) - sum * all(shading.shade / 4);
}

/// `off_middle` is the square of the distance from the middle, in widths and heights of the
/// picture.
inline void tint(const Shading& shading, vec3 light, Floats metres, Floats off_middle,
                 Triple& colour) {
  const Floats thickness = metres * all(shading.haze.z);
  const Floats clear =
      hn::Clamp(all(1) - (metres - all(shading.haze.x)) * all(shading.haze.y), all(0), all(1)) *
      hn::Exp(floats, hn::Neg(thickness * thickness));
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
