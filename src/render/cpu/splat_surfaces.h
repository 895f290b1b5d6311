#pragma once

#include "render/cpu/blend.h"
#include "render/cpu/blocks.h"

namespace diorama::render::cpu {

/// Keeps the splat with which each pixel of a tile comes to be half covered, which gives the pixel
/// its depth and its id.
class SplatSurfaces {
 public:
  SplatSurfaces(const Canvas& canvas, glm::uvec2 corner) : canvas_(canvas), corner_(corner) {}

  /// Each of a block's `marks` is one more than a place in `entries`, or 0 for no change. An entry
  /// is a slot and a depth.
  void take_marks(size_t index, Shorts marks, const int32_t* entries) {
    for (size_t half = 0; half < 2 && !hn::AllTrue(shorts, marks == hn::Zero(shorts)); ++half) {
      const Ints mark =
          half == 0 ? hn::PromoteLowerTo(ints, marks) : hn::PromoteUpperTo(ints, marks);
      const Ints place = hn::ShiftLeft<1>(hn::Max(mark - every(1), every(0)));
      const auto take = [&](const int32_t* from, int32_t* to) {
        hn::StoreU(
            hn::IfThenElse(mark == every(0), load_eight(to), hn::GatherIndex(ints, from, place)),
            ints, to);
      };
      take(entries + 1, &depths_[index * block_pixels + half * lanes]);
      take(entries, &slots_[index * block_pixels + half * lanes]);
    }
  }

  /// Writes the pixels that are half covered, by the `light` that is left in them.
  void write(uint32_t index, Shorts light) {
    follow_slopes(index);
    const Survey& survey = canvas_.survey;
    const uint64_t covered = hn::BitsFromMask(shorts, light <= hn::Set(shorts, full / 2));
    for (uint64_t bits = covered; bits != 0; bits &= bits - 1) {
      const uint32_t own = index * block_pixels + std::countr_zero(bits);
      const glm::uvec2 pixel = corner_ + pixel_at(own);
      const size_t place = size_t{pixel.y} * canvas_.view.width + pixel.x;
      const auto depth = std::bit_cast<float>(depths_[own]);
      if (pixel.x < canvas_.view.width && pixel.y < canvas_.view.height &&
          (survey.depth[place] == 0 || depth < survey.depth[place])) {
        survey.depth[place] = depth;
        if (!survey.things.empty()) {
          survey.things[place] = canvas_.visible.thing_at(slots_[own]);
        }
      }
    }
  }

 private:
  /// A splat's depth is followed no farther than this many times nearer or farther than its middle.
  static constexpr float most_depth_change = 1.25F;
  static_assert(sizeof(Projected) == 8 * sizeof(float));

  /// Moves each pixel's depth from the middle of its splat to where the splat lies at that pixel.
  void follow_slopes(uint32_t index) {
    for (uint32_t first = index * block_pixels; first < (index + 1) * block_pixels;
         first += lanes) {
      const Ints bits = load_eight(&depths_[first]);
      const auto none = bits == every(0);
      if (hn::AllTrue(ints, none)) {
        continue;
      }
      const Ints slot = hn::IfThenZeroElse(none, load_eight(&slots_[first]));
      const auto rise = [&](int axis, Ints within) {
        const Floats middle =
            hn::GatherIndex(floats, &canvas_.splats->x + axis, hn::ShiftLeft<3>(slot));
        return (to_floats(within) + (static_cast<float>((corner_ + pixel_at(first))[axis]) + 0.5F) -
                middle) *
               hn::GatherIndex(floats, &canvas_.slopes->x + axis, slot + slot);
      };
      const Floats depth = hn::BitCast(floats, bits);
      const Floats moved = hn::Clamp(depth + rise(0, hn::Iota(ints, 0) & every(3)) +
                                         rise(1, hn::ShiftRight<2>(hn::Iota(ints, 0))),
                                     depth * (1 / most_depth_change), depth * most_depth_change);
      hn::StoreU(hn::IfThenZeroElse(none, hn::BitCast(ints, moved)), ints, &depths_[first]);
    }
  }

  const Canvas& canvas_;
  glm::uvec2 corner_;
  std::array<int32_t, tile_pixels> depths_{};
  std::array<int32_t, tile_pixels> slots_{};
};

}  // namespace diorama::render::cpu
