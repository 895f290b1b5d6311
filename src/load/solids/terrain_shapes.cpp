#include "load/solids/terrain_shapes.h"

namespace diorama::load {

Result<physics::Shape> terrain_square_shape(const assets::Relief& relief, const mat4& frame,
                                            int square) {
  const glm::ivec2 first =
      glm::ivec2(square % squares_across(relief), square / squares_across(relief)) * terrain_square;
  const glm::ivec2 size = glm::min(relief.side - first, terrain_square) + 1;
  const vec3 scale(frame[0][0], frame[1][1], frame[2][2]);
  const bool upright =
      mat3(frame) == mat3(Pose().matrix(scale)) && scale.x > 1e-4F && scale.z > 1e-4F;

  std::vector<float> heights;
  TriangleMesh mesh;
  for (int at = 0; at < size.x * size.y; ++at) {
    const glm::ivec2 cell(at % size.x, at / size.x);
    const vec3 corner = transform_point(frame, relief.corner(first.x + cell.x, first.y + cell.y));
    heights.push_back(corner.y);
    if (!upright) {
      mesh.positions.push_back(corner);
    }
    if (!upright && cell.x + 1 < size.x && cell.y + 1 < size.y) {
      mesh.indices.append_range(
          std::array{at, at + size.x, at + size.x + 1, at, at + size.x + 1, at + 1});
    }
  }
  const vec3 origin = transform_point(frame, relief.corner(first.x, first.y)) * vec3(1, 0, 1);
  const HeightGrid grid{static_cast<size_t>(size.x), static_cast<size_t>(size.y), scale.x,
                        to_public(origin)};
  return upright ? physics::heights_shape(heights, grid, scale.z)
                 : physics::mesh_shape_if_any(mesh);
}

Result<physics::Shape> joined_squares(std::span<const physics::Shape> squares) {
  std::vector<physics::PlacedShape> placed;
  for (const physics::Shape& square : squares) {
    if (square) {
      placed.push_back({square});
    }
  }
  return placed.empty() ? physics::Shape() : physics::compound_shape(placed);
}

}  // namespace diorama::load
