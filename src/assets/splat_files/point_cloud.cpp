// Splats from bare points.

#include <algorithm>

#include "assets/splats/splat_set.h"
#include "core/math.h"

namespace diorama::assets {
namespace {

/// Neighbours are sought within groups of this many points at most, and at least half as many.
constexpr size_t in_group = 96;
constexpr size_t neighbours = 8;
/// A splat's standard deviation, for each unit of the mean distance to its neighbours.
constexpr float overlap = 0.52F;

struct Point {
  vec3 position;
  uint32_t index;
};

/// Halves the points across their longest side until each part has `most` at most.
std::vector<std::span<Point>> groups_of(std::span<Point> points, size_t most) {
  std::vector<std::span<Point>> groups;
  for (std::vector open{points}; !open.empty();) {
    const std::span<Point> part = open.back();
    open.pop_back();
    if (part.size() <= most) {
      groups.push_back(part);
      continue;
    }
    Bounds box;
    for (const Point& point : part) {
      box.add(point.position);
    }
    const size_t half = part.size() / 2;
    std::ranges::nth_element(
        part, part.begin() + half, {},
        [axis = longest_axis(box.size())](const Point& point) { return point.position[axis]; });
    open.insert(open.end(), {part.first(half), part.subspan(half)});
  }
  return groups;
}

/// A disc where the neighbours lie in a plane, and more of a ball where they do not.
void shape_among(Splat& splat, std::span<const Point> group, std::vector<vec3>& ways) {
  ways.clear();
  for (const Point& other : group) {
    if (other.position != splat.centre) {
      ways.push_back(other.position - splat.centre);
    }
  }
  const size_t count = std::min(neighbours, ways.size());
  if (count == 0) {
    return;
  }
  std::ranges::nth_element(ways, ways.begin() + count - 1, {},
                           [](vec3 way) { return glm::dot(way, way); });
  float apart = 0;
  mat3 spread(0);
  for (const vec3 way : std::span(ways).first(count)) {
    apart += glm::length(way) / count;
    spread += glm::outerProduct(way, way);
  }
  const auto [variances, axes] = principal_axes(spread);
  const float thickness = std::sqrt(variances.z / std::max(variances.y, 1e-30F));
  splat.size = overlap * apart * vec3(1, 1, std::clamp(thickness, 0.1F, 1.0F));
  splat.rotation = glm::normalize(glm::quat_cast(axes));
}

void shape_group(std::span<const Point> group, std::span<Splat> splats) {
  std::vector<vec3> ways;
  std::vector<float> sizes;
  for (const Point& point : group) {
    shape_among(splats[point.index], group, ways);
    sizes.push_back(splats[point.index].size.x);
  }
  std::ranges::sort(sizes);
  // A stray point has far neighbours, and would become a large blot.
  for (const Point& point : group) {
    vec3& size = splats[point.index].size;
    size = glm::min(size, 2 * sizes[sizes.size() / 2]);
  }
}

}  // namespace

void shape_by_neighbours(std::span<Splat> points, Workers& workers) {
  std::vector<Point> order;
  for (uint32_t index = 0; index < points.size(); ++index) {
    if (within_reach(points[index].centre)) {
      order.push_back({points[index].centre, index});
    }
  }
  const std::vector<std::span<Point>> shares = groups_of(order, in_group << 10);
  workers.for_each(shares.size(), [&](size_t share) {
    for (const std::span<Point> group : groups_of(shares[share], in_group)) {
      shape_group(group, points);
    }
  });
}

}  // namespace diorama::assets
