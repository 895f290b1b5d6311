#include <algorithm>
#include <cmath>

#include "scene/rules.h"

namespace diorama {

Triangles heights_to_mesh(std::span<const float> heights, const HeightGrid& grid) {
  const auto solid = [&](size_t at) { return at < heights.size() && std::isfinite(heights[at]); };
  Triangles mesh;
  const auto add = [&](std::array<size_t, 3> corners) {
    if (std::ranges::all_of(corners, solid)) {
      mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    }
  };
  for (size_t row = 0; row < grid.rows; ++row) {
    for (size_t column = 0; column < grid.columns; ++column) {
      const size_t at = row * grid.columns + column;
      const vec3 offset(column * grid.cell, solid(at) ? heights[at] : 0, row * grid.cell);
      mesh.positions.push_back(to_public(to_glm(grid.origin) + offset));
      if (row + 1 < grid.rows && column + 1 < grid.columns) {
        add({at, at + grid.columns, at + grid.columns + 1});
        add({at, at + grid.columns + 1, at + 1});
      }
    }
  }
  return mesh;
}

}  // namespace diorama
