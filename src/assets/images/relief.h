#pragma once

#include <vector>

#include "assets/images/image.h"
#include "core/math.h"

namespace diorama::assets {

/// A terrain's heights, from 0 to 1, laid out as `Terrain` says.
struct Relief {
  int side = 0;
  std::vector<float> pixels;

  /// At the corner `x` cells along x and `z` cells from the edge at -`side`. Past the edges,
  /// theirs.
  [[nodiscard]] float at(int x, int z) const {
    const size_t row = (std::clamp(z, 0, side) + side - 1) % side;
    return pixels[row * side + std::clamp(x, 0, side) % side];
  }
  [[nodiscard]] vec3 corner(int x, int z) const {
    return {std::min(x, side), at(x, z), std::min(z, side) - side};
  }
  /// Bilinear, at a point of the terrain's own frame.
  [[nodiscard]] float height(vec2 point) const;
  [[nodiscard]] size_t bytes() const { return pixels.size() * sizeof(float); }
};

/// From an image of eight or sixteen bits. Each height is the pixel's largest colour.
Result<Relief> decode_relief(ByteView file);

/// Little-endian floats, row by row. A sample that is not finite is a hole and comes back as NaN.
Result<std::vector<float>> decode_heights(ByteView file, size_t columns, size_t rows);

}  // namespace diorama::assets
