#pragma once

#include <functional>
#include <vector>

#include "core/math.h"

namespace diorama::samples {

/// A surface over the unit square. Meshes, splats and collision are all sampled from these.
/// The first coordinate runs along the grain; its direction crossed with the second's points out.
struct Patch {
  std::function<vec3(vec2)> at;
  glm::ivec2 facets{1};  ///< How many flat pieces each way are enough to show its form.

  [[nodiscard]] vec3 normal_at(vec2 where) const;
  /// Its length and breadth, metres.
  [[nodiscard]] vec2 size() const;
};

using Shape = std::vector<Patch>;

Shape sheet(vec3 corner, vec3 along, vec3 across);
/// Between two opposite corners. The grain runs the long way of each face.
Shape box(vec3 corner, vec3 opposite);
/// A squared timber. `section` is its width, which is level, and its depth.
Shape beam(vec3 from, vec3 to, vec2 section);
Shape rod(vec3 from, vec3 to, float radius);
/// An ellipsoid at `squareness` 2, and ever more like a rounded box above that.
Shape blob(vec3 centre, vec3 radii, float squareness = 2);
/// A ring round the y axis. `section` is its half thickness outwards and along y.
Shape ring(float radius, float height, vec2 section);
/// Turned about y from (radius, height) points, bottom first, with the corners rounded off.
Shape turned(std::vector<vec2> profile);
/// As `turned`, with the corners kept.
Shape turned_sharp(const std::vector<vec2>& profile);
/// Along (x, y, z, radius) points, with the corners rounded off. A radius of 0 closes an end.
Shape tube(std::vector<vec4> path);

Shape placed(Shape shape, const Pose& pose, vec3 scale = vec3(1));
/// What lies between two points of each patch's square.
Shape portion(Shape shape, vec2 from, vec2 to);

/// A turn that takes +z to `direction` and keeps +x level.
quat aimed(vec3 direction);
quat turn_about(vec3 axis, float degrees);

/// The corners of a grid of cells over the unit square, row by row.
std::vector<vec2> grid_points(glm::ivec2 cells);
/// Adds that grid's triangles, whose first point has the index `first`.
void add_grid_triangles(std::vector<uint32_t>& indices, uint32_t first, glm::ivec2 cells);
void add_facets(TriangleMesh& mesh, const Shape& shape);

}  // namespace diorama::samples
