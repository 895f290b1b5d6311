#include <algorithm>

#include "load/solids/ground.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

constexpr float usual_side = 16;  // metres
constexpr float most_squares_across = 128;
/// Shifts the grid off the whole metres along which walls and ledges tend to run.
constexpr float grid_shift = 0.137F;
/// Jolt drops smaller triangles, and a piece must keep at least one.
constexpr float least_doubled_area = 1e-4F;

using Polygon = std::vector<vec3>;

/// The part of a convex polygon on one side of the plane where coordinate `axis` is `at`.
Polygon clipped(const Polygon& polygon, int axis, float at, bool keep_above) {
  Polygon kept;
  for (size_t corner = 0; corner < polygon.size(); ++corner) {
    vec3 a = polygon[corner];
    vec3 b = polygon[(corner + 1) % polygon.size()];
    if ((a[axis] >= at) == keep_above) {
      kept.push_back(a);
    }
    if ((a[axis] >= at) != (b[axis] >= at)) {
      // Always from the same end, so that the triangles on both sides of an edge agree.
      if (a[axis] > b[axis]) {
        std::swap(a, b);
      }
      kept.push_back(glm::mix(a, b, (at - a[axis]) / (b[axis] - a[axis])));
      kept.back()[axis] = at;
    }
  }
  return kept;
}

struct Square {
  TriangleMesh mesh;
  float largest = 0;

  void add(const Polygon& polygon) {
    for (size_t corner = 2; corner < polygon.size(); ++corner) {
      largest = std::max(largest, glm::length(glm::cross(polygon[corner - 1] - polygon[0],
                                                         polygon[corner] - polygon[0])));
      for (const size_t which : {size_t{0}, corner - 1, corner}) {
        mesh.indices.push_back(mesh.positions.size());
        mesh.positions.push_back(polygon[which]);
      }
    }
  }
};

}  // namespace

std::vector<GroundPiece> cut_ground(const TriangleMesh& mesh) {
  const Bounds all = Bounds::of(mesh.positions);
  const float side =
      std::max(usual_side, std::max(all.size().x, all.size().z) / most_squares_across);
  const auto square_of = [&](vec3 point) {
    return glm::ivec2(glm::floor((scene::ground_of(point) - grid_shift) / side));
  };
  const auto line = [&](int number) { return number * side + grid_shift; };

  std::map<std::pair<int, int>, Square> squares;
  for (size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
    const Polygon triangle{mesh.positions[mesh.indices[at]], mesh.positions[mesh.indices[at + 1]],
                           mesh.positions[mesh.indices[at + 2]]};
    const glm::ivec2 first = square_of(glm::min(triangle[0], glm::min(triangle[1], triangle[2])));
    const glm::ivec2 last = square_of(glm::max(triangle[0], glm::max(triangle[1], triangle[2])));
    if (first == last) {
      squares[{first.x, first.y}].add(triangle);
      continue;
    }
    for (int column = first.x; column <= last.x; ++column) {
      const Polygon strip =
          clipped(clipped(triangle, 0, line(column), true), 0, line(column + 1), false);
      for (int row = first.y; row <= last.y; ++row) {
        squares[{column, row}].add(
            clipped(clipped(strip, 2, line(row), true), 2, line(row + 1), false));
      }
    }
  }
  std::vector<GroundPiece> pieces;
  for (auto& [place, square] : squares) {
    if (square.largest > least_doubled_area) {
      pieces.push_back({.min = {line(place.first), line(place.second)},
                        .max = {line(place.first + 1), line(place.second + 1)},
                        .cut = std::make_shared<TriangleMesh>(std::move(square.mesh))});
    }
  }
  return pieces;
}

}  // namespace diorama::load
