#include "nav/pathfinder.h"

#include <DetourNavMeshQuery.h>

#include <algorithm>

namespace diorama::nav {

namespace {

/// How far from a point its polygon is looked for.
constexpr vec3 near_reach{2, 2.5F, 2};
constexpr vec3 far_reach{1000};
/// A polygon's corners may lie this far above or below the rest of it.
constexpr float height_error = 0.5F;
constexpr uint32_t any_island = UINT32_MAX;

/// Polygons between which one can walk.
struct Island {
  std::vector<uint32_t> polygons;
  std::vector<TileKey> tiles;
};

struct Spot {
  uint32_t polygon;
  vec3 point;
};

/// How far a spot is from a point. Height counts double, so that the floor beside a point wins over
/// a seat above it.
float remoteness(vec3 offset) {
  return glm::length(vec3(offset.x, 2 * std::max(0.0F, std::abs(offset.y) - 0.1F), offset.z));
}

vec3 corner_of(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
  const size_t index = polygon.verts[std::cmp_equal(corner, polygon.vertCount) ? 0 : corner];
  return {tile.verts[3 * index], tile.verts[3 * index + 1], tile.verts[3 * index + 2]};
}

}  // namespace

/// Detour joins the tiles and knows their heights. Ways are found over `polygons`.
struct Pathfinder::Mesh {
  void list_polygons() {
    const dtNavMesh& joined = detour;
    std::vector<uint32_t> firsts;
    for (int index = 0; index < joined.getMaxTiles(); ++index) {
      const dtMeshTile* tile = joined.getTile(index);
      firsts.push_back(references.size());
      for (int polygon = 0; tile->header != nullptr && polygon < tile->header->polyCount;
           ++polygon) {
        references.push_back(joined.getPolyRefBase(tile) | polygon);
      }
    }
    for (const dtPolyRef reference : references) {
      const dtMeshTile& tile =
          *joined.getTile(static_cast<int>(joined.decodePolyIdTile(reference)));
      const dtPoly& given = tile.polys[joined.decodePolyIdPoly(reference)];
      Polygon& polygon = polygons.emplace_back();
      // Recast winds them the other way round.
      for (int corner = given.vertCount; corner > 0; --corner) {
        polygon.corners.push_back(corner_of(tile, given, corner));
      }
      polygon.box = Bounds::of(polygon.corners);
      for (unsigned next = given.firstLink; next != DT_NULL_LINK; next = tile.links[next].next) {
        const dtLink& link = tile.links[next];
        const vec3 start = corner_of(tile, given, link.edge);
        const vec3 end = corner_of(tile, given, link.edge + 1);
        // A link to another tile may take up only part of the edge.
        const bool is_part = link.side != UINT8_MAX;
        polygon.portals.push_back(
            {is_part && link.bmax != UINT8_MAX ? start + (end - start) * (link.bmax / 255.0F) : end,
             is_part ? start + (end - start) * (link.bmin / 255.0F) : start,
             firsts[joined.decodePolyIdTile(link.ref)] + joined.decodePolyIdPoly(link.ref)});
      }
    }
  }

  void find_islands() {
    island_of.assign(polygons.size(), any_island);
    for (uint32_t first = 0; first < polygons.size(); ++first) {
      if (island_of[first] != any_island) {
        continue;
      }
      island_of[first] = islands.size();
      Island& island = islands.emplace_back(Island{{first}});
      for (size_t next = 0; next < island.polygons.size(); ++next) {
        const dtMeshHeader& tile = *detour.getTileByRef(references[island.polygons[next]])->header;
        island.tiles.emplace_back(tile.x, tile.y);
        for (const Portal& portal : polygons[island.polygons[next]].portals) {
          if (island_of[portal.to] == any_island) {
            island_of[portal.to] = island_of[first];
            island.polygons.push_back(portal.to);
          }
        }
      }
      std::ranges::sort(island.tiles);
      island.tiles.erase(std::ranges::unique(island.tiles).begin(), island.tiles.end());
    }
  }

  /// The point of a polygon that is over or under a point, or else nearest to it.
  vec3 point_on(uint32_t polygon, vec3 point) const {
    vec3 found = point;
    query.closestPointOnPoly(references[polygon], &point.x, &found.x, nullptr);
    return found;
  }

  std::optional<Spot> nearest(vec3 point, vec3 reach, uint32_t island = any_island) const {
    std::optional<Spot> best;
    float least = infinity;
    // Most points lie on a polygon, which the first round finds without measuring the others.
    for (const float within : {0.0F, reach.x}) {
      for (uint32_t index = 0; index < polygons.size() && least > 0; ++index) {
        const Bounds& box = polygons[index].box;
        const vec3 apart = glm::abs(point - glm::clamp(point, box.min, box.max));
        if (std::max(apart.x, apart.z) > std::min(within, least) ||
            apart.y > reach.y + height_error ||
            (island != any_island && island_of[index] != island)) {
          continue;
        }
        const vec3 found = point_on(index, point);
        if (const float away = remoteness(found - point);
            away < least && std::abs(found.y - point.y) <= reach.y) {
          least = away;
          best = {index, found};
        }
      }
    }
    return best;
  }

  /// Null if the point is off the mesh.
  const Island* island_at(vec3 point) const {
    const std::optional<Spot> spot = nearest(point, near_reach);
    return spot ? &islands[island_of[spot->polygon]] : nullptr;
  }

  /// Cuts out each hull that the way crosses, and tries again. Empty if they leave no way.
  std::vector<vec3> way_round(std::vector<vec3> way, const Spot& first, const Spot& last,
                              std::vector<Hull> hulls) const {
    for (Hull& hull : hulls) {
      hull.leave_out(first.point);
      hull.leave_out(last.point);
    }
    CutPolygons cut(polygons);
    const auto cut_if_crossed = [&](const Hull& hull) {
      const bool crossed = std::ranges::adjacent_find(way, [&](vec3 a, vec3 b) {
                             return hull.is_crossed(a, b);
                           }) != way.end();
      if (crossed) {
        cut.cut_out(hull);
      }
      return crossed;
    };
    while (std::erase_if(hulls, cut_if_crossed) != 0) {
      const uint32_t start = cut.piece_at(first.polygon, first.point);
      const uint32_t end = cut.piece_at(last.polygon, last.point);
      if (!cut.are_joined(start, end)) {
        return {};
      }
      way = shortest_way(cut, start, first.point, end, last.point);
    }
    return way;
  }

  TileSet set;  ///< Detour writes its links into the data.
  dtNavMesh detour;
  dtNavMeshQuery query;
  std::vector<dtPolyRef> references;
  std::vector<Polygon> polygons;
  std::vector<uint32_t> island_of;
  std::vector<Island> islands;
};

float Way::length() const {
  float sum = 0;
  for (size_t corner = 1; corner < points.size(); ++corner) {
    sum += glm::distance(points[corner - 1], points[corner]);
  }
  return sum;
}

Result<Pathfinder> Pathfinder::make(TileSet set) {
  const auto mesh = std::make_shared<Mesh>();
  mesh->set = std::move(set);
  const Grid& grid = mesh->set.grid;
  dtNavMeshParams params{{grid.origin.x, grid.origin.y, grid.origin.z}, grid.side, grid.side, 0, 1};
  for (const auto& [key, layers] : mesh->set.tiles) {
    for (const Bytes& data : layers) {
      ++params.maxTiles;
      params.maxPolys = std::max(params.maxPolys, read_as<dtMeshHeader>(data.data()).polyCount);
    }
  }
  params.maxTiles = std::max(params.maxTiles, 1);
  // Detour does no search here, so it needs next to no nodes.
  if (dtStatusFailed(mesh->detour.init(&params)) ||
      dtStatusFailed(mesh->query.init(&mesh->detour, 4))) {
    return fail("the navmesh has too many polygons along that way: give it larger cells");
  }
  for (auto& [key, layers] : mesh->set.tiles) {
    for (Bytes& data : layers) {
      if (dtStatusFailed(
              mesh->detour.addTile(data.data(), static_cast<int>(data.size()), 0, 0, nullptr))) {
        return fail("the navmesh's tile {}, {} cannot be joined to the others", key.first,
                    key.second);
      }
    }
  }
  mesh->list_polygons();
  mesh->find_islands();
  Pathfinder finder;
  finder.mesh_ = mesh;
  return finder;
}

Way Pathfinder::find(vec3 from, vec3 to, float slack, const Hindrances& hindrances) const {
  const Mesh& mesh = *mesh_;
  const std::optional<Spot> first = mesh.nearest(from, near_reach);
  if (!first) {
    return {.short_by = glm::distance(from, to)};
  }
  const uint32_t island = mesh.island_of[first->polygon];
  std::optional<Spot> last = mesh.nearest(to, near_reach);
  // The goal may be given at any height over the floor, unless it is nearer to another floor.
  bool complete = last && mesh.island_of[last->polygon] == island;
  if (!complete) {
    const std::optional<Spot> other = std::exchange(last, mesh.nearest(to, far_reach, island));
    complete = other && last && std::abs(last->point.y - to.y) <= height_error &&
               remoteness(other->point - to) > 0.05F;
  }
  const Spot end = last.value_or(*first);
  Way way{shortest_way(CutPolygons(mesh.polygons), first->polygon, first->point, end.polygon,
                       end.point)};
  if (way.points.empty()) {
    return {{first->point}, false, glm::distance(first->point, to)};
  }
  way.complete = complete && level_distance(end.point, to) <= slack;
  way.short_by = way.complete ? level_distance(end.point, to) : glm::distance(end.point, to);
  std::vector<Hull> all = hindrances.firm;
  all.append_range(hindrances.light);
  std::vector<vec3> round = mesh.way_round(way.points, *first, end, std::move(all));
  way.is_clear = !round.empty();
  if (round.empty() && !hindrances.light.empty()) {
    round = mesh.way_round(way.points, *first, end, hindrances.firm);
  }
  if (!round.empty()) {
    way.points = std::move(round);
  }
  return way;
}

std::optional<vec3> Pathfinder::nearest(vec3 from, vec3 point, float reach) const {
  const std::optional<Spot> first = mesh_->nearest(from, near_reach);
  const std::optional<Spot> found =
      first ? mesh_->nearest(point, vec3(reach), mesh_->island_of[first->polygon]) : std::nullopt;
  return found && glm::distance(found->point, point) <= reach ? std::optional(found->point)
                                                              : std::nullopt;
}

std::optional<vec3> Pathfinder::random_point(vec3 from, Random& random) const {
  const Island* island = mesh_->island_at(from);
  if (island == nullptr) {
    return std::nullopt;
  }
  struct Triangle {
    double area_so_far;
    uint32_t polygon;
    size_t corner;
  };
  std::vector<Triangle> triangles;
  double area = 0;
  for (const uint32_t polygon : island->polygons) {
    const std::vector<vec3>& corners = mesh_->polygons[polygon].corners;
    for (size_t corner = 2; corner < corners.size(); ++corner) {
      area += std::abs(turn_of(corners[0], corners[corner - 1], corners[corner]));
      triangles.push_back({area, polygon, corner});
    }
  }
  const Triangle& chosen =
      *std::ranges::lower_bound(triangles, area * random.next(), {}, &Triangle::area_so_far);
  const std::vector<vec3>& corners = mesh_->polygons[chosen.polygon].corners;
  const vec3 on_edge = glm::mix(corners[chosen.corner - 1], corners[chosen.corner], random.next());
  return mesh_->point_on(chosen.polygon, glm::mix(corners[0], on_edge, std::sqrt(random.next())));
}

Result<FloorPlan> Pathfinder::plan(vec3 from, float cell) const {
  constexpr float longest_side = 8192;
  const Island* island = mesh_->island_at(from);
  if (island == nullptr) {
    return fail("there is no walkable floor within 2 m of the character");
  }
  Bounds all;
  for (const uint32_t polygon : island->polygons) {
    all.add(mesh_->polygons[polygon].box);
  }
  if (const float side = std::max(all.size().x, all.size().z); side / cell + 4 > longest_side) {
    return fail("the floor is {:.0f} m across, so its map needs a cell of at least {:.3f} m", side,
                side / (longest_side - 4) + 0.001F);
  }
  FloorPlan plan{(glm::floor(all.min / cell) - 1.0F) * cell};
  plan.origin.y = all.min.y;
  const auto cell_at = [&](vec3 point) {
    return glm::ivec2(vec2(point.x - plan.origin.x, point.z - plan.origin.z) / cell);
  };
  plan.size = cell_at(all.max) + 2;
  plan.floor.resize(static_cast<size_t>(plan.size.x) * plan.size.y);
  for (const uint32_t polygon : island->polygons) {
    const glm::ivec2 min = cell_at(mesh_->polygons[polygon].box.min);
    const glm::ivec2 max = cell_at(mesh_->polygons[polygon].box.max);
    for (int row = min.y; row <= max.y; ++row) {
      for (int column = min.x; column <= max.x; ++column) {
        const vec3 middle = plan.origin + vec3(column + 0.5F, 0, row + 0.5F) * cell;
        if (mesh_->polygons[polygon].distance_outside(middle) <= 1e-5F) {
          plan.floor[static_cast<size_t>(row) * plan.size.x + column] = true;
        }
      }
    }
  }
  return plan;
}

std::span<const TileKey> Pathfinder::tiles_reached(vec3 from) const {
  const Island* island = mesh_->island_at(from);
  return island != nullptr ? island->tiles : std::span<const TileKey>();
}

std::vector<vec3> Pathfinder::edges() const {
  std::vector<vec3> ends;
  for (const Polygon& polygon : mesh_->polygons) {
    for (size_t end = 0; end < 2 * polygon.corners.size(); ++end) {
      ends.push_back(polygon.corners[(end + 1) / 2 % polygon.corners.size()]);
    }
  }
  return ends;
}

}  // namespace diorama::nav
