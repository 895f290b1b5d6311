#include "render/cpu/blend.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>

#include "render/cpu/batch.h"
#include "render/cpu/blocks.h"
#include "render/cpu/splat_surfaces.h"

namespace diorama::render::cpu {
namespace {

/// A list is taken this many entries at a time, so that a place in it fits in 16 bits.
constexpr size_t longest_run = 1023 * size_t{batch_size};

/// A depth in 15 bits, over sixteen doublings from a centimetre.
constexpr int32_t first_depth = std::bit_cast<int32_t>(0.01F);
constexpr int depth_shift = 12;

/// With `Marked`, it finds the splat with which each pixel comes to be half covered, for depth and
/// ids. That would give shadows ragged edges, so with `Shadowed` it averages the depths of the
/// splats that take a pixel from a quarter covered to three quarters.
template <size_t LayerCount, bool Marked, bool Shadowed>
class Tile final : public OpenTile {
 public:
  Tile(const Canvas& canvas, glm::uvec2 corner, const MeshTile& meshes)
      : canvas_(canvas),
        corner_(corner),
        meshes_(meshes),
        finished_below_(canvas.picture != nullptr
                            ? std::max<int16_t>(no_light, full * canvas.view.last_light)
                            : full / 2),
        surfaces_(canvas, corner) {
    for (size_t layer = 0; layer < LayerCount; ++layer) {
      codes_[layer] = DepthCodes(*meshes.layers[layer]);
    }

    for (uint32_t index = 0; index < blocks; ++index) {
      Block& block = blocks_[index];
      block.light = hn::Set(shorts, full);
      block.colour.fill(hn::Zero(shorts));
      block.surface.fill(hn::Zero(shorts));
      block.middle.fill(hn::Zero(shorts));
      for (size_t layer = 0; layer < LayerCount; ++layer) {
        block.meshes[layer] = {
            codes_[layer].codes_of(&meshes.layers[layer]->depths[size_t{index} * block_pixels]),
            block.light - channel_of(colours_of(layer, index), 3), block.light};
      }
      const glm::uvec2 first = corner + glm::uvec2(index % 8, index / 8) * block_side;
      open_ |= uint64_t{first.x < canvas.view.width && first.y < canvas.view.height} << index;
    }
  }

  uint64_t draw(std::span<const uint64_t> list, bool last) override {
    for (size_t first = 0; first < list.size() && open_ != 0; first += longest_run) {
      draw_run(list.subspan(first, std::min(longest_run, list.size() - first)));
    }
    if (!last && open_ != 0) {
      close_dim(static_cast<int32_t>(list.back() >> 32));
    }
    open_ = last ? 0 : open_;
    for (uint32_t index = 0; index < blocks && open_ == 0; ++index) {
      finish_block(index);
    }
    return open_;
  }

 private:
  struct NoSurfaces {
    NoSurfaces(const Canvas& /*canvas*/, glm::uvec2 /*corner*/) {}
  };

  struct MeshPixels {
    Shorts depth;
    Shorts through;  ///< The share of light that the layer lets by.
    Shorts reached;  ///< The light that the splats in front of it left.
  };

  struct Block {
    Shorts light;  ///< What all the splats so far have left.
    std::array<Shorts, 3> colour;
    /// One more than the place, in this run, of the last splat that came before half the light had
    /// gone.
    [[no_unique_address]] std::array<Shorts, Marked ? 1 : 0> surface;
    /// The sum of depths times their weights, and of those weights.
    [[no_unique_address]] std::array<Shorts, Shadowed ? 2 : 0> middle;
    [[no_unique_address]] std::array<MeshPixels, LayerCount> meshes;
  };

  BlockPixels colours_of(size_t layer, uint32_t block) const {
    return &meshes_.layers[layer]->colours[size_t{block} * block_pixels];
  }

  void draw_run(std::span<const uint64_t> list) {
    uint64_t marked = 0;
    Batch batch;
    for (size_t first = 0; first < list.size() && open_ != 0; first += batch_size) {
      const size_t count = std::min<size_t>(batch_size, list.size() - first);
      batch.gather(canvas_.splats, list.subspan(first, count));
      for (size_t at = 0; at < count; at += 8) {
        batch.prepare(at, corner_, open_, canvas_.view.faintest);
      }
      uint64_t touched = 0;
      for (size_t index = 0; index < count; ++index) {
        const uint64_t mask = open_ & (static_cast<uint32_t>(batch.mask[0][index]) |
                                       static_cast<uint64_t>(batch.mask[1][index]) << 32);
        touched |= mask;
        blend(batch, index, mask, static_cast<int16_t>(first + index + 1));
      }
      marked |= touched;
      close_finished(touched, batch.depth[count - 1]);
    }
    if constexpr (Marked) {
      for (; marked != 0; marked &= marked - 1) {
        const int index = std::countr_zero(marked);
        surfaces_.take_marks(index, std::exchange(blocks_[index].surface[0], hn::Zero(shorts)),
                             reinterpret_cast<const int32_t*>(list.data()));
      }
    }
  }

  std::array<Shorts, LayerCount> depth_codes(int32_t depth) const {
    std::array<Shorts, LayerCount> codes{};
    for (size_t layer = 0; layer < LayerCount; ++layer) {
      codes[layer] = hn::Set(shorts, codes_[layer].code_of(depth));
    }
    return codes;
  }

  /// `light` after the meshes that are nearer than `depth` have taken their share.
  static HWY_INLINE Shorts past_meshes(Shorts light, const Block& block,
                                       const std::array<Shorts, LayerCount>& depth) {
    for (size_t layer = 0; layer < LayerCount; ++layer) {
      const MeshPixels& mesh = block.meshes[layer];
      light = hn::IfThenElse(depth[layer] > mesh.depth, times(light, mesh.through), light);
    }
    return light;
  }

  HWY_INLINE void blend(const Batch& batch, size_t splat, uint64_t mask, int16_t mark) {
    const auto depth = depth_codes(batch.depth[splat]);
    const Shorts surface = hn::Set(shorts, mark);
    const Shorts depth_code = hn::Set(
        shorts, std::clamp((batch.depth[splat] - first_depth) >> depth_shift, 0, int32_t{full}));
    // A splat that takes no shadow has no weight.
    const Shorts first_light = hn::Set(shorts, (batch.depth[splat] & 1) * (3 * full / 4));
    for (; mask != 0; mask &= mask - 1) {
      const auto index = static_cast<uint32_t>(std::countr_zero(mask));
      const Shorts x = hn::Load(shorts, coordinates.x[index % 8].data());
      const Shorts y = hn::Load(shorts, coordinates.y[index / 8].data());
      // The products may wrap round. The sums are right, since they are small in a touched block.
      const Shorts u = spread(batch.u_middle[splat]) + x * spread(batch.u_per_x[splat]) +
                       y * spread(batch.u_per_y[splat]);
      const Shorts v = spread(batch.v_middle[splat]) + y * spread(batch.v_per_y[splat]);
      const Shorts exponent = hn::BitCast(
          shorts, hn::SaturatedSub(hn::BitCast(unsigned_shorts, spread(batch.peak[splat])),
                                   hn::BitCast(unsigned_shorts, times(u, u) + times(v, v))));
      Shorts alpha = hn::ShiftLeft<3>(exponent) + hn::Set(shorts, fit_start);
      alpha = hn::SaturatedAdd(times(alpha, alpha), hn::Set(shorts, fit_lift));
      alpha = times(alpha, alpha);
      alpha = times(alpha, alpha);
      alpha = hn::Min(times(alpha, alpha), hn::Set(shorts, most_alpha));

      Block& block = blocks_[index];
      const Shorts taken =
          times(block.light, hn::IfThenZeroElse(exponent == hn::Zero(shorts), alpha));
      if constexpr (Marked) {
        block.surface[0] = hn::IfThenElse(
            hn::And(block.light > hn::Set(shorts, full / 2), taken != hn::Zero(shorts)), surface,
            block.surface[0]);
      }
      if constexpr (Shadowed) {
        const Shorts weight =
            hn::Max(hn::Min(block.light, first_light) -
                        hn::Max(block.light - taken, hn::Set(shorts, full / 4 + 1)),
                    hn::Zero(shorts));
        block.middle[0] = hn::SaturatedAdd(block.middle[0], times(weight + weight, depth_code));
        block.middle[1] += weight;
      }
      block.light -= taken;
      for (size_t layer = 0; layer < LayerCount; ++layer) {
        MeshPixels& mesh = block.meshes[layer];
        mesh.reached = hn::IfThenElse(depth[layer] > mesh.depth, mesh.reached, block.light);
      }
      const Shorts weight = past_meshes(taken, block, depth);
      for (size_t channel = 0; channel < 3; ++channel) {
        block.colour[channel] = hn::SaturatedAdd(
            block.colour[channel], times(weight, spread(batch.channels[channel][splat])));
      }
    }
  }

  void close_finished(uint64_t touched, int32_t depth_reached) {
    const auto depth = depth_codes(depth_reached);
    for (; touched != 0; touched &= touched - 1) {
      const int index = std::countr_zero(touched);
      const Shorts left = past_meshes(blocks_[index].light, blocks_[index], depth);
      open_ ^= uint64_t{hn::AllFalse(shorts, left > hn::Set(shorts, finished_below_))} << index;
    }
  }

  /// A scanned wall has pinholes, for which all the rooms behind it would be drawn.
  void close_dim(int32_t depth_reached) {
    const auto depth = depth_codes(depth_reached);
    for (uint64_t open = open_; open != 0; open &= open - 1) {
      const int index = std::countr_zero(open);
      const Shorts left = past_meshes(blocks_[index].light, blocks_[index], depth);
      open_ ^= uint64_t{hn::ReduceSum(ints, hn::WidenMulPairwiseAdd(ints, hn::ShiftRight<2>(left),
                                                                    hn::ShiftRight<2>(left))) <=
                        dim_light * dim_light}
               << index;
    }
  }

  void finish_block(uint32_t index) {
    if (canvas_.picture != nullptr) {
      write_block(index);
    }
    if constexpr (Marked) {
      surfaces_.write(index, blocks_[index].light);
    }
  }

  void darken(uint32_t index) {
    const auto taken = [&](uint32_t half) {
      const auto half_of = [&](Shorts both) {
        return to_floats(half == 0 ? hn::PromoteLowerTo(ints, both)
                                   : hn::PromoteUpperTo(ints, both));
      };
      const vec2 corner = vec2(corner_ + pixel_at(index * block_pixels + half * lanes)) + 0.5F;
      const Floats weight = half_of(blocks_[index].middle[1]);
      const Floats code =
          half_of(blocks_[index].middle[0]) * (16384.0F * (1 << depth_shift)) / at_least(weight, 1);
      const Floats depth =
          hn::BitCast(floats, hn::NearestInt(hn::Min(code, all(0x1p27F))) + every(first_depth));
      const Floats share = shadow_on(
          canvas_.shading, {to_floats(hn::Iota(ints, 0) & every(3)) + corner.x,
                            to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0))) + corner.y, depth});
      return hn::NearestInt(share * hn::Min(weight * 4, all(full)));
    };
    const Shorts share = hn::OrderedDemote2To(shorts, taken(0), taken(1));
    for (Shorts& channel : blocks_[index].colour) {
      channel -= times(channel, share);
    }
  }

  /// The sky is drawn only where some of it shows, and coarsely where little does.
  std::array<uint32_t, block_pixels> behind(glm::uvec2 corner, Shorts shows) const {
    std::array<uint32_t, block_pixels> pixels;
    pixels.fill(canvas_.background);
    if (canvas_.sky == nullptr || hn::AllFalse(shorts, shows > hn::Set(shorts, no_light))) {
      return pixels;
    }
    canvas_.sky->draw_group(corner, pixels.data());
    if (hn::AllFalse(shorts, shows > hn::Set(shorts, full / 16))) {
      std::copy_n(pixels.begin(), lanes, &pixels[lanes]);
    } else {
      canvas_.sky->draw_group(corner + glm::uvec2(0, 2), &pixels[lanes]);
    }
    return pixels;
  }

  void write_block(uint32_t index) {
    if constexpr (Shadowed) {
      darken(index);
    }
    Block& block = blocks_[index];
    const bool in_light = canvas_.shading.in_light != 0;
    const auto add = [&](Shorts weight, BlockPixels pixels) {
      for (int channel = 0; channel < 3; ++channel) {
        const Shorts shown = channel_of(pixels, channel);
        const Shorts colour = in_light ? each_share(shown, channel_of(pixels, 3), to_light)
                                       : hn::ShiftRight<2>(shown);
        block.colour[channel] = hn::SaturatedAdd(block.colour[channel], times(weight, colour));
      }
    };
    // The last layer is the nearest to the eye.
    Shorts through = hn::Set(shorts, full);
    for (size_t layer = LayerCount; layer-- > 0;) {
      add(times(block.meshes[layer].reached, through), colours_of(layer, index));
      through = times(through, block.meshes[layer].through);
    }
    const glm::uvec2 corner = corner_ + pixel_at(index * block_pixels);
    const Shorts left = times(block.light, through);
    if (canvas_.view.last_light > 0 &&
        hn::AllFalse(shorts, left > hn::Set(shorts, finished_below_))) {
      // What was left out is more likely to be of the pixel's own colour than of the sky's.
      for (Shorts& channel : block.colour) {
        channel = hn::SaturatedAdd(channel, times(channel, left));
      }
    } else {
      add(left, behind(corner, left).data());
    }
    std::array words{hn::Set(ints, 255 << 24), hn::Set(ints, 255 << 24)};
    for (int channel = 0; channel < 3; ++channel) {
      constexpr auto to_byte = static_cast<int16_t>(255 * 32768 / colour_scale);
      const Shorts shown = in_light ? hn::ShiftRight<2>(each_share(
                                          block.colour[channel], hn::Set(shorts, full), to_display))
                                    : block.colour[channel];
      const Shorts byte = hn::Min(times(shown, hn::Set(shorts, to_byte)), hn::Set(shorts, 255));
      words[0] |= hn::ShiftLeftSame(hn::PromoteLowerTo(ints, byte), 8 * channel);
      words[1] |= hn::ShiftLeftSame(hn::PromoteUpperTo(ints, byte), 8 * channel);
    }
    constexpr hn::Half<decltype(ints)> row;
    const size_t stride = canvas_.view.padded().x;
    auto* first = reinterpret_cast<int32_t*>(canvas_.picture + corner.y * stride + corner.x);
    for (size_t half = 0; half < 2; ++half) {
      hn::StoreU(hn::LowerHalf(row, words[half]), row, first + 2 * half * stride);
      hn::StoreU(hn::UpperHalf(row, words[half]), row, first + (2 * half + 1) * stride);
    }
  }

  const Canvas& canvas_;
  glm::uvec2 corner_;
  const MeshTile& meshes_;
  std::array<DepthCodes, LayerCount> codes_;
  int16_t finished_below_;
  std::conditional_t<Marked, SplatSurfaces, NoSurfaces> surfaces_;
  uint64_t open_ = 0;  ///< The blocks that can still change.
  std::array<Block, blocks> blocks_;
};

template <size_t LayerCount, bool Marked, bool Shadowed>
uint64_t start(const Canvas& canvas, glm::uvec2 corner, const MeshTile& meshes,
               std::span<const uint64_t> list, bool last, std::unique_ptr<OpenTile>& unfinished) {
  Tile<LayerCount, Marked, Shadowed> tile(canvas, corner, meshes);
  const uint64_t open = tile.draw(list, last);
  if (open != 0) {
    unfinished = std::make_unique<Tile<LayerCount, Marked, Shadowed>>(std::move(tile));
  }
  return open;
}

template <bool Marked, bool Shadowed>
constexpr std::array starts{start<0, Marked, Shadowed>, start<1, Marked, Shadowed>,
                            start<2, Marked, Shadowed>, start<3, Marked, Shadowed>};

}  // namespace

uint64_t blend_tile(const Canvas& canvas, glm::uvec2 corner, std::span<uint64_t> list, bool last,
                    std::unique_ptr<OpenTile>& unfinished) {
  hwy::VQSort(list.data(), list.size(), hwy::SortAscending());
  if (unfinished) {
    return unfinished->draw(list, last);
  }
  const MeshTile& meshes = canvas.meshes[canvas.tile_at(corner)];
  constexpr std::array kinds{starts<false, false>, starts<false, true>, starts<true, false>,
                             starts<true, true>};
  const size_t kind = last && list.empty() ? 0
                                           : 2 * size_t{!canvas.survey.depth.empty()} +
                                                 size_t{canvas.is_shadowed(corner)};
  return kinds[kind][meshes.count](canvas, corner, meshes, list, last, unfinished);
}

}  // namespace diorama::render::cpu
