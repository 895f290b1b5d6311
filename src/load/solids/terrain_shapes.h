#pragma once

#include "load/solids/bodies.h"

namespace diorama::load {

/// A terrain is solid in squares of this many cells, so that changing it remakes little.
inline constexpr int terrain_square = 256;

inline int squares_across(const assets::Relief& relief) {
  return divide_up(relief.side, terrain_square);
}

/// One of those squares, counted row by row, in its thing's frame. Nothing if it has no area.
Result<physics::Shape> terrain_square_shape(const assets::Relief& relief, const mat4& frame,
                                            int square);
Result<physics::Shape> joined_squares(std::span<const physics::Shape> squares);

Result<Solid> terrain_solid(Fetcher& fetcher, const Thing& thing);

}  // namespace diorama::load
