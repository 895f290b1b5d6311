#pragma once

#include "render/cpu/tile.h"
#include "render/lighting.h"
#include "render/visible_splats.h"

namespace diorama::render::cpu {

/// A splat on screen. At an offset (dx, dy) from its centre, with u = across * (dx - shear * dy)
/// and v = down * dy, its alpha is 2^(peak - u² - v²) / 255. Unlike the usual conic, this form
/// has no large terms that cancel, so it survives 16-bit arithmetic.
struct Projected {
  float x;
  float y;
  float across;
  float shear;
  float down;
  float peak;
  /// The bits of a positive float, which sort as it does. The lowest says whether it takes shadows.
  uint32_t depth;
  uint32_t colour;  ///< 11 bits of red, 11 of green and 10 of blue from the low end, each 0 to 4.
};

/// The first and last column and row of the blocks of pixels that a splat's box touches.
struct BlockSpan {
  uint16_t left;
  uint16_t top;
  uint16_t right;
  uint16_t bottom;
};

/// Writes the chunk's splats that show, in order, and returns how many they are.
/// The outputs have room for the whole chunk. `slopes` may be null: each is how far a splat's depth
/// rises from one pixel to the next, across and down.
uint32_t project_chunk(const VisibleChunk& chunk, const ObjectView& object, const View& view,
                       const Shading& shading, Projected* splats, BlockSpan* spans, vec2* slopes);

}  // namespace diorama::render::cpu
