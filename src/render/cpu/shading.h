#pragma once

#include "render/cpu/simd.h"
#include "render/lighting.h"

namespace diorama::render::cpu {

// Shadows, fog and the light of the hour on eight splats or pixels at once. shading.wgsl has the
// same maths.

/// How many of a splat's doublings of alpha are drawn. A faint one keeps all, since a shaft of
/// light is made of many such.
HWY_INLINE Floats kept_of(Floats peak, float faintest) {
  constexpr float always_kept = 4;
  return hn::Min(peak, hn::Max(peak - faintest, all(always_kept)));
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
inline Floats clear_at(vec3 haze, Floats metres) {
  const Floats thickness = metres * haze.z;
  const Floats left = saturate(1 - (metres - haze.x) * haze.y);
  return haze.z > 0 ? left * hn::Exp(floats, hn::Neg(thickness * thickness)) : left;
}

/// The direction to a lamp, and the share of its light that reaches a point.
inline std::pair<Triple, Floats> reach_of(const LampUniform& lamp, const Triple& point) {
  if (lamp.range == 0) {
    return {all(-lamp.direction), all(1)};
  }
  const Triple way = all(lamp.position) - point;
  const Floats away = at_least(hn::Sqrt(dot(way, way)), 1e-4F);
  const Triple to_lamp = way * (all(1) / away);
  const Floats share = hn::Min(away * (1 / std::abs(lamp.range)), all(1));
  const Floats left = lamp.range < 0
                          ? (1 - share * share * share * share) / at_least(away * away, 1e-4F)
                          : (1 - share) * (1 - share);
  return {to_lamp,
          left * smoothstep(lamp.cos_outer, lamp.cos_inner, dot(to_lamp, -lamp.direction))};
}

/// A camera's effects, on display values. `off_middle` is the square of the distance from the
/// middle, in widths and heights of the picture.
HWY_INLINE Triple with_effects(const auto& effects, const Triple& colour, Floats off_middle) {
  if (effects.gain == vec3(1) && effects.vignette == 0 && effects.saturation == 1 &&
      effects.contrast == 1) {
    return colour;
  }
  const Triple exposed =
      colour * all(effects.gain) * (1 - hn::Min(off_middle, all(0.5F)) * (2 * effects.vignette));
  const Floats grey = dot(exposed, vec3(0.299F, 0.587F, 0.114F));
  return mix(all(vec3(0.5F)), mix({grey, grey, grey}, exposed, all(effects.saturation)),
             all(effects.contrast));
}

/// The share of their colour that shadow takes from the pixels at `point`: x, y and depth.
inline Floats shadow_on(const Shading& shading, const Triple& point) {
  const Triple at =
      transformed(shading.to_shadow, {point[0] * point[2], point[1] * point[2], point[2]}) -
      all({0.5F, 0.5F, 0});
  const Floats last = all(shading.shadow_side - 1);
  const Mask inside =
      hn::And(hn::And(at[0] >= all(0), at[1] >= all(0)), hn::And(at[0] < last, at[1] < last));
  if (hn::AllFalse(floats, inside)) {
    return all(0);
  }
  const Floats left = hn::Floor(at[0]);
  const Floats top = hn::Floor(at[1]);
  const Ints first =
      hn::ConvertInRangeTo(ints, hn::IfThenElseZero(inside, top * shading.shadow_side + left));
  const auto* upper = reinterpret_cast<const int32_t*>(shading.shadows.data());
  const int32_t* lower = upper + static_cast<size_t>(shading.shadow_side);
  const std::array texels{
      hn::GatherIndex(ints, upper, first), hn::GatherIndex(ints, upper + 1, first),
      hn::GatherIndex(ints, lower, first), hn::GatherIndex(ints, lower + 1, first)};
  if (hn::AllTrue(ints, (texels[0] | texels[1] | texels[2] | texels[3]) == every(0))) {
    return all(0);
  }
  const auto blocked = [&](Ints texel) {
    const Floats start = to_floats(hn::ShiftRight<8>(texel) & every(4095));
    const Floats end = to_floats(hn::ShiftRight<20>(texel) & every(4095));
    const Floats share = (shadow_gone_at - (at[2] - start) * shading.shadow_step) *
                         (1 / (shadow_gone_at - shadow_whole_within));
    return hn::IfThenElseZero(hn::And(at[2] > start, at[2] <= end),
                              to_floats(texel & every(255)) * saturate(share));
  };
  const Floats sum = mix(mix(blocked(texels[0]), blocked(texels[1]), at[0] - left),
                         mix(blocked(texels[2]), blocked(texels[3]), at[0] - left), at[1] - top);
  return hn::IfThenElseZero(inside, sum * (shading.shade / 255) * clear_at(shading.haze, point[2]));
}

/// `off_middle` is as for `with_effects`.
inline void tint(const Shading& shading, const Triple& light, Floats metres, Floats off_middle,
                 Triple& colour) {
  const Floats clear = clear_at(shading.haze, metres);
  for (int channel = 0; channel < 3; ++channel) {
    colour[channel] = to_display(
        mix(all(shading.haze_colour[channel]), to_light(colour[channel]) * light[channel], clear));
  }
  colour = with_effects(shading, colour, off_middle);
}

}  // namespace diorama::render::cpu
