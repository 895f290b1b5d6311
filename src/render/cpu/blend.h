#pragma once

#include "render/cpu/project.h"
#include "render/cpu/sky.h"

namespace diorama::render::cpu {

/// What every tile of a frame shares.
struct Canvas {
  const View& view;
  const Shading& shading;
  const VisibleSplats& visible;
  std::span<const MeshTile> meshes;  ///< For each tile.
  const Sky* sky;
  uint32_t background;                ///< In place of a sky that is null.
  uint32_t* picture;                  ///< One padded plane; null if no colour is wanted.
  Survey survey;                      ///< It holds what the meshes gave.
  std::span<const uint8_t> shadowed;  ///< For each tile: whether a shadow may fall on its splats.
  const Projected* splats = nullptr;
  const vec2* slopes = nullptr;  ///< Of their depths, if depths are wanted.

  [[nodiscard]] size_t tile_at(glm::uvec2 pixel) const {
    return size_t{pixel.y / tile_side} * (view.padded().x / tile_side) + pixel.x / tile_side;
  }
  [[nodiscard]] bool is_shadowed(glm::uvec2 pixel) const {
    return !shadowed.empty() && shadowed[tile_at(pixel)] != 0;
  }
};

/// A tile that has had some of its splats.
class OpenTile {
 public:
  virtual ~OpenTile() = default;
  /// As `blend_tile`.
  virtual uint64_t draw(std::span<const uint64_t> list, bool last) = 0;
};

/// Draws more of the tile whose first pixel is `corner`. Each entry of `list` is a splat's depth
/// above its slot; the list is sorted here. Returns a bit for each block that can still change.
/// With none, as after the `last` list, the pixels are written; until then they are in
/// `unfinished`.
uint64_t blend_tile(const Canvas& canvas, glm::uvec2 corner, std::span<uint64_t> list, bool last,
                    std::unique_ptr<OpenTile>& unfinished);

}  // namespace diorama::render::cpu
