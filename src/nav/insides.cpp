#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "nav/tile.h"

namespace diorama::nav {

namespace {

using Triangle = std::array<uint32_t, 3>;

struct Welded {
  std::vector<vec3> points;
  std::vector<Triangle> triangles;
};

Welded weld(std::span<const vec3> corners) {
  Welded mesh;
  std::unordered_map<uint64_t, uint32_t> known;
  known.reserve(corners.size() / 3);
  for (size_t at = 0; at + 2 < corners.size(); at += 3) {
    Triangle triangle{};
    for (size_t corner = 0; corner < 3; ++corner) {
      const glm::ivec3 millimetres = glm::round(corners[at + corner] * 1000.0F);
      const auto [entry, is_new] =
          known.try_emplace(hash_bytes(bytes_of_value(millimetres)), mesh.points.size());
      if (is_new) {
        mesh.points.push_back(corners[at + corner]);
      }
      triangle[corner] = entry->second;
    }
    std::ranges::sort(triangle);
    if (triangle[0] != triangle[1] && triangle[1] != triangle[2]) {
      mesh.triangles.push_back(triangle);
    }
  }
  std::ranges::sort(mesh.triangles);
  mesh.triangles.erase(std::ranges::unique(mesh.triangles).begin(), mesh.triangles.end());
  return mesh;
}

/// Triangles that hang together.
struct Shell {
  std::vector<Triangle> triangles;
  Bounds box;
  float highest_rim = -infinity;  ///< Of the edges that have one triangle.
};

std::map<uint32_t, Shell> shells_of(const Welded& mesh) {
  std::vector<uint32_t> parents(mesh.points.size());
  std::ranges::iota(parents, 0);
  const auto root = [&](uint32_t point) {
    while (parents[point] != point) {
      point = parents[point] = parents[parents[point]];
    }
    return point;
  };
  std::vector<std::pair<uint32_t, uint32_t>> edges;
  for (const auto& [a, b, c] : mesh.triangles) {
    parents[root(b)] = root(a);
    parents[root(c)] = root(a);
    edges.insert(edges.end(), {{a, b}, {b, c}, {a, c}});
  }
  std::map<uint32_t, Shell> shells;
  for (const Triangle& triangle : mesh.triangles) {
    Shell& shell = shells[root(triangle[0])];
    shell.triangles.push_back(triangle);
    for (const uint32_t point : triangle) {
      shell.box.add(mesh.points[point]);
    }
  }
  std::ranges::sort(edges);
  for (size_t at = 0; at < edges.size(); ++at) {
    const auto [from, to] = edges[at];
    if ((at == 0 || edges[at - 1] != edges[at]) &&
        (at + 1 == edges.size() || edges[at + 1] != edges[at])) {
      float& rim = shells[root(from)].highest_rim;
      rim = std::max({rim, mesh.points[from].y, mesh.points[to].y});
    }
  }
  return shells;
}

/// The heights at which the upright through each cell crosses the shell.
std::map<std::pair<int, int>, std::vector<float>> crossings_of(const Shell& shell,
                                                               std::span<const vec3> points,
                                                               const Bounds& area, float cell) {
  // Off the cell's middle, so that it does not run along the diagonals of tidy meshes.
  constexpr vec2 probe{0.4813F, 0.5271F};
  const auto place = [&](vec3 point) {
    return vec2(point.x - area.min.x, point.z - area.min.z) / cell - probe;
  };
  const auto cross = [](vec2 one, vec2 other) { return one.x * other.y - one.y * other.x; };
  std::map<std::pair<int, int>, std::vector<float>> crossings;
  for (const auto& [first, second, third] : shell.triangles) {
    const vec2 a = place(points[first]);
    const vec2 b = place(points[second]);
    const vec2 c = place(points[third]);
    const float whole = cross(b - a, c - a);
    const glm::ivec2 min = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0F);
    const glm::ivec2 max = glm::min(glm::floor(glm::max(a, glm::max(b, c))), place(area.max));
    for (int z = min.y; z <= max.y && whole != 0; ++z) {
      for (int x = min.x; x <= max.x; ++x) {
        const vec2 at(x, z);
        const vec3 shares =
            vec3(cross(b - at, c - at), cross(c - at, a - at), cross(a - at, b - at)) / whole;
        if (std::min({shares.x, shares.y, shares.z}) >= 0) {
          crossings[{x, z}].push_back(
              glm::dot(shares, vec3(points[first].y, points[second].y, points[third].y)));
        }
      }
    }
  }
  return crossings;
}

}  // namespace

std::vector<Filling> insides_of(std::vector<vec3>& corners, std::span<const vec3> starts,
                                const Bounds& area, float cell, float least_height) {
  const Welded mesh = weld(corners);
  corners.clear();
  for (const auto& [a, b, c] : mesh.triangles) {
    corners.insert(corners.end(), {mesh.points[a], mesh.points[b], mesh.points[c]});
  }
  std::vector<Filling> fillings;
  for (const auto& [root, shell] : shells_of(mesh)) {
    const Bounds& box = shell.box;
    const auto holds = [&](vec3 start) { return box.distance_to(start + y_axis / 2.0F) == 0; };
    // One that is open underneath alone stands on something, and counts as closed.
    if (box.size().y < least_height || shell.highest_rim > box.min.y + 0.01F ||
        std::ranges::any_of(starts, holds)) {
      continue;
    }
    for (auto& [column, heights] : crossings_of(shell, mesh.points, area, cell)) {
      std::ranges::sort(heights, std::greater());
      heights.push_back(box.min.y);
      for (size_t top = 0; top + 1 < heights.size(); top += 2) {
        fillings.push_back({{column.first, column.second}, heights[top + 1], heights[top]});
      }
    }
  }
  return fillings;
}

}  // namespace diorama::nav
