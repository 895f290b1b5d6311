#pragma once

#include "render/cpu/project.h"

namespace diorama::render::cpu {

/// What every tile of a frame shares.
struct Canvas {
  const View& view;
  const Layers& layers;
  const uint32_t* planes;  ///< The layers' pixels.
  const Projected* splats;
  uint32_t* picture;  ///< One padded plane.
};

/// Draws the tile whose first pixel is `corner`. Each entry of `list` is a splat's depth above its
/// slot; the list is sorted here.
void blend_tile(const Canvas& canvas, glm::uvec2 corner, std::span<uint64_t> list);

}  // namespace diorama::render::cpu
