#pragma once

#include "assets/models/model.h"
#include "render/cpu/simd.h"

namespace diorama::render::cpu {

// Trilinear filtering of eight pixels at once. Texels are mixed as they are stored, two channels to
// a 32-bit lane.

inline constexpr hn::FixedTag<int16_t, size_t{2} * lanes> channel_pairs;
using ChannelPairs = hn::Vec<decltype(channel_pairs)>;

/// From 0 to 1, in both halves of each lane.
HWY_INLINE ChannelPairs as_shares(Floats share) {
  const Ints whole = hn::ConvertInRangeTo(ints, share * 32767);
  return hn::BitCast(channel_pairs, whole | hn::ShiftLeft<16>(whole));
}

/// The two texels round a coordinate from 0 to 1, and the share of the second.
struct TexelsRound {
  HWY_INLINE TexelsRound(Floats along, uint32_t side, bool repeats, bool nearest) {
    const Floats at = nearest ? hn::Floor(along * static_cast<float>(side))
                              : along * static_cast<float>(side) - 0.5F;
    const Floats before = hn::Floor(at);
    const Ints last = every(static_cast<int32_t>(side) - 1);
    first = hn::ConvertInRangeTo(ints, before);
    second = first + every(1);
    first = hn::IfThenElse(first < every(0), repeats ? last : every(0), hn::Min(first, last));
    second = hn::IfThenElse(second > last, repeats ? every(0) : last, second);
    share = as_shares(at - before);
  }

  Ints first;
  Ints second;
  ChannelPairs share;
};

/// The two texels of each lane, in the rows that start at `row`.
HWY_INLINE std::array<Ints, 2> pairs_in(const int32_t* pixels, Ints row,
                                        const TexelsRound& across) {
  if (!hn::AllTrue(ints, across.second == across.first + every(1))) {
    return {hn::GatherIndex(ints, pixels, row + across.first),
            hn::GatherIndex(ints, pixels, row + across.second)};
  }
  // Away from the edges they lie side by side, and eight plain loads are quicker than two gathers.
  std::array<int32_t, lanes> places;
  hn::StoreU(row + across.first, ints, places.data());
  constexpr hn::FixedTag<int32_t, 2> two;
  constexpr hn::Half<decltype(ints)> four;
  const auto pairs = [&](size_t lane) {
    return hn::Combine(four, hn::LoadU(two, pixels + places[lane + 1]),
                       hn::LoadU(two, pixels + places[lane]));
  };
  const Ints low = hn::Combine(ints, pairs(2), pairs(0));
  const Ints high = hn::Combine(ints, pairs(6), pairs(4));
  return {hn::ConcatEven(ints, high, low), hn::ConcatOdd(ints, high, low)};
}

HWY_INLINE Floats wrapped(Floats along, assets::Wrap wrap) {
  if (wrap == assets::Wrap::repeat) {
    along -= hn::Floor(along);
  } else if (wrap == assets::Wrap::mirror) {
    along = hn::Abs(along - hn::Round(along * 0.5F) * 2);
  }
  return saturate(along);
}

/// The stored values, from 0 to 1. `level` is that of the mip-map, and may lie between two.
inline Quad sample(const assets::Texture& texture, std::array<assets::Wrap, 2> wrap, bool nearest,
                   Floats u, Floats v, Floats level) {
  u = wrapped(u, wrap[0]);
  v = wrapped(v, wrap[1]);
  level = hn::Min(at_least(level, 0), all(texture.levels.size() - 1.0F));
  // Two levels are mixed only over the middle of the way between them, so most pixels read one.
  const Floats finer = hn::Floor(level);
  level = finer + saturate((level - finer) * 2.5F - 0.75F);
  const auto finest = static_cast<size_t>(hn::ReduceMin(floats, level));
  const auto coarsest = static_cast<size_t>(std::ceil(hn::ReduceMax(floats, level)));
  std::array sums{hn::Zero(channel_pairs), hn::Zero(channel_pairs)};
  for (size_t number = finest; number <= coarsest; ++number) {
    const Picture& picture = texture.levels[number];
    const bool blocky = nearest && number == 0;
    const TexelsRound across(u, picture.width, wrap[0] == assets::Wrap::repeat, blocky);
    const TexelsRound down(v, picture.height, wrap[1] == assets::Wrap::repeat, blocky);
    const auto* pixels = reinterpret_cast<const int32_t*>(picture.pixels.data());
    const Ints width = every(static_cast<int32_t>(picture.width));
    const auto upper = pairs_in(pixels, down.first * width, across);
    const auto lower = pairs_in(pixels, down.second * width, across);
    const std::array texels{upper[0], upper[1], lower[0], lower[1]};
    const ChannelPairs weight =
        as_shares(saturate(1 - hn::Abs(level - static_cast<float>(number))));
    const auto between = [](ChannelPairs from, ChannelPairs to, ChannelPairs share) {
      return from + hn::MulFixedPoint15(to - from, share);
    };
    for (size_t half = 0; half < 2; ++half) {
      const auto channels = [&](size_t texel) {
        return hn::BitCast(channel_pairs, (half == 0 ? hn::ShiftLeft<7>(texels[texel])
                                                     : hn::ShiftRight<1>(texels[texel])) &
                                              every(0x7f807f80));
      };
      sums[half] += hn::MulFixedPoint15(
          weight, between(between(channels(0), channels(1), across.share),
                          between(channels(2), channels(3), across.share), down.share));
    }
  }
  constexpr float scale = 1.0F / 0x7f7f;
  const auto low = [](ChannelPairs sum) {
    return hn::Min(to_floats(hn::BitCast(ints, sum) & every(0xffff)) * scale, all(1));
  };
  const auto high = [](ChannelPairs sum) {
    return hn::Min(to_floats(hn::ShiftRight<16>(hn::BitCast(ints, sum))) * scale, all(1));
  };
  return {low(sums[0]), low(sums[1]), high(sums[0]), high(sums[1])};
}

}  // namespace diorama::render::cpu
