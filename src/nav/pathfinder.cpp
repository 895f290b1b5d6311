#include "nav/pathfinder.h"

#include <DetourNavMeshQuery.h>

#include <set>

namespace diorama::nav {

namespace {

constexpr int most_nodes = 65'535;
constexpr int most_corners = 8192;
/// How far from a point its polygon is looked for.
constexpr vec3 near_reach{2, 2.5F, 2};
constexpr vec3 far_reach{30, 1000, 30};

}  // namespace

struct Pathfinder::Detour {
  /// 0 if there is none.
  dtPolyRef nearest(vec3& point, vec3 reach) const {
    dtPolyRef polygon = 0;
    const vec3 given = point;
    query.findNearestPoly(&given.x, &reach.x, &filter, &polygon, &point.x);
    return polygon;
  }

  TileSet set;  ///< Detour writes its links into the data.
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
};

Result<Pathfinder> Pathfinder::make(TileSet set) {
  Pathfinder finder;
  finder.detour_ = std::make_shared<Detour>();
  Detour& detour = *finder.detour_;
  detour.set = std::move(set);
  const Grid& grid = detour.set.grid;
  dtNavMeshParams params{{grid.origin.x, grid.origin.y, grid.origin.z}, grid.side, grid.side, 0, 1};
  for (const auto& [key, layers] : detour.set.tiles) {
    for (const Bytes& data : layers) {
      ++params.maxTiles;
      params.maxPolys = std::max(params.maxPolys, read_as<dtMeshHeader>(data.data()).polyCount);
    }
  }
  params.maxTiles = std::max(params.maxTiles, 1);
  if (dtStatusFailed(detour.mesh.init(&params)) ||
      dtStatusFailed(detour.query.init(&detour.mesh, most_nodes))) {
    return fail("the navmesh has too many polygons along that way: give it larger cells");
  }
  for (auto& [key, layers] : detour.set.tiles) {
    for (Bytes& data : layers) {
      if (dtStatusFailed(
              detour.mesh.addTile(data.data(), static_cast<int>(data.size()), 0, 0, nullptr))) {
        return fail("the navmesh's tile {}, {} cannot be joined to the others", key.first,
                    key.second);
      }
    }
  }
  return finder;
}

Way Pathfinder::find(vec3 from, vec3 to, float slack) const {
  const Detour& detour = *detour_;
  vec3 end = to;
  const dtPolyRef first = detour.nearest(from, near_reach);
  dtPolyRef last = detour.nearest(end, near_reach);
  const bool is_near = last != 0 && glm::length(vec2(end.x - to.x, end.z - to.z)) <= slack;
  last = last != 0 ? last : detour.nearest(end, far_reach);
  if (first == 0 || last == 0) {
    return {std::vector(first != 0 ? 1 : 0, from)};
  }
  std::vector<dtPolyRef> polygons(most_nodes);
  int count = 0;
  detour.query.findPath(first, last, &from.x, &end.x, &detour.filter, polygons.data(), &count,
                        most_nodes);
  if (count == 0) {
    return {{from}};
  }
  const bool arrives = polygons[count - 1] == last;
  if (!arrives) {
    detour.query.closestPointOnPolyBoundary(polygons[count - 1], &to.x, &end.x);
  }
  Way way{std::vector<vec3>(most_corners)};
  int corners = 0;
  detour.query.findStraightPath(&from.x, &end.x, polygons.data(), count, &way.points[0].x, nullptr,
                                nullptr, &corners, most_corners);
  way.points.resize(corners);
  way.complete = arrives && is_near && corners < most_corners;
  return way;
}

std::vector<TileKey> Pathfinder::tiles_reached(vec3 point) const {
  std::set<TileKey> tiles;
  std::set seen{detour_->nearest(point, near_reach)};
  for (std::vector open{*seen.begin()}; !open.empty() && open.back() != 0;) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    detour_->mesh.getTileAndPolyByRefUnsafe(open.back(), &tile, &polygon);
    open.pop_back();
    tiles.emplace(tile->header->x, tile->header->y);
    for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
      if (seen.insert(tile->links[link].ref).second) {
        open.push_back(tile->links[link].ref);
      }
    }
  }
  return {tiles.begin(), tiles.end()};
}

std::vector<vec3> Pathfinder::edges() const {
  const dtNavMesh& mesh = detour_->mesh;
  std::vector<vec3> ends;
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& tile = *mesh.getTile(index);
    for (const dtPoly& polygon : std::span(tile.polys, tile.header ? tile.header->polyCount : 0)) {
      for (int end = 0; end < 2 * polygon.vertCount; ++end) {
        const size_t corner = polygon.verts[(end + 1) / 2 % polygon.vertCount];
        ends.emplace_back(tile.verts[3 * corner], tile.verts[3 * corner + 1],
                          tile.verts[3 * corner + 2]);
      }
    }
  }
  return ends;
}

}  // namespace diorama::nav
