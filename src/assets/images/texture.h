#pragma once

#include <diorama/picture.h>

#include <vector>

namespace diorama::assets {

/// A picture with its mip-maps, the largest first.
struct Texture {
  std::vector<Picture> levels;
  bool srgb = true;  ///< False for data such as normals and roughness.

  [[nodiscard]] size_t bytes() const;
};

/// Halves the picture until no side is above `largest_side`, then on down to one pixel.
Texture make_texture(Picture picture, bool srgb, uint32_t largest_side);

}  // namespace diorama::assets
