#include "samples/obstacles.h"

#include <algorithm>
#include <tuple>

namespace diorama::samples {
namespace {

constexpr size_t leaf_triangles = 2;

float area_of(const Bounds& bounds) {
  const vec3 size = bounds.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

Bounds Obstacles::Triangle::bounds() const {
  return {corner + glm::min(glm::min(first_side, second_side), 0.0F),
          corner + glm::max(glm::max(first_side, second_side), 0.0F)};
}

// Möller and Trumbore's test. A ray in the triangle's plane divides by zero and fails it.
bool Obstacles::Triangle::blocks(vec3 from, vec3 ray) const {
  const vec3 across = glm::cross(ray, second_side);
  const float scale = 1 / glm::dot(first_side, across);
  const vec3 offset = from - corner;
  const vec3 upward = glm::cross(offset, first_side);
  const float first = glm::dot(offset, across) * scale;
  const float second = glm::dot(ray, upward) * scale;
  const float share = glm::dot(second_side, upward) * scale;
  return first >= 0 && second >= 0 && first + second <= 1 && share > 0 && share < 1;
}

/// Orders the triangles, and returns where to cut them for the least area times count.
size_t Obstacles::split(std::span<Triangle> triangles) {
  const auto sort_along = [&](int axis) {
    std::ranges::stable_sort(triangles, {},
                             [&](const Triangle& one) { return one.bounds().centre()[axis]; });
  };
  const size_t count = triangles.size();
  std::vector<float> tail_costs(count);
  std::tuple<float, int, size_t> best(infinity, 0, count / 2);
  for (int axis = 0; axis < 3; ++axis) {
    sort_along(axis);
    Bounds tail;
    for (size_t cut = count - 1; cut > 0; --cut) {
      tail.add(triangles[cut].bounds());
      tail_costs[cut] = area_of(tail) * (count - cut);
    }
    Bounds head;
    for (size_t cut = 1; cut < count; ++cut) {
      head.add(triangles[cut - 1].bounds());
      best = std::min(best, {area_of(head) * cut + tail_costs[cut], axis, cut});
    }
  }
  sort_along(std::get<1>(best));
  return std::get<2>(best);
}

Obstacles::Obstacles(const TriangleMesh& mesh) {
  for (size_t index = 0; index < mesh.indices.size(); index += 3) {
    const auto corner = [&](size_t which) { return mesh.positions[mesh.indices[index + which]]; };
    triangles_.push_back({corner(0), corner(1) - corner(0), corner(2) - corner(0)});
  }
  std::vector<std::span<Triangle>> waiting{triangles_};
  while (!waiting.empty()) {
    const std::span<Triangle> triangles = waiting.back();
    waiting.pop_back();
    Node& node = nodes_.emplace_back();
    for (const Triangle& triangle : triangles) {
      node.bounds.add(triangle.bounds());
    }
    if (triangles.size() <= leaf_triangles) {
      node.triangles = triangles;
    } else {
      const size_t cut = split(triangles);
      waiting.insert(waiting.end(), {triangles.subspan(cut), triangles.first(cut)});
    }
  }
  for (size_t index = nodes_.size(); index-- > 0;) {
    const bool leaf = !nodes_[index].triangles.empty() || index + 1 == nodes_.size();
    nodes_[index].after = leaf ? index + 1 : nodes_[nodes_[index + 1].after].after;
  }
}

bool Obstacles::block(vec3 from, vec3 ray) const {
  // The nudge keeps a ray along an axis from multiplying zero by infinity.
  const vec3 inverse = 1.0F / (ray + 1e-12F);
  for (size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const vec3 low = (node.bounds.min - from) * inverse;
    const vec3 high = (node.bounds.max - from) * inverse;
    const auto enters = [&](int axis) { return std::min(low[axis], high[axis]); };
    const auto leaves = [&](int axis) { return std::max(low[axis], high[axis]); };
    if (std::max({enters(0), enters(1), enters(2), 0.0F}) >
        std::min({leaves(0), leaves(1), leaves(2), 1.0F})) {
      index = node.after;
      continue;
    }
    for (const Triangle& triangle : node.triangles) {
      if (triangle.blocks(from, ray)) {
        return true;
      }
    }
    ++index;
  }
  return false;
}

}  // namespace diorama::samples
