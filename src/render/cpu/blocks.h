#pragma once

#include <algorithm>
#include <bit>

#include "render/cpu/simd.h"
#include "render/cpu/tile.h"

// A block of 4 x 4 pixels is one vector of 16-bit lanes, and the blocks of a tile that a splat
// touches are one 64-bit mask, so a splat costs one loop however it lies.
namespace diorama::render::cpu {

inline constexpr uint32_t block_pixels = 16;
inline constexpr uint32_t blocks = 64;

inline constexpr hn::FixedTag<int16_t, block_pixels> shorts;
inline constexpr hn::FixedTag<uint16_t, block_pixels> unsigned_shorts;

using Shorts = hn::Vec<decltype(shorts)>;

/// Shares of light are out of this; colours are out of a quarter of it, to leave room above white.
inline constexpr int16_t full = 32767;
inline constexpr float colour_scale = 8192;
/// A block is finished when less light than this is left in each pixel: under half a grey level.
inline constexpr int16_t no_light = 60;
/// Between slabs, so is one whose light has a root mean square under this: 0.8%, or 42 dB at worst.
inline constexpr int32_t dim_light = 260;
inline constexpr int16_t most_alpha = 32440;  // 0.99

HWY_INLINE Shorts times(Shorts a, Shorts b) {
  return hn::MulFixedPoint15(a, b);
}
/// Spreading a 32-bit value that holds the same 16 bits twice is a plain load.
HWY_INLINE Shorts spread(int32_t twice) {
  return hn::BitCast(shorts, hn::Set(ints, twice));
}

/// Each pixel's column and row, from the middle of the tile.
struct Coordinates {
  constexpr Coordinates() noexcept {
    for (uint32_t block = 0; block < 8; ++block) {
      for (uint32_t lane = 0; lane < block_pixels; ++lane) {
        x[block][lane] = static_cast<int16_t>(block * block_side + lane % block_side - 16);
        y[block][lane] = static_cast<int16_t>(block * block_side + lane / block_side - 16);
      }
    }
  }

  alignas(32) std::array<std::array<int16_t, block_pixels>, 8> x{};
  alignas(32) std::array<std::array<int16_t, block_pixels>, 8> y{};
};
inline constexpr Coordinates coordinates;

using BlockPixels = const uint32_t*;

HWY_INLINE Ints load_eight(const void* values) {
  return hn::LoadU(ints, static_cast<const int32_t*>(values));
}

/// One channel of sixteen RGBA8 pixels, out of `full`.
HWY_INLINE Shorts channel_of(BlockPixels pixels, int channel) {
  const auto half = [&](size_t at) {
    const Ints byte = hn::ShiftRightSame(load_eight(&pixels[at]), 8 * channel) & hn::Set(ints, 255);
    return hn::ShiftLeft<7>(byte) | hn::ShiftRight<1>(byte);
  };
  return hn::OrderedDemote2To(shorts, half(0), half(8));
}

/// Applies `change` to colours that are stored times their coverage.
HWY_INLINE Shorts each_share(Shorts shares, Shorts covered, auto change) {
  const auto half = [&](Ints share, Ints whole) {
    const Floats cover = hn::Max(hn::ConvertTo(floats, whole), all(1));
    return hn::NearestInt(cover * change(hn::ConvertTo(floats, share) / cover));
  };
  return hn::OrderedDemote2To(
      shorts, half(hn::PromoteLowerTo(ints, shares), hn::PromoteLowerTo(ints, covered)),
      half(hn::PromoteUpperTo(ints, shares), hn::PromoteUpperTo(ints, covered)));
}

/// Squeezes the depths of a layer of meshes to 15 bits, over the range that they have in its tile.
struct DepthCodes {
  DepthCodes() = default;
  explicit DepthCodes(const MeshLayer& layer) {
    Ints least = every(nearest);
    Ints most = every(0);
    for (size_t at = 0; at < tile_pixels; at += lanes) {
      const Ints depth = load_eight(&layer.depths[at]);
      least = hn::IfThenElse(depth == every(0), least, hn::Min(least, depth));
      most = hn::Max(most, depth);
    }
    nearest = hn::ReduceMin(ints, least);
    shift = std::max(
        0, std::bit_width(static_cast<uint32_t>(std::max(hn::ReduceMax(ints, most) - nearest, 0))) -
               14);
  }

  int16_t code_of(int32_t depth) const {
    return static_cast<int16_t>(std::clamp(((depth - nearest) >> shift) + 1, 0, int32_t{full}));
  }
  Shorts codes_of(const float* depths) const {
    const auto half = [&](size_t at) {
      return hn::Max(hn::ShiftRightSame(load_eight(depths + at) - every(nearest), shift) + every(1),
                     every(0));
    };
    return hn::OrderedDemote2To(shorts, half(0), half(lanes));
  }

  int32_t nearest = std::numeric_limits<int32_t>::max();
  int shift = 0;
};

}  // namespace diorama::render::cpu
