#include "load/solids/terrain_shapes.h"

#include "scene/rules.h"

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

Result<Solid> terrain_solid(Fetcher& fetcher, const Thing& thing) {
  const Index asset = fetcher.description->terrains[thing.terrain].relief;
  const auto relief = view_as<assets::Relief>(DIORAMA_TRY(fetcher.fetch(asset)));
  const mat4 frame = scene::frame_of(thing);
  Solid solid{Bounds{{0, 0, -relief->side}, {relief->side, 1, 0}}.transformed(frame)};
  if (!within_reach(solid.extent.min) || !within_reach(solid.extent.max)) {
    return fetcher.about<Solid>(
        asset, fail("makes \"{}\" more than a million metres across, at its scale", thing.id));
  }
  if (thing.body.kind != Body::Kind::none) {
    std::vector<Result<physics::Shape>> squares(static_cast<size_t>(squares_across(*relief)) *
                                                squares_across(*relief));
    fetcher.cache.workers.for_each(squares.size(), [&](size_t square) {
      squares[square] = terrain_square_shape(*relief, frame, static_cast<int>(square));
    });
    for (const Result<physics::Shape>& square : squares) {
      solid.parts.push_back(DIORAMA_TRY(fetcher.about(asset, square)));
    }
    solid.shape = DIORAMA_TRY(fetcher.about(asset, joined_squares(solid.parts)));
  }
  return solid;
}

}  // namespace diorama::load
