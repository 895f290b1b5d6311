#pragma once

#include "render/frame_uniform.h"

namespace diorama::render::cpu {

/// Draws the sky of a frame, only where it is asked for. layers.wgsl has the same maths.
struct Sky {
  /// Writes the RGBA8 display values of the 4 x 2 pixels from `corner`.
  void draw_group(glm::uvec2 corner, uint32_t* pixels) const;

  const FrameUniform& frame;
  std::array<const assets::Texture*, 2> panoramas;
};

}  // namespace diorama::render::cpu
