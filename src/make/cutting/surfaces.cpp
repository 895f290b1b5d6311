#include "make/cutting/surfaces.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/random.h"
#include "make/scan/scan.h"

namespace diorama::make::cutting {
namespace {

constexpr float thinnest = 0.008F;
constexpr float thickest = 0.045F;

/// Fits the plane to the splats that lie near it, ever more closely, and measures its thickness.
Plane refined(Plane plane, std::span<const Splat> splats) {
  plane.thickness = thickest;
  for (int round = 0; round < 4; ++round) {
    glm::dvec4 sum(0);
    glm::dmat3 squares(0);
    std::vector<float> heights;
    for (const Splat& splat : splats) {
      if (const float height = std::abs(plane.height(splat.centre));
          height < 1.5F * plane.thickness) {
        const glm::dvec3 point = splat.centre - splats[0].centre;
        const double weight = weight_of(splat);
        sum += glm::dvec4(point, 1) * weight;
        squares += glm::outerProduct(point, point) * weight;
        heights.push_back(height);
      }
    }
    if (heights.size() < 8) {
      break;
    }
    const glm::dvec3 mean = sum / sum.w;
    const vec3 normal =
        principal_axes(mat3(squares / sum.w - glm::outerProduct(mean, mean))).second[2];
    if (const float agrees = glm::dot(normal, plane.normal); std::abs(agrees) > 0.9F) {
      plane.normal = agrees > 0 ? normal : -normal;
    }
    plane.offset = glm::dot(vec3(mean) + splats[0].centre, plane.normal);
    std::ranges::nth_element(heights, heights.begin() + std::ssize(heights) / 2);
    // That is three standard deviations.
    plane.thickness = std::clamp(4.5F * heights[heights.size() / 2], thinnest, thickest);
  }
  return plane;
}

/// The level near the box's bottom at which most lies round the box.
std::optional<Plane> find_floor(const Region& region, std::span<const Splat> sample) {
  constexpr float step = 0.01F;
  constexpr float below = 0.15F;
  const float bottom = region.pose.position.y - region.half.y;
  std::vector<float> cover(static_cast<size_t>((below + std::min(region.half.y, 0.6F)) / step) + 3);
  std::vector<Splat> ring;
  for (const Splat& splat : sample) {
    const vec3 out = glm::abs(region.local(splat.centre)) - region.half;
    const float level = (splat.centre.y - bottom + below) / step;
    if (std::max(out.x, out.z) > -0.03F && level >= 0 && level < cover.size()) {
      cover[static_cast<size_t>(level)] += weight_of(splat);
      ring.push_back(splat);
    }
  }
  // Walls add as much to every level.
  std::vector<float> sorted = cover;
  std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 3);
  const float ring_area = 4 * Surfaces::margin * (region.half.x + region.half.z + Surfaces::margin);
  float best = 0;
  std::optional<Plane> floor;
  for (size_t level = 1; level + 1 < cover.size(); ++level) {
    const float own =
        cover[level - 1] + cover[level] + cover[level + 1] - 3 * sorted[sorted.size() / 3];
    const float height = bottom - below + (level + 0.5F) * step;
    if (const float score = own * std::exp(-std::abs(height - bottom) / 0.25F);
        own > 0.1F * ring_area && score > best) {
      best = score;
      floor = Plane{y_axis, height};
    }
  }
  return floor.transform([&](const Plane& level) { return refined(level, ring); });
}

/// The share of a plane, round the box and in front of the other surfaces, that has splats on it.
float share_filled(const Plane& plane, const Region& region, const Surfaces& others,
                   std::span<const Splat> shell) {
  const float cell = std::max(0.08F, region.longest() / 16);
  const mat3 axes = plane.axes();
  const vec3 origin = plane.foot_of(region.pose.position);
  std::set<std::pair<int, int>> filled;
  for (const Splat& splat : shell) {
    if (const vec3 at = (splat.centre - origin) * axes; std::abs(at.z) < 1.5F * plane.thickness) {
      filled.emplace(std::lround(at.x / cell), std::lround(at.y / cell));
    }
  }
  const int reach = static_cast<int>((glm::length(region.half) + 2 * Surfaces::margin) / cell);
  vec2 count(0, 1);
  for (int u = -reach; u <= reach; ++u) {
    for (int v = -reach; v <= reach; ++v) {
      const vec3 point = origin + axes * vec3(u, v, 0) * cell;
      if (const float out = region.beyond(point);
          out > 0 && out < Surfaces::margin && others.clearance(point) > 0) {
        count += vec2(filled.contains({u, v}), 1);
      }
    }
  }
  return count.x / count.y;
}

/// By random sample consensus.
std::optional<Plane> likeliest_plane(std::span<const Splat> shell, Random& random) {
  const std::vector<Splat> few = scan::some_of(shell, 600);
  std::optional<Plane> best;
  size_t most = 10;
  for (int attempt = 0; attempt < 150 && !few.empty(); ++attempt) {
    const auto any = [&] {
      return few[static_cast<size_t>(random.next() * few.size()) % few.size()].centre;
    };
    const std::array corners{any(), any(), any()};
    const vec3 normal =
        unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), y_axis);
    const Plane plane{normal, glm::dot(normal, corners[0])};
    const size_t count = std::ranges::count_if(
        few, [&](const Splat& splat) { return std::abs(plane.height(splat.centre)) < 0.015F; });
    if (std::abs(normal.y) < 0.9F && count > most) {
      most = count;
      best = plane;
    }
  }
  return best.transform([&](const Plane& plane) { return refined(plane, shell); });
}

/// Turns the plane to face what is in the box. False if much of that lies on each side of it.
bool faces_contents(Plane& plane, const Region& region, const Surfaces& others,
                    std::span<const Splat> sample) {
  vec2 sides(0);
  for (const Splat& splat : sample) {
    const float height = plane.height(splat.centre);
    if (std::abs(height) > plane.thickness + 0.01F && region.beyond(splat.centre) < 0 &&
        others.clearance(splat.centre) > 0) {
      sides[height > 0 ? 0 : 1] += weight_of(splat);
    }
  }
  if (sides.y > sides.x) {
    plane = {-plane.normal, -plane.offset, plane.thickness};
  }
  return std::min(sides.x, sides.y) <= 0.2F * (sides.x + sides.y);
}

}  // namespace

float weight_of(const Splat& splat) {
  return std::min(splat.cover(), 0.01F * splat.opacity);
}

Region Region::of(const TurnedBox& box) {
  const Bounds sides = Bounds::of(std::array{to_glm(box.box.min), to_glm(box.box.max)});
  return {{sides.centre(), yaw_turn(box.yaw)}, sides.size() / 2.0F};
}

mat3 Plane::axes() const {
  const vec3 first =
      glm::normalize(glm::cross(normal, std::abs(normal.y) > 0.9F ? z_axis : y_axis));
  return {first, glm::cross(normal, first), normal};
}

std::vector<Plane> Surfaces::all() const {
  std::vector<Plane> planes = floor ? std::vector{*floor} : std::vector<Plane>();
  planes.append_range(walls);
  return planes;
}

float Surfaces::clearance(vec3 point) const {
  float least = floor ? floor->height(point) - floor->thickness : infinity;
  for (const Plane& wall : walls) {
    least = std::min(least, wall.height(point) - wall.thickness);
  }
  return least;
}

Surfaces Surfaces::round(const Region& region, std::span<const Splat> sample) {
  Surfaces found{find_floor(region, sample)};
  std::vector<Splat> shell(std::from_range, sample | std::views::filter([&](const Splat& splat) {
                                              return region.beyond(splat.centre) > 0 &&
                                                     found.clearance(splat.centre) > 0.01F;
                                            }));
  Random random;
  for (int attempt = 0; attempt < 5; ++attempt) {
    std::optional<Plane> plane = likeliest_plane(shell, random);
    if (!plane) {
      break;
    }
    // The backs of a row of chairs lie in one plane too, but leave most of it empty.
    constexpr float least_filled = 0.5F;
    if (share_filled(*plane, region, found, shell) > least_filled &&
        faces_contents(*plane, region, found, sample)) {
      found.walls.push_back(*plane);
    }
    std::erase_if(shell, [&](const Splat& splat) {
      return std::abs(plane->height(splat.centre)) < 1.5F * plane->thickness ||
             found.clearance(splat.centre) < 0;
    });
  }
  return found;
}

}  // namespace diorama::make::cutting
