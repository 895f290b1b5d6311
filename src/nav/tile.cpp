#include "nav/tile.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>

namespace diorama::nav {

namespace {

constexpr float finest_rise = 0.05F;
/// Solids are looked at this far beyond a tile, so that those across its edge are seen whole.
constexpr float solids_reach = 4;
constexpr int corners_in_polygon = 6;
constexpr float outline_error = 1.1F;  // cells
constexpr float least_island = 0.3F;   // m²
constexpr float merged_region = 9;     // m²

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The cells of one tile and its border, on their way to polygons.
struct Cells {
  Cells(const NavigationRules& given, const Bounds& tile, float side)
      : rules(given),
        inner(std::clamp(static_cast<int>(std::lround(side / given.cell)), 8, 1024)),
        cell(side / inner),
        radius(static_cast<int>(std::ceil(given.agent_radius / cell - 0.01F))),
        border(radius + 3),
        area{tile.min - border * cell, tile.max + border * cell} {}

  void fit_heights(std::span<const vec3> corners) {
    const auto [low, high] = std::ranges::minmax(corners, {}, [](vec3 corner) { return corner.y; });
    rise = std::max(finest_rise, (high.y - low.y + 2) / RC_SPAN_MAX_HEIGHT);
    // A level floor at a round height lies just under the top of its cells.
    area.min.y = (std::floor(low.y / rise) - 1) * rise + 0.002F;
    area.max.y = high.y + 1;
    height = std::max(3, static_cast<int>(std::ceil(rules.agent_height.value_or(0) / rise)));
    climb = static_cast<int>(rules.climb.value_or(0) / rise + 0.01F);
  }

  bool rasterise(std::vector<vec3>& corners, std::span<const vec3> starts) {
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const int across = inner + 2 * border;
    bool done =
        rcCreateHeightfield(&context, *solid, across, across, &area.min.x, &area.max.x, cell, rise);
    for (const auto [at, bottom, top] : insides_of(corners, starts, area, cell, height * rise)) {
      const auto low = static_cast<int>((bottom - area.min.y) / rise);
      const auto high = static_cast<int>((top - area.min.y) / rise) - climb - 1;
      if (done && high > low && std::max(at.x, at.y) < across) {
        done = rcAddSpan(&context, *solid, at.x, at.y, low, high, RC_NULL_AREA, 0);
      }
    }
    const float level = std::cos(glm::radians(rules.slope.value_or(0) + 0.5F));
    for (size_t at = 0; done && at < corners.size(); at += 3) {
      const vec3 normal = glm::cross(corners[at + 1] - corners[at], corners[at + 2] - corners[at]);
      const bool walkable = std::abs(normal.y) > level * glm::length(normal);
      done = rcRasterizeTriangle(&context, &corners[at].x, &corners[at + 1].x, &corners[at + 2].x,
                                 walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, 2);
    }
    if (done) {
      rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
      rcFilterLedgeSpans(&context, height, climb, *solid);
      rcFilterWalkableLowHeightSpans(&context, height, *solid);
    }
    return done && rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
  }

  void keep_only(const std::function<bool(vec3)>& allowed) const {
    for (int at = 0; at < open->width * open->height; ++at) {
      const rcCompactCell& column = open->cells[at];
      const glm::ivec2 place(at % open->width, at / open->width);
      for (unsigned span = column.index; span < column.index + unsigned{column.count}; ++span) {
        const vec3 offset((place.x + 0.5F) * cell, open->spans[span].y * rise,
                          (place.y + 0.5F) * cell);
        if (open->areas[span] != RC_NULL_AREA && !allowed(area.min + offset)) {
          open->areas[span] = RC_NULL_AREA;
        }
      }
    }
  }

  bool make_polygons() {
    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    const auto cells_in = [&](float area_of) { return static_cast<int>(area_of / cell / cell); };
    return rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, border, cells_in(least_island),
                          cells_in(merged_region)) &&
           rcBuildContours(&context, *open, outline_error, inner / 2, *outlines) &&
           (outlines->nconts == 0 ||
            (rcBuildPolyMesh(&context, *outlines, corners_in_polygon, *polygons) &&
             rcBuildPolyMeshDetail(&context, *polygons, *open, 8 * cell, 2 * rise, *detail)));
  }

  Result<Bytes> for_detour(glm::ivec2 tile) const {
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams params{.verts = polygons->verts,
                                 .vertCount = polygons->nverts,
                                 .polys = polygons->polys,
                                 .polyFlags = polygons->flags,
                                 .polyAreas = polygons->areas,
                                 .polyCount = polygons->npolys,
                                 .nvp = polygons->nvp,
                                 .detailMeshes = detail->meshes,
                                 .detailVerts = detail->verts,
                                 .detailVertsCount = detail->nverts,
                                 .detailTris = detail->tris,
                                 .detailTriCount = detail->ntris,
                                 .tileX = tile.x,
                                 .tileY = tile.y,
                                 .walkableHeight = height * rise,
                                 .walkableRadius = rules.agent_radius,
                                 .walkableClimb = climb * rise,
                                 .cs = cell,
                                 .ch = rise};
    std::ranges::copy(polygons->bmin, params.bmin);
    std::ranges::copy(polygons->bmax, params.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) {
      return fail("the navmesh is too intricate near {:.0f}, {:.0f}: give it larger cells",
                  area.centre().x, area.centre().z);
    }
    const Owned<void> held(data, dtFree);
    return Bytes(data, data + size);
  }

  const NavigationRules& rules;
  int inner;
  float cell;
  int radius;
  int border;
  Bounds area;
  float rise = finest_rise;
  int height = 0;
  int climb = 0;
  rcContext context{false};
  Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

/// A box that is drawn from the floor up holds the floor.
bool holds(const Box& box, vec3 point) {
  constexpr float slack = 0.1F;
  const vec3 outside = point - glm::clamp(point, to_glm(box.min), to_glm(box.max));
  return outside.x == 0 && outside.z == 0 && std::abs(outside.y) <= slack;
}

}  // namespace

float reach_of_tile(const NavigationRules& rules, const Grid& grid) {
  const Cells cells(rules, grid.box({0, 0}), grid.side);
  return (cells.border + 1) * cells.cell + solids_reach;
}

Result<Bytes> build_tile(const Geometry& geometry, const NavigationRules& rules, const Grid& grid,
                         glm::ivec2 tile) {
  Cells cells(rules, grid.box(tile), grid.side);
  std::vector<vec3> corners = DIORAMA_TRY(
      geometry.triangles({cells.area.min - solids_reach, cells.area.max + solids_reach}));
  if (corners.empty()) {
    return {};
  }
  cells.fit_heights(corners);
  bool done = cells.rasterise(corners, geometry.starts);
  if (done) {
    cells.keep_only([&](vec3 point) {
      return std::ranges::none_of(rules.excluded, [&](const TurnedBox& each) {
        const vec3 centre = to_glm(each.box).centre();
        return holds(each.box, centre + yaw_turn(-each.yaw) * (point - centre));
      });
    });
    done = rcErodeWalkableArea(&cells.context, cells.radius, *cells.open);
    cells.keep_only([&](vec3 point) {
      const auto inside = [&](const Box& box) { return holds(box, point); };
      return geometry.allows(point) &&
             (rules.bounds.empty() || std::ranges::any_of(rules.bounds, inside));
    });
  }
  if (!done || !cells.make_polygons()) {
    return fail("the navmesh cannot be built near {:.0f}, {:.0f}", cells.area.centre().x,
                cells.area.centre().z);
  }
  return cells.polygons->npolys == 0 ? Bytes() : cells.for_detour(tile);
}

}  // namespace diorama::nav
