#pragma once

#include <diorama/level.h>

#include <functional>
#include <map>
#include <memory>

#include "core/bytes.h"
#include "core/error.h"
#include "core/math.h"

namespace diorama::nav {

/// Tells apart what a tile can be built from. The hash may count the addresses of shapes, which
/// `held` keeps from being used again.
struct Fingerprint {
  uint64_t hash = 0;
  std::shared_ptr<const void> held;
};

/// What is solid. Any thread may call it.
struct Geometry {
  /// The corners of the triangles that reach into a box, three by three, wound either way.
  std::function<Result<std::vector<vec3>>(const Bounds&)> triangles;
  /// Whether the player may be at a point, solids apart.
  std::function<bool(vec3)> allows;
  std::vector<vec3> starts;  ///< A closed shell round one of these is a room, and not a solid.
  /// Of what reaches into a box, and can differ between the worlds of a scene.
  std::function<Fingerprint(const Bounds&)> fingerprint;
};

/// Tile (x, z) starts at `origin + (x, z) * side`.
struct Grid {
  vec3 origin{0};
  float side = 12;

  [[nodiscard]] glm::ivec2 tile_at(vec3 point) const {
    return glm::floor(vec2(point.x - origin.x, point.z - origin.z) / side);
  }
  /// From the lowest that anything can be to the highest.
  [[nodiscard]] Bounds box(glm::ivec2 tile) const {
    const vec2 min = vec2(origin.x, origin.z) + vec2(tile) * side;
    return {{min.x, -world_reach, min.y}, {min.x + side, world_reach, min.y + side}};
  }
};

/// Detour's data for one tile; empty if nothing in it can be walked on. The rules are all set.
Result<Bytes> build_tile(const Geometry& geometry, const NavigationRules& rules, const Grid& grid,
                         glm::ivec2 tile);

/// How far outside a tile a solid can be, and still change a bit of the tile's data.
float reach_of_tile(const NavigationRules& rules, const Grid& grid);

/// A part of a column of cells that lies inside a closed solid.
struct Filling {
  glm::ivec2 cell;
  float bottom;
  float top;
};

/// Recast sees surfaces alone, and would lay a floor inside every crate. `corners` loses the
/// triangles that it holds twice. The cells start at `area.min`.
std::vector<Filling> insides_of(std::vector<vec3>& corners, std::span<const vec3> starts,
                                const Bounds& area, float cell, float least_height);

using TileKey = std::pair<int, int>;

/// Detour's data, by tile. A tile has several where it was baked in layers.
struct TileSet {
  Grid grid;
  std::map<TileKey, std::vector<Bytes>> tiles;
  float radius = infinity;  ///< Of the body that a file was baked for.
};

/// Detour has 22 bits for a tile and a polygon in it together.
inline constexpr size_t most_tiles = 4096;

/// The `MSET` file of Recast's own tools, version 1. Every index in it is checked.
Result<TileSet> decode_tile_set(ByteView file);
Bytes encode_tile_set(const TileSet& set);

}  // namespace diorama::nav
