#pragma once

#include "render/cpu/project.h"
#include "render/cpu/shading.h"

namespace diorama::render::cpu {

inline constexpr uint32_t batch_size = 32;

// 2^(8x) / 255, for x from 0 to 1, is within 1.5% of ((slope * x + start)² + lift)^8 wherever it
// is above 0.007. The three numbers are a least-squares fit.
inline constexpr float fit_slope = 0.42288F;
inline constexpr int16_t fit_start = 12279;
inline constexpr int16_t fit_lift = 11903;
/// Units of the exponent in one doubling, such that a shift by 3 applies the slope.
inline constexpr float exponent_scale = fit_slope * 32768 / 64;

/// The next splats of a list, one array for each member.
struct Batch {
  using Row = std::array<int32_t, batch_size>;

  std::array<std::array<float, batch_size>, 6> shape{};
  Row colour{};
  Row depth{};
  std::array<Row, 2> mask{};  ///< The upper and the lower half of the tile.
  // As 16 bits twice.
  Row u_middle{}, u_per_x{}, u_per_y{}, v_middle{}, v_per_y{}, peak{};
  std::array<Row, 3> channels{};

  void gather(const Projected* splats, std::span<const uint64_t> entries) {
    for (size_t index = 0; index < entries.size(); ++index) {
      const Projected& splat = splats[static_cast<uint32_t>(entries[index])];
      shape[0][index] = splat.x;
      shape[1][index] = splat.y;
      shape[2][index] = splat.across;
      shape[3][index] = splat.shear;
      shape[4][index] = splat.down;
      shape[5][index] = splat.peak;
      colour[index] = static_cast<int32_t>(splat.colour);
      depth[index] = static_cast<int32_t>(splat.depth);
    }
  }

  /// Works out the masks and the fixed-point terms of the eight splats from `at`.
  void prepare(size_t at, vec2 corner, uint64_t open_blocks, float faintest) {
    const auto load = [&](size_t member) { return hn::LoadU(floats, &shape[member][at]); };
    const auto store = [&](Ints value, Row& row) {
      hn::StoreU((value & hn::Set(ints, 0xffff)) | hn::ShiftLeft<16>(value), ints, &row[at]);
    };
    // From the centre of the tile's first pixel.
    const Floats x = load(0) - all(corner.x + 0.5F);
    const Floats y = load(1) - all(corner.y + 0.5F);
    const Floats shear = load(3);
    find_blocks(at, x, y, open_blocks, faintest);

    const Floats scale = all(std::sqrt(exponent_scale * 32768));
    const Floats across = load(2) * scale;
    const Floats down = load(4) * scale;
    store(hn::NearestInt(across * (all(16) - x - shear * (all(16) - y))), u_middle);
    store(hn::NearestInt(across), u_per_x);
    store(hn::NearestInt(hn::Neg(across * shear)), u_per_y);
    store(hn::NearestInt(down * (all(16) - y)), v_middle);
    store(hn::NearestInt(down), v_per_y);
    store(hn::NearestInt(load(5) * all(exponent_scale)), peak);
    const Ints packed = hn::LoadU(ints, &colour[at]);
    store(hn::ShiftLeft<4>(packed) & hn::Set(ints, 0x7ff0), channels[0]);
    store(hn::ShiftRight<7>(packed) & hn::Set(ints, 0x7ff0), channels[1]);
    store(hn::ShiftRight<17>(packed) & hn::Set(ints, 0x7fe0), channels[2]);
  }

  /// For each row of blocks, the exact span of the ellipse over that row's pixel centres.
  void find_blocks(size_t at, Floats x, Floats y, uint64_t open_blocks, float faintest) {
    const auto load = [&](size_t member) { return hn::LoadU(floats, &shape[member][at]); };
    const Floats width = all(1) / load(2);
    const Floats shear = load(3);
    const Floats down = load(4);
    const Floats top = kept_of(load(5), faintest);
    const Floats height = all(1) / down;
    const Floats reach_y = hn::Sqrt(top) * height;
    const Floats slant = shear * height;
    // The row at which the ellipse reaches farthest right; it reaches farthest left opposite.
    const Floats widest = reach_y * slant / hn::Sqrt(width * width + slant * slant);
    const auto half_span = [&](Floats dy) {
      return width * hn::Sqrt(hn::Max(top - down * down * dy * dy, all(0)));
    };
    const auto blocks_before = [](Floats block) {
      return hn::Set(ints, 1) << hn::ConvertInRangeTo(ints, hn::Clamp(block, all(0), all(8)));
    };
    std::array halves{hn::Zero(ints), hn::Zero(ints)};
    for (int row = 0; row < 8; ++row) {
      if ((open_blocks >> 8 * row & 255) == 0) {
        continue;
      }
      const Floats from = hn::Max(all(4.0F * row) - y, hn::Neg(reach_y));
      const Floats to = hn::Min(all(4.0F * row + 3) - y, reach_y);
      const Floats right_row = hn::Clamp(widest, from, to);
      const Floats left_row = hn::Clamp(hn::Neg(widest), from, to);
      const Floats right = x + shear * right_row + half_span(right_row);
      const Floats left = x + shear * left_row - half_span(left_row);
      const Ints end = blocks_before(right * all(0.25F) + all(1));
      const Ints start = blocks_before(hn::Ceil(left) * all(0.25F));
      const Ints bits = hn::IfThenElseZero(hn::RebindMask(ints, from <= to),
                                           hn::Max(end - start, hn::Zero(ints)));
      halves[row / 4] |= hn::ShiftLeftSame(bits, 8 * (row % 4));
    }
    hn::StoreU(halves[0], ints, &mask[0][at]);
    hn::StoreU(halves[1], ints, &mask[1][at]);
  }
};

}  // namespace diorama::render::cpu
