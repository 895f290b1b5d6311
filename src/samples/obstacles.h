#pragma once

#include <span>

#include "core/math.h"

namespace diorama::samples {

/// Triangles in a tree of boxes, for shadow rays. These stop at the first triangle that they meet,
/// where a `physics::Shape` looks for the nearest. Any thread may ask it.
class Obstacles {
 public:
  explicit Obstacles(const TriangleMesh& mesh);

  /// Whether a triangle, from either side, lies between `from` and `from + ray`.
  [[nodiscard]] bool block(vec3 from, vec3 ray) const;

 private:
  struct Triangle {
    vec3 corner;
    vec3 first_side;
    vec3 second_side;

    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] bool blocks(vec3 from, vec3 ray) const;
  };
  /// Nodes are in depth-first order, so a ray goes on to the next or skips to `after`.
  struct Node {
    Bounds bounds;
    uint32_t after = 0;
    std::span<const Triangle> triangles;  ///< Empty unless it is a leaf.
  };

  static size_t split(std::span<Triangle> triangles);

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace diorama::samples
