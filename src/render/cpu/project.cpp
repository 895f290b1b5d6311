#include "render/cpu/project.h"

#include <bit>

#include "render/cpu/shading.h"

namespace diorama::render::cpu {
namespace {

constexpr hn::FixedTag<uint32_t, lanes> words;

using Words = hn::Vec<decltype(words)>;

template <int Shift, int Bits>
HWY_INLINE Floats field(Words packed) {
  return hn::ConvertTo(
      floats, hn::BitCast(ints, hn::ShiftRight<Shift>(packed) & hn::Set(words, (1U << Bits) - 1)));
}

template <class Narrow>
HWY_INLINE Floats widen(const Narrow* from) {
  return hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(hn::FixedTag<Narrow, lanes>(), from)));
}

HWY_INLINE Words whole(Floats value, float most) {
  return hn::BitCast(words, hn::ConvertInRangeTo(ints, hn::Clamp(value, all(0), all(most))));
}

/// x, y, z, w.
HWY_INLINE std::array<Floats, 4> unpack_rotation(Words packed, assets::RotationCoding coding) {
  const bool bytes = coding == assets::RotationCoding::three_bytes;
  Triple parts;
  if (bytes) {
    parts = {field<0, 8>(packed), field<8, 8>(packed), field<16, 8>(packed)};
    for (Floats& part : parts) {
      part = part * all(1 / 127.5F) - all(1);
    }
  } else {
    const auto signed_part = [](Words top) {
      const Floats size = field<22, 9>(top) * all(1 / (511 * std::numbers::sqrt2_v<float>));
      return hn::CopySignToAbs(size, hn::BitCast(floats, top));
    };
    parts = {signed_part(hn::ShiftLeft<2>(packed)), signed_part(hn::ShiftLeft<12>(packed)),
             signed_part(hn::ShiftLeft<22>(packed))};
  }
  const Floats sum = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2];
  const Floats rest = hn::Sqrt(hn::Max(all(1) - sum, all(0)));
  const Floats shrink = all(1) / hn::Sqrt(hn::Max(sum, all(1)));
  const auto [a, b, c] = Triple{parts[0] * shrink, parts[1] * shrink, parts[2] * shrink};
  if (bytes) {
    return {a, b, c, rest};
  }
  const Floats largest = field<30, 2>(packed);
  const auto slot = [&](float place, Floats before, Floats after) {
    return hn::IfThenElse(largest == all(place), rest,
                          hn::IfThenElse(largest > all(place), before, after));
  };
  return {slot(0, a, a), slot(1, b, a), slot(2, c, b), slot(3, c, c)};
}

HWY_INLINE std::array<Triple, 3> axes_of(const std::array<Floats, 4>& turn) {
  const auto [x, y, z, w] = turn;
  const Floats one = all(1);
  const Floats two = all(2);
  return {{{one - two * (y * y + z * z), two * (x * y + w * z), two * (x * z - w * y)},
           {two * (x * y - w * z), one - two * (x * x + z * z), two * (y * z + w * x)},
           {two * (x * z + w * y), two * (y * z - w * x), one - two * (x * x + y * y)}}};
}

/// Adds the view-dependent part of the colour, seen along `to`.
void add_harmonics(const assets::SplatCloud& cloud, uint32_t index, const Triple& to, Floats range,
                   Triple& colour) {
  const Floats inverse = all(1) / hn::Sqrt(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]);
  const auto [x, y, z] = Triple{to[0] * inverse, to[1] * inverse, to[2] * inverse};
  const uint8_t* plane = &cloud.harmonics[index];
  const auto add = [&](float factor, Floats basis) {
    basis *= all(factor / 128) * range;
    for (Floats& channel : colour) {
      channel += basis * (widen(plane) - all(128));
      plane += cloud.count;
    }
  };
  add(-0.4886025F, y);
  add(0.4886025F, z);
  add(-0.4886025F, x);
  const auto [xx, yy, zz] = Triple{x * x, y * y, z * z};
  if (cloud.harmonic_terms >= 8) {
    add(1.0925484F, x * y);
    add(-1.0925484F, y * z);
    add(0.3153916F, zz + zz - xx - yy);
    add(-1.0925484F, x * z);
    add(0.5462742F, xx - yy);
  }
  if (cloud.harmonic_terms >= 15) {
    add(-0.5900436F, y * (all(3) * xx - yy));
    add(2.8906114F, x * y * z);
    add(-0.4570458F, y * (all(4) * zz - xx - yy));
    add(0.3731763F, z * (zz + zz - all(3) * (xx + yy)));
    add(-0.4570458F, x * (all(4) * zz - xx - yy));
    add(1.4453057F, z * (xx - yy));
    add(-0.5900436F, x * (xx - all(3) * yy));
  }
}

// The polynomials in these two are least-squares fits, within 0.002%.
// NOLINTBEGIN(modernize-use-std-numbers): fitted coefficients, which only resemble constants.

HWY_INLINE Floats size_of(Floats stored) {
  const Floats doublings =
      (stored * assets::size_step + assets::size_floor) * std::numbers::log2e_v<float>;
  const Ints whole = hn::NearestInt(doublings);
  const Floats rest = doublings - to_floats(whole);
  return hn::BitCast(
      floats, hn::BitCast(ints, (((rest * 0.0096710F + 0.0558774F) * rest + 0.2402221F) * rest +
                                 0.6931271F) *
                                        rest +
                                    1.0000001F) +
                  hn::ShiftLeft<23>(whole));
}

/// For numbers of 1 and more.
HWY_INLINE Floats quick_log2(Floats value) {
  const Ints bits = hn::BitCast(ints, value);
  const Floats rest = to_floats(bits & every(0x7fffff)) * 0x1p-23F;
  return to_floats(hn::ShiftRight<23>(bits) - every(127)) +
         ((((rest * 0.0458059F - 0.1942488F) * rest + 0.4152915F) * rest - 0.7086434F) * rest +
          1.4418222F) *
             rest;
}

// NOLINTEND(modernize-use-std-numbers)

HWY_INLINE Triple sizes_of(const assets::SplatCloud& cloud, uint32_t index) {
  const Words packed = hn::LoadU(words, &cloud.sizes[index]);
  return {size_of(field<0, 10>(packed)), size_of(field<10, 10>(packed)),
          size_of(field<20, 10>(packed))};
}

/// The light on splats at `to` from the eye. Each catches a lamp's by the area that it turns to it,
/// so a flat one is lit as a mesh is.
Triple light_on(const ObjectView& object, const Shading& shading, uint32_t index,
                const Triple& to) {
  const auto in_view = [&](const Triple& own) {
    return Triple{dot(own, object.right), dot(own, object.down), dot(own, object.ahead)};
  };
  Triple light = all(shading.light);
  const Triple point = in_view(to) * all(object.object->scale);
  std::optional<std::array<Triple, 3>> faces;
  for (const LampUniform& lamp : std::span(shading.lamps).first(shading.lamp_count)) {
    const auto [to_lamp, share] = reach_of(lamp, point);
    if (hn::AllFalse(floats, share > all(0))) {
      continue;
    }
    if (!faces) {
      const auto axes = axes_of(unpack_rotation(hn::LoadU(words, &object.cloud->rotations[index]),
                                                object.cloud->rotation_coding));
      const Triple sizes = sizes_of(*object.cloud, index);
      const Floats thinnest = hn::Min(sizes[0], hn::Min(sizes[1], sizes[2]));
      faces = {in_view(axes[0]) * (thinnest / sizes[0]), in_view(axes[1]) * (thinnest / sizes[1]),
               in_view(axes[2]) * (thinnest / sizes[2])};
    }
    const Triple turned{dot((*faces)[0], to_lamp), dot((*faces)[1], to_lamp),
                        dot((*faces)[2], to_lamp)};
    light = light + all(lamp.light) * (share * hn::Sqrt(dot(turned, turned)));
  }
  return light;
}

/// `off_middle` is as for `tint`.
HWY_INLINE Words colour_of(const ObjectView& object, const Shading& shading, uint32_t index,
                           const Triple& to, Floats off_middle) {
  const Words packed = hn::LoadU(words, &object.cloud->colours[index]);
  Triple colour{field<0, 8>(packed), field<8, 8>(packed), field<16, 8>(packed)};
  // A power of two, put together from its exponent.
  const Words doublings =
      hn::ShiftRight<assets::range_shift>(hn::LoadU(words, &object.cloud->sizes[index]));
  const Floats range = hn::BitCast(floats, hn::ShiftLeft<23>(doublings + hn::Set(words, 127)));
  for (Floats& channel : colour) {
    channel = (channel - all(127.5F)) * (range * all(assets::colour_step)) + all(0.5F);
  }
  const bool adds_light = object.object->cloud->linear;
  if (adds_light) {
    colour = {to_light(colour[0]), to_light(colour[1]), to_light(colour[2])};
  }
  if (object.cloud->harmonic_terms != 0) {
    add_harmonics(*object.cloud, index, to, range, colour);
  }
  if (object.object->linear || adds_light) {
    colour = {to_display(colour[0]), to_display(colour[1]), to_display(colour[2])};
  }
  const Floats scale = all(object.object->scale);

  if (shading.tints != 0) {
    tint(shading, object.object->lit ? light_on(object, shading, index, to) : all(vec3(1)),
         hn::Sqrt(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]) * scale, off_middle, colour);
  }
  if (shading.in_light != 0) {
    // Dark light needs finer steps, so white takes the whole range.
    colour = {all(4) * to_light(colour[0]), all(4) * to_light(colour[1]),
              all(4) * to_light(colour[2])};
  }
  const auto rounded = [](Floats value, float steps) {
    return whole(value * all(steps / 4) + all(0.5F), steps - 1);
  };
  return rounded(colour[0], 2048) | hn::ShiftLeft<11>(rounded(colour[1], 2048)) |
         hn::ShiftLeft<22>(rounded(colour[2], 1024));
}

/// A splat's covariance on screen, before the blur.
struct Footprint {
  Floats xx;
  Floats xy;
  Floats yy;
  Floats determinant;
  Floats xz;  ///< With its depth, in pixels at that depth.
  Floats yz;
};

HWY_INLINE Footprint footprint_of(const ObjectView& object, const View& view, uint32_t index,
                                  Floats u, Floats v, Floats pixels_per_unit) {
  const assets::SplatCloud& cloud = *object.cloud;
  const auto axes =
      axes_of(unpack_rotation(hn::LoadU(words, &cloud.rotations[index]), cloud.rotation_coding));
  const Triple sizes = sizes_of(cloud, index) * pixels_per_unit;
  const vec2 limit = view.tangent * stretch_limit;
  u = hn::Clamp(u, all(-limit.x), all(limit.x));
  v = hn::Clamp(v, all(-limit.y), all(limit.y));
  Triple x;
  Triple y;
  Triple z;
  for (size_t axis = 0; axis < 3; ++axis) {
    const Floats size = sizes[axis];
    const Floats along = dot(axes[axis], object.ahead);
    z[axis] = size * along;
    x[axis] = size * (dot(axes[axis], object.right) - u * along);
    y[axis] = size * (dot(axes[axis], object.down) - v * along);
  }
  // As a sum of squares the determinant keeps its digits; xx * yy - xy² loses them for needles.
  const Triple minors{x[0] * y[1] - x[1] * y[0], x[0] * y[2] - x[2] * y[0],
                      x[1] * y[2] - x[2] * y[1]};
  return {dot(x, x), dot(x, y), dot(y, y), dot(minors, minors), dot(x, z), dot(y, z)};
}

/// Projects eight splats, and returns a bit for each that shows.
HWY_INLINE uint32_t project_group(const VisibleChunk& chunk, const ObjectView& object,
                                  const View& view, const Shading& shading, uint32_t index,
                                  std::array<std::array<float, lanes>, 12>& out) {
  const assets::SplatCloud& cloud = *object.cloud;
  Triple to;
  for (int axis = 0; axis < 3; ++axis) {
    to[axis] = widen(&cloud.offsets[axis][index]) * all(chunk.step) + all(chunk.origin[axis]) -
               all(object.eye[axis]);
  }
  const Floats z = dot(to, object.ahead);
  const Floats depth = z * all(object.object->scale);
  const Floats inverse = all(1) / hn::Max(z, all(view.near / object.object->scale));
  const Floats u = dot(to, object.right) * inverse;
  const Floats v = dot(to, object.down) * inverse;
  const Footprint sharp = footprint_of(object, view, index, u, v, inverse * all(view.focal));
  // With less than the least that clouds come with, the fixed-point blending would overflow.
  const vec2 blur(std::max(view.blur_shares.x * cloud.blur, std::min(cloud.blur, assets::mip_blur)),
                  cloud.antialiased ? 0 : view.blur_shares.y * cloud.blur);
  const auto with_blur = [&](float added) {
    return sharp.determinant + (sharp.xx + sharp.yy + added) * added;
  };
  const Floats xx = sharp.xx + blur.x;
  const Floats yy = sharp.yy + blur.x;
  const Floats determinant = with_blur(blur.x);
  Floats opacity = field<24, 8>(hn::LoadU(words, &cloud.colours[index]));
  if (blur.y < blur.x) {
    opacity *= hn::Sqrt(with_blur(blur.y) / determinant);
  }
  const Floats peak = quick_log2(hn::Max(opacity, all(1)));
  const Floats shown = kept_of(peak, view.faintest);
  constexpr float half_log2e = std::numbers::log2e_v<float> / 2;
  const Floats x = u * all(view.focal) + all(view.width / 2.0F);
  const Floats y = v * all(view.focal) + all(view.height / 2.0F);
  const Floats reach_x = hn::Sqrt(shown * xx * all(1 / half_log2e));
  const Floats reach_y = hn::Sqrt(shown * yy * all(1 / half_log2e));
  const auto across = hn::And(x + reach_x > all(0), x - reach_x < all(view.width));
  const auto down = hn::And(y + reach_y > all(0), y - reach_y < all(view.height));
  Mask ahead = depth >= all(view.near);
  if (view.flattens) {
    const vec2 limit = stretch_limit * view.tangent;
    ahead = hn::Or(ahead, hn::And(depth > all(0),
                                  hn::And(hn::Abs(u) < all(limit.x), hn::Abs(v) < all(limit.y))));
  }
  const auto shows = hn::And(hn::And(ahead, shown > all(0)), hn::And(across, down));
  if (hn::AllFalse(floats, shows)) {
    return 0;
  }
  const auto blocks = [&](Floats column, Floats row) {
    const auto block = [](Floats pixel, uint32_t side) {
      return whole(pixel * all(1.0F / block_side),
                   static_cast<float>(divide_up(side, block_side) - 1));
    };
    return hn::BitCast(floats,
                       block(column, view.width) | hn::ShiftLeft<16>(block(row, view.height)));
  };
  const Floats off_middle = u * u * all(0.25F / (view.tangent.x * view.tangent.x)) +
                            v * v * all(0.25F / (view.tangent.y * view.tangent.y));
  const Words colour = colour_of(object, shading, index, to, off_middle);
  const Words depth_bits = hn::BitCast(words, depth);
  const Words marked =
      (depth_bits & hn::Set(words, ~1U)) | hn::Set(words, uint32_t{object.takes_shadow()});
  const Floats per_pixel = depth / (determinant * view.focal);
  const std::array results{x,
                           y,
                           hn::Sqrt(all(half_log2e) * yy / determinant),
                           sharp.xy / yy,
                           hn::Sqrt(all(half_log2e) / yy),
                           peak,
                           hn::BitCast(floats, marked),
                           hn::BitCast(floats, colour),
                           blocks(x - reach_x, y - reach_y),
                           blocks(x + reach_x, y + reach_y),
                           (sharp.xz * yy - sharp.yz * sharp.xy) * per_pixel,
                           (sharp.yz * xx - sharp.xz * sharp.xy) * per_pixel};
  for (size_t member = 0; member < results.size(); ++member) {
    hn::StoreU(results[member], floats, out[member].data());
  }
  return hn::BitsFromMask(floats, shows);
}

}  // namespace

uint32_t project_chunk(const VisibleChunk& chunk, const ObjectView& object, const View& view,
                       const Shading& shading, Projected* splats, BlockSpan* spans, vec2* slopes) {
  uint32_t shown = 0;
  std::array<std::array<float, lanes>, 12> group{};
  for (uint32_t at = 0; at < chunk.count; at += lanes) {
    const uint32_t in_chunk = (1U << std::min(lanes, chunk.count - at)) - 1;
    for (uint32_t bits =
             project_group(chunk, object, view, shading, chunk.first + at, group) & in_chunk;
         bits != 0; bits &= bits - 1, ++shown) {
      const int lane = std::countr_zero(bits);
      splats[shown] = {group[0][lane],
                       group[1][lane],
                       group[2][lane],
                       group[3][lane],
                       group[4][lane],
                       group[5][lane],
                       std::bit_cast<uint32_t>(group[6][lane]),
                       std::bit_cast<uint32_t>(group[7][lane])};
      spans[shown] = std::bit_cast<BlockSpan>(std::array{group[8][lane], group[9][lane]});
      if (slopes != nullptr) {
        slopes[shown] = {group[10][lane], group[11][lane]};
      }
    }
  }
  return shown;
}

}  // namespace diorama::render::cpu
