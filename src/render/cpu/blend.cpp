#include "render/cpu/blend.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/cpu/batch.h"

// A tile is 8 x 8 blocks of 4 x 4 pixels. A block is one vector of 16-bit lanes, and the blocks
// that a splat touches are one 64-bit mask, so a splat costs one loop however it lies.
namespace diorama::render::cpu {
namespace {

constexpr uint32_t block_pixels = 16;
constexpr uint32_t blocks = 64;

constexpr hn::FixedTag<int16_t, block_pixels> shorts;
constexpr hn::FixedTag<uint16_t, block_pixels> unsigned_shorts;

using Shorts = hn::Vec<decltype(shorts)>;

/// Shares of light are out of this; colours are out of a quarter of it, to leave room above white.
constexpr int16_t full = 32767;
constexpr float colour_scale = 8192;
/// A block is finished when less light than this is left in each pixel: under half a grey level.
constexpr int16_t no_light = 60;
/// Between slabs, so is one whose light has a root mean square under this: 0.8%, or 42 dB at worst.
constexpr int32_t dim_light = 260;
constexpr int16_t most_alpha = 32440;  // 0.99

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
constexpr Coordinates coordinates;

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

/// A splat's depth is followed no farther than this many times nearer or farther than its middle.
constexpr float most_depth_change = 1.25F;
static_assert(sizeof(Projected) == 8 * sizeof(float));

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
                            : full / 2) {
    for (size_t layer = 0; layer < LayerCount; ++layer) {
      codes_[layer] = DepthCodes(*meshes.layers[layer]);
    }
    surface_depths_.fill(0);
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
        take_marks(std::countr_zero(marked), reinterpret_cast<const int32_t*>(list.data()));
      }
    }
  }

  /// `entries` are the run's: a slot and a depth for each.
  void take_marks(size_t index, const int32_t* entries) {
    const Shorts marks = std::exchange(blocks_[index].surface[0], hn::Zero(shorts));
    for (size_t half = 0; half < 2 && !hn::AllTrue(shorts, marks == hn::Zero(shorts)); ++half) {
      const Ints mark =
          half == 0 ? hn::PromoteLowerTo(ints, marks) : hn::PromoteUpperTo(ints, marks);
      const Ints place = hn::ShiftLeft<1>(hn::Max(mark - every(1), every(0)));
      const auto take = [&](const int32_t* from, int32_t* to) {
        hn::StoreU(
            hn::IfThenElse(mark == every(0), load_eight(to), hn::GatherIndex(ints, from, place)),
            ints, to);
      };
      take(entries + 1, &surface_depths_[index * block_pixels + half * lanes]);
      take(entries, &surface_slots_[index * block_pixels + half * lanes]);
    }
  }

  /// Moves each pixel's depth from the middle of its splat to where the splat lies at that pixel.
  void follow_slopes(uint32_t index) {
    for (uint32_t first = index * block_pixels; first < (index + 1) * block_pixels;
         first += lanes) {
      const Ints bits = load_eight(&surface_depths_[first]);
      const auto none = bits == every(0);
      if (hn::AllTrue(ints, none)) {
        continue;
      }
      const Ints slot = hn::IfThenZeroElse(none, load_eight(&surface_slots_[first]));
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
      hn::StoreU(hn::IfThenZeroElse(none, hn::BitCast(ints, moved)), ints, &surface_depths_[first]);
    }
  }

  void survey_block(uint32_t index) {
    const Survey& survey = canvas_.survey;
    const uint64_t covered =
        hn::BitsFromMask(shorts, blocks_[index].light <= hn::Set(shorts, full / 2));
    for (uint64_t bits = covered; bits != 0; bits &= bits - 1) {
      const uint32_t own = index * block_pixels + std::countr_zero(bits);
      const glm::uvec2 pixel = corner_ + pixel_at(own);
      const size_t place = size_t{pixel.y} * canvas_.view.width + pixel.x;
      const auto depth = std::bit_cast<float>(surface_depths_[own]);
      if (pixel.x < canvas_.view.width && pixel.y < canvas_.view.height &&
          (survey.depth[place] == 0 || depth < survey.depth[place])) {
        survey.depth[place] = depth;
        if (!survey.things.empty()) {
          survey.things[place] = canvas_.visible.thing_at(surface_slots_[own]);
        }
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
      follow_slopes(index);
      survey_block(index);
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
  std::array<int32_t, Marked ? tile_pixels : 0> surface_depths_;
  std::array<int32_t, Marked ? tile_pixels : 0> surface_slots_;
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
