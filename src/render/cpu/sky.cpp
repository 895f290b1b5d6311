#include "render/cpu/sky.h"

#include "render/cpu/shading.h"
#include "render/cpu/textures.h"

namespace diorama::render::cpu {
namespace {

/// As `atan2`, in turns. The numbers are a least-squares fit, within 0.00002 radians.
HWY_INLINE Floats turns_of(Floats y, Floats x) {
  const Floats slope =
      hn::Min(hn::Abs(x), hn::Abs(y)) / at_least(hn::Max(hn::Abs(x), hn::Abs(y)), 1e-30F);
  const Floats square = slope * slope;
  Floats turns =
      ((((square * 0.0218142F - 0.0870729F) * square + 0.1813892F) * square - 0.3305857F) * square +
       0.9998826F) *
      slope * (0.5F / pi);
  turns = hn::IfThenElse(hn::Abs(y) > hn::Abs(x), 0.25F - turns, turns);
  return hn::CopySign(hn::IfThenElse(x < all(0), 0.5F - turns, turns), y);
}

Floats starlight(const Triple& ray, float focal) {
  const Triple cell{hn::Floor(ray[0] * 160), hn::Floor(ray[1] * 160), hn::Floor(ray[2] * 160)};
  const auto whole = [](Floats value) { return hn::ConvertInRangeTo(ints, value); };
  Ints hash = whole(cell[0]) * every(73856093) ^ whole(cell[1]) * every(19349663) ^
              whole(cell[2]) * every(83492791);
  hash = (hash ^ hn::ShiftRight<15>(hash)) * every(1274126177);
  const Floats chance = to_floats(hn::ShiftRight<16>(hash) & every(0xffff)) * (1.0F / 0xffff);
  const Triple off = ray - unit(cell + all(vec3(0.5F)));
  return smoothstep(0.985F, 1, chance) *
         saturate(1.2F - hn::Sqrt(dot(off, off)) * std::min(focal, 900.0F)) * saturate(ray[1] * 4);
}

/// The colours, with the sun or the moon, and the stars.
Triple open_sky(const FrameUniform& frame, const Triple& ray) {
  const Floats low = 1 - saturate(ray[1]);
  const Triple off = ray - all(frame.to_sun);
  const Floats from_sun = hn::Sqrt(dot(off, off));
  const Floats disc = (1 - smoothstep(0.02F, 0.024F, from_sun)) * (4 - frame.moon);
  const Floats glow = hn::Exp(floats, from_sun * -7) * glm::mix(0.25F, 0.1F, frame.moon);
  const Triple body = mix(all(frame.sunlight), all(vec3(0.4F * frame.sunlight.b)),
                          hn::IfThenElseZero(disc >= all(0.01F), all(frame.moon)));
  const Floats stars = frame.stars > 0 ? starlight(ray, frame.focal) * frame.stars : all(0);
  const Triple light = mix(all(frame.zenith), all(frame.horizon), low * low * low) +
                       body * (disc + glow) + Triple{stars, stars, stars};
  return {quick_display(light[0]), quick_display(light[1]), quick_display(light[2])};
}

}  // namespace

void Sky::draw_group(glm::uvec2 corner, uint32_t* pixels) const {
  const vec2 first = vec2(corner) + 0.5F - vec2(frame.size) / 2.0F;
  const Floats x = to_floats(hn::Iota(ints, 0) & every(3)) + first.x;
  const Floats y = to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0))) + first.y;
  const Triple ray =
      unit(all(frame.ahead * frame.focal) + all(frame.right) * x + all(frame.down) * y);
  Triple colour =
      frame.sky_shares.z > 0 ? open_sky(frame, ray) * all(frame.sky_shares.z) : all(vec3(0));
  for (int which = 0; which < 2; ++which) {
    if (frame.sky_shares[which] > 0) {
      // The middle column looks along -z.
      const Quad texel =
          sample(*panoramas[which], {assets::Wrap::repeat, assets::Wrap::clamp}, false,
                 turns_of(ray[0], hn::Neg(ray[2])) + 0.5F,
                 turns_of(hn::Neg(ray[1]), hn::Sqrt(ray[0] * ray[0] + ray[2] * ray[2])) * 2 + 0.5F,
                 all(frame.sky_level));
      colour = colour + Triple{texel[0], texel[1], texel[2]} * all(frame.sky_shares[which]);
    }
  }
  if (frame.haze.y + frame.haze.z > 0) {
    constexpr float fog_depth = 40;  // metres
    const Triple fog = all(frame.haze_colour);
    colour = mix({quick_display(fog[0]), quick_display(fog[1]), quick_display(fog[2])}, colour,
                 clear_at(frame.haze, all(fog_depth) / at_least(ray[1], 0.001F)));
  }
  const vec2 size = frame.size;
  colour = with_effects(frame, colour,
                        x * x * (1 / (size.x * size.x)) + y * y * (1 / (size.y * size.y)));
  hn::StoreU(packed(colour, all(1)), ints, reinterpret_cast<int32_t*>(pixels));
}

}  // namespace diorama::render::cpu
