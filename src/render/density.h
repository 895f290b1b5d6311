#pragma once

#include <map>
#include <mutex>

#include "assets/splats/splat_cloud.h"

namespace diorama::render {

/// How much of a cloud there is in each cell of a grid, worked out a brick of cells at a time as
/// rays come to it. Any thread may use it, while the cloud lives. All is in the cloud's frame.
class Density {
 public:
  Density(const assets::SplatCloud& cloud, float cell) : cloud_(cloud), cell_(cell) {}

  /// How far along a ray it has passed through the first surface; `length` if it meets none.
  [[nodiscard]] float past_first_surface(vec3 from, vec3 direction, float length) const;

 private:
  /// Each cell's optical thickness, in sixteenths. Empty if no splat is near.
  using Brick = std::vector<uint8_t>;

  [[nodiscard]] Brick make_brick(glm::ivec3 brick) const;

  const assets::SplatCloud& cloud_;
  float cell_;
  mutable std::mutex mutex_;
  mutable std::map<std::array<int, 3>, Brick> bricks_;
};

}  // namespace diorama::render
