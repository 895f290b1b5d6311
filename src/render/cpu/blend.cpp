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

/// The pixels of one block, in a padded plane.
struct BlockOfPlane {
  static std::array<int32_t, block_pixels> read(const uint32_t* first, size_t stride) {
    std::array<int32_t, block_pixels> pixels{};
    for (size_t row = 0; row < block_side; ++row) {
      std::memcpy(&pixels[row * block_side], first + row * stride, block_side * sizeof(uint32_t));
    }
    return pixels;
  }

  static void write(const std::array<int32_t, block_pixels>& pixels, uint32_t* first,
                    size_t stride) {
    for (size_t row = 0; row < block_side; ++row) {
      std::memcpy(first + row * stride, &pixels[row * block_side], block_side * sizeof(uint32_t));
    }
  }
};

/// One channel of sixteen RGBA8 pixels, out of `full`.
HWY_INLINE Shorts channel_of(const std::array<int32_t, block_pixels>& pixels, int channel) {
  const auto half = [&](size_t at) {
    const Ints byte =
        hn::ShiftRightSame(hn::LoadU(ints, &pixels[at]), 8 * channel) & hn::Set(ints, 255);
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

/// A layer of meshes within one tile. Its depths are squeezed to 15 bits over the tile's range.
struct MeshLayer {
  const uint32_t* colours = nullptr;
  const int32_t* depths = nullptr;
  int32_t nearest = std::numeric_limits<int32_t>::max();
  int shift = 0;

  /// False if the layer covers nothing of the tile.
  bool measure(size_t stride) {
    int32_t farthest = 0;
    for (size_t row = 0; row < tile_side; ++row) {
      for (const int32_t depth : std::span(depths + row * stride, tile_side)) {
        nearest = std::min(nearest, depth == 0 ? std::numeric_limits<int32_t>::max() : depth);
        farthest = std::max(farthest, depth);
      }
    }
    shift = std::max(0, std::bit_width(static_cast<uint32_t>(farthest - nearest)) - 14);
    return farthest != 0;
  }

  int16_t code_of(int32_t depth) const {
    return static_cast<int16_t>(std::clamp(((depth - nearest) >> shift) + 1, 0, int32_t{full}));
  }
};

/// A depth in 15 bits, over sixteen doublings from the nearest that is drawn. 0 is none.
constexpr int32_t first_depth = std::bit_cast<int32_t>(splat_near / 1.01F);
constexpr int depth_shift = 12;

template <size_t LayerCount, bool Shadowed>
class Tile final : public OpenTile {
 public:
  Tile(const Canvas& canvas, glm::uvec2 corner, const std::array<MeshLayer, Layers::count>& layers)
      : canvas_(canvas), corner_(corner), stride_(canvas.view.padded().x), layers_(layers) {
    for (uint32_t index = 0; index < blocks; ++index) {
      Block& block = blocks_[index];
      block.light = hn::Set(shorts, full);
      block.colour.fill(hn::Zero(shorts));
      block.surface.fill(hn::Zero(shorts));
      for (size_t layer = 0; layer < LayerCount; ++layer) {
        const auto* depths = reinterpret_cast<const uint32_t*>(layers[layer].depths);
        std::array<int16_t, block_pixels> codes{};
        std::ranges::transform(BlockOfPlane::read(depths + offset_of(index), stride_),
                               codes.begin(),
                               [&](int32_t depth) { return layers[layer].code_of(depth); });
        const auto colours = BlockOfPlane::read(layers[layer].colours + offset_of(index), stride_);
        block.meshes[layer] = {hn::LoadU(shorts, codes.data()),
                               block.light - channel_of(colours, 3), block.light};
      }
      const glm::uvec2 first = corner + glm::uvec2(index % 8, index / 8) * block_side;
      open_ |= uint64_t{first.x < canvas.view.width && first.y < canvas.view.height} << index;
    }
  }

  uint64_t draw(std::span<const uint64_t> list, bool last) override {
    Batch batch;
    for (size_t first = 0; first < list.size() && open_ != 0; first += batch_size) {
      const size_t count = std::min<size_t>(batch_size, list.size() - first);
      batch.gather(canvas_.splats, list.subspan(first, count));
      for (size_t at = 0; at < count; at += 8) {
        batch.prepare(at, corner_, open_);
      }
      uint64_t touched = 0;
      for (size_t index = 0; index < count; ++index) {
        const uint64_t mask = open_ & (static_cast<uint32_t>(batch.mask[0][index]) |
                                       static_cast<uint64_t>(batch.mask[1][index]) << 32);
        touched |= mask;
        blend(batch, index, mask);
      }
      close_finished(touched, batch.depth[count - 1]);
    }
    if (!last && open_ != 0) {
      close_dim(static_cast<int32_t>(list.back() >> 32));
    }
    open_ = last ? 0 : open_;
    for (uint32_t index = 0; index < blocks && open_ == 0; ++index) {
      write_block(index);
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
    /// The depth of the splat with which a pixel came to be half covered, if that takes shadows.
    [[no_unique_address]] std::array<Shorts, Shadowed ? 1 : 0> surface;
    [[no_unique_address]] std::array<MeshPixels, LayerCount> meshes;
  };

  size_t offset_of(uint32_t block) const { return (block / 8 * stride_ + block % 8) * block_side; }

  std::array<Shorts, LayerCount> depth_codes(int32_t depth) const {
    std::array<Shorts, LayerCount> codes{};
    for (size_t layer = 0; layer < LayerCount; ++layer) {
      codes[layer] = hn::Set(shorts, layers_[layer].code_of(depth));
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

  HWY_INLINE void blend(const Batch& batch, size_t splat, uint64_t mask) {
    const auto depth = depth_codes(batch.depth[splat]);
    const Shorts surface = hn::Set(
        shorts, (batch.depth[splat] & 1) *
                    std::min((batch.depth[splat] - first_depth) >> depth_shift, int32_t{full}));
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
      if constexpr (Shadowed) {
        block.surface[0] = hn::IfThenElse(
            hn::And(block.light > hn::Set(shorts, full / 2), taken != hn::Zero(shorts)), surface,
            block.surface[0]);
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
      open_ ^= uint64_t{hn::AllFalse(shorts, left > hn::Set(shorts, no_light))} << index;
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

  void darken(uint32_t index) {
    Block& block = blocks_[index];
    const auto taken = [&](auto half_of) {
      const auto from_middle = [&](const auto& table, uint32_t corner) {
        return hn::ConvertTo(floats, half_of(hn::Load(shorts, table.data()))) + all(corner + 16.5F);
      };
      const Floats depth =
          hn::BitCast(floats, hn::ShiftLeft<depth_shift>(half_of(block.surface[0])) +
                                  hn::Set(ints, first_depth));
      return hn::NearestInt(
          all(full) *
          shadow_on(canvas_.shading, {from_middle(coordinates.x[index % 8], corner_.x),
                                      from_middle(coordinates.y[index / 8], corner_.y), depth}));
    };
    const Shorts share = hn::IfThenZeroElse(
        block.surface[0] == hn::Zero(shorts),
        hn::OrderedDemote2To(shorts,
                             taken([](Shorts all) { return hn::PromoteLowerTo(ints, all); }),
                             taken([](Shorts all) { return hn::PromoteUpperTo(ints, all); })));
    for (Shorts& channel : block.colour) {
      channel -= times(channel, share);
    }
  }

  void write_block(uint32_t index) {
    if constexpr (Shadowed) {
      darken(index);
    }
    Block& block = blocks_[index];
    const bool in_light = canvas_.shading.in_light != 0;
    const auto add = [&](Shorts weight, const std::array<int32_t, block_pixels>& pixels) {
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
      add(times(block.meshes[layer].reached, through),
          BlockOfPlane::read(layers_[layer].colours + offset_of(index), stride_));
      through = times(through, block.meshes[layer].through);
    }
    const size_t at = corner_.y * stride_ + corner_.x + offset_of(index);
    std::array<int32_t, block_pixels> pixels{};
    pixels.fill(static_cast<int32_t>(canvas_.layers.background));
    add(times(block.light, through),
        canvas_.layers.has_sky ? BlockOfPlane::read(canvas_.planes + at, stride_) : pixels);

    std::array packed{hn::Set(ints, 255 << 24), hn::Set(ints, 255 << 24)};
    for (int channel = 0; channel < 3; ++channel) {
      constexpr auto to_byte = static_cast<int16_t>(255 * 32768 / colour_scale);
      const Shorts shown = in_light ? hn::ShiftRight<2>(each_share(
                                          block.colour[channel], hn::Set(shorts, full), to_display))
                                    : block.colour[channel];
      const Shorts byte = hn::Min(times(shown, hn::Set(shorts, to_byte)), hn::Set(shorts, 255));
      packed[0] |= hn::ShiftLeftSame(hn::PromoteLowerTo(ints, byte), 8 * channel);
      packed[1] |= hn::ShiftLeftSame(hn::PromoteUpperTo(ints, byte), 8 * channel);
    }
    hn::StoreU(packed[0], ints, pixels.data());
    hn::StoreU(packed[1], ints, &pixels[8]);
    BlockOfPlane::write(pixels, canvas_.picture + at, stride_);
  }

  const Canvas& canvas_;
  glm::uvec2 corner_;
  size_t stride_;
  std::array<MeshLayer, Layers::count> layers_;
  uint64_t open_ = 0;  ///< The blocks that can still change.
  std::array<Block, blocks> blocks_;
};

template <size_t LayerCount, bool Shadowed>
uint64_t start(const Canvas& canvas, glm::uvec2 corner,
               const std::array<MeshLayer, Layers::count>& layers, std::span<const uint64_t> list,
               bool last, std::unique_ptr<OpenTile>& unfinished) {
  Tile<LayerCount, Shadowed> tile(canvas, corner, layers);
  const uint64_t open = tile.draw(list, last);
  if (open != 0) {
    unfinished = std::make_unique<Tile<LayerCount, Shadowed>>(std::move(tile));
  }
  return open;
}

}  // namespace

uint64_t blend_tile(const Canvas& canvas, glm::uvec2 corner, std::span<uint64_t> list, bool last,
                    std::unique_ptr<OpenTile>& unfinished) {
  hwy::VQSort(list.data(), list.size(), hwy::SortAscending());
  if (unfinished) {
    return unfinished->draw(list, last);
  }
  const size_t stride = canvas.view.padded().x;
  std::array<MeshLayer, Layers::count> layers;
  size_t count = 0;
  for (size_t layer = 0; layer < Layers::count; ++layer) {
    if (canvas.layers.drawn[layer].holds(corner)) {
      const uint32_t* first = canvas.planes + corner.y * stride + corner.x;
      const size_t plane = canvas.view.plane_size();
      layers[count] = {
          first + plane * Layers::colour_plane(layer),
          reinterpret_cast<const int32_t*>(first + plane * Layers::depth_plane(layer))};
      count += size_t{layers[count].measure(stride)};
    }
  }
  constexpr std::array plain{start<0, false>, start<1, false>, start<2, false>, start<3, false>};
  constexpr std::array shadowed{start<0, true>, start<1, true>, start<2, true>, start<3, true>};
  return (canvas.shading.shade > 0 ? shadowed : plain)[count](canvas, corner, layers, list, last,
                                                              unfinished);
}

}  // namespace diorama::render::cpu
