#pragma once

#include <memory>

#include "render/view.h"

namespace diorama::render::cpu {

// A tile is 8 x 8 blocks of 4 x 4 pixels, and its pixels are stored block by block. Half a block, 4
// x 2 pixels, is a group.

inline constexpr uint32_t block_side = 4;
inline constexpr uint32_t tile_pixels = tile_side * tile_side;

/// Where a pixel that is stored at `index` lies in its tile.
constexpr glm::uvec2 pixel_at(uint32_t index) {
  return {index / 16 % 8 * block_side + index % 4, index / 128 * block_side + index / 4 % 4};
}

/// One layer of meshes in a tile.
struct alignas(32) MeshLayer {
  std::array<uint32_t, tile_pixels> colours;  ///< RGBA8 display values, times their coverage.
  std::array<float, tile_pixels> depths;      ///< Metres ahead; 0 where there is nothing.
};

/// The farthest first: the opaque meshes, all translucent ones but the nearest at each pixel, and
/// those. A layer with nothing in the tile is left out.
struct MeshTile {
  std::array<std::unique_ptr<MeshLayer>, mesh_layers> layers;
  size_t count = 0;
};

/// Where each pixel's depth and thing go, row by row. Either may be empty, if it is not wanted.
struct Survey {
  std::span<float> depth;
  std::span<Index> things;  ///< Only with the depth.
};

}  // namespace diorama::render::cpu
