// The hulls of an object that has been lifted out of a scan.

#include <algorithm>
#include <map>
#include <ranges>

#include "make/cells.h"
#include "make/cutting/solids.h"
#include "make/hulls.h"

namespace diorama::make::cutting {
namespace {

constexpr size_t most_hulls = 16;
/// A scan's collision lies a little in front of its walls, metres.
constexpr float clear_of_walls = 0.06F;

/// Points that get one hull.
struct Lump {
  std::vector<vec3> points;
  Bounds box;
};

/// The middles of the cubes that hold a fair amount of the object's surface.
std::vector<vec3> firm_points(std::span<const Splat> splats, const Pose& back, float cell) {
  std::map<uint64_t, vec4> cubes;
  for (const Splat& splat : splats) {
    const vec3 point = back * splat.centre;
    cubes[cell_key(point, cell)] += vec4(point, 1) * (weight_of(splat) + 1e-12F);
  }
  std::vector<vec3> points;
  for (const float least : {0.25F * cell * cell, 0.0F}) {
    for (const vec4 sum : points.size() < cubes.size() / 4 + 1
                              ? cubes | std::views::values | std::ranges::to<std::vector>()
                              : std::vector<vec4>()) {
      points.insert(points.end(), size_t{sum.w > least}, vec3(sum) / sum.w);
    }
  }
  return points;
}

/// Starts from the cells of a coarse grid, and joins the two that enclose the least air between
/// them, for as long as that is little or they are too many.
std::vector<Lump> lumps_of(std::span<const vec3> points, const Bounds& whole) {
  constexpr vec3 cells(4, 6, 4);
  std::map<uint64_t, Lump> grid;
  for (const vec3 point : points) {
    Lump& lump = grid[cell_key(glm::min((point - whole.min) / whole.size(), 0.999F) * cells, 1.0F)];
    lump.points.push_back(point);
    lump.box.add(point);
  }
  std::vector<Lump> lumps(std::from_range, std::views::values(grid));
  const auto volume = [pad = 0.03F * glm::length(whole.size())](const Bounds& box) {
    const vec3 size = box.size() + pad;
    return size.x * size.y * size.z;
  };
  while (lumps.size() > 1) {
    std::tuple best{infinity, size_t{0}, size_t{0}};
    for (size_t one = 0; one < lumps.size(); ++one) {
      for (size_t other = 0; other < one; ++other) {
        Bounds both = lumps[one].box;
        both.add(lumps[other].box);
        best = std::min(
            best, {volume(both) - volume(lumps[one].box) - volume(lumps[other].box), one, other});
      }
    }
    const auto [air, one, other] = best;
    if (lumps.size() <= most_hulls && air > 0.012F * volume(whole)) {
      break;
    }
    lumps[other].points.append_range(lumps[one].points);
    lumps[other].box.add(lumps[one].box);
    lumps.erase(lumps.begin() + static_cast<ptrdiff_t>(one));
  }
  return lumps;
}

/// A scan often misses a thin leg. A plate under the middle then keeps the thing from toppling.
void steady(std::vector<Lump>& lumps, const Bounds& whole) {
  Bounds feet;
  for (const vec3 point : lumps | std::views::transform(&Lump::points) | std::views::join) {
    if (point.y == whole.min.y) {
      feet.add(point);
    }
  }
  const Bounds middle{whole.base() - 0.15F * whole.size() * vec3(1, 0, 1),
                      whole.base() + 0.15F * whole.size() * vec3(1, 0, 1)};
  if (feet.distance_to(middle.min) > 0 || feet.distance_to(middle.max) > 0) {
    feet.add(middle);
    feet.max.y += std::min(0.02F, whole.size().y / 2);
    Lump& plate = lumps.emplace_back();
    for (int corner = 0; corner < 8; ++corner) {
      plate.points.push_back(feet.corner(corner));
    }
  }
}

}  // namespace

Figure figure_of(std::span<const Splat> splats, const Selection& selection) {
  const Pose back = selection.region.pose.inverse();
  const float cell = selection.region.longest() / 50;
  std::vector<vec3> points = firm_points(splats, back, cell);
  const float area = 0.7F * cell * cell * points.size();
  for (const Plane& wall : selection.surfaces.walls) {
    for (vec3& point : points) {
      point += back.rotation * wall.normal *
               std::max(0.0F, clear_of_walls - wall.height(selection.region.pose * point));
    }
  }
  Bounds whole = Bounds::of(points);
  // A thing that is flat still needs a body.
  const vec3 lacking = glm::max(cell - whole.size(), 0.0F) / 2.0F;
  whole = {whole.min - lacking, whole.max + lacking};
  const float feet_up_to = whole.min.y + std::max(1.5F * cell, 0.06F * whole.size().y);
  const std::optional<Plane>& floor = selection.surfaces.floor;
  const float gap = floor ? floor->height(selection.region.pose * whole.base()) : infinity;
  whole.min.y -= gap < std::max(0.15F, 0.3F * whole.size().y) ? gap : 0;
  for (const vec3 point : std::vector(points)) {
    points.insert(points.end(), size_t{point.y <= feet_up_to}, {point.x, whole.min.y, point.z});
  }
  std::erase_if(points, [&](vec3 point) { return point.y < whole.min.y; });
  std::vector<Lump> lumps = lumps_of(points, whole);
  steady(lumps, whole);

  Figure figure{selection.region.pose * Pose{whole.base()}, whole.size(), {}, area};
  for (const Lump& lump : lumps) {
    // Each point is given some width, so that a thin part is solid and neighbours meet.
    std::vector<vec3> corners;
    for (const vec3 point : hull_of(lump.points).positions) {
      for (const vec3 way : {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis}) {
        corners.push_back(glm::clamp(point + way * (cell / 2), whole.min, whole.max) -
                          whole.base());
      }
    }
    figure.hulls.push_back(hull_of(corners));
  }
  return figure;
}

}  // namespace diorama::make::cutting
