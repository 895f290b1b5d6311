#include "make/scan/collision/columns.h"

#include <algorithm>

namespace diorama::make::scan {
namespace {

constexpr float level_within = 0.85F;  // The cosine of a surface's tilt, times its flatness.
constexpr int columns_across = 36;

}  // namespace

Columns::Columns(std::span<const Sample> samples, vec3 up) : turn(turn_to_upright(up)) {
  std::vector<vec3> points(samples.size());
  std::ranges::transform(samples, points.begin(),
                         [&](const Sample& each) { return turn * each.position; });
  box = core_of(points, 0.01F);
  const float margin = 0.05F * glm::length(box.size()) + 1e-6F;
  box = {box.min - margin, box.max + margin};
  const vec2 size(box.size().x, box.size().z);
  // Few points fill few columns.
  side = std::sqrt(size.x * size.y /
                   std::min<float>(columns_across * columns_across, 1 + samples.size() / 24.0F));
  stacks = {glm::ivec2(size / side) + 1, {}};
  for (size_t at = 0; at < samples.size(); ++at) {
    if (const vec3 inside = (points[at] - box.min) / side; box.distance_to(points[at]) == 0) {
      Sample& each = stacks[{inside.x, inside.z}].emplace_back(samples[at]);
      each.position = points[at];
      each.normal = turn * each.normal;
    }
  }
  for (std::vector<Sample>& stack : stacks.values) {
    std::ranges::sort(stack, {}, [](const Sample& each) { return each.position.y; });
  }
}

float Columns::area_between(glm::ivec2 at, float low, float high, Facing facing) const {
  float area = 0;
  for (const Sample& each : stacks[at]) {
    const float along = std::abs(each.normal.y) / (glm::length(each.normal) + 1e-9F);
    const bool counts = facing == Facing::any ||
                        along > (facing == Facing::level ? level_within : 0.97F) ||
                        (facing == Facing::square && along < 0.2F);
    area += counts && each.position.y >= low && each.position.y <= high ? each.area : 0;
  }
  return area / (side * side);
}

float Columns::end_of(glm::ivec2 at, int way) const {
  const std::vector<Sample>& stack = stacks[at];
  float area = 0;
  for (size_t next = 0; next < stack.size(); ++next) {
    const Sample& each = stack[way > 0 ? next : stack.size() - 1 - next];
    if (area += each.area; area > 0.15F * side * side) {
      return each.position.y;
    }
  }
  return NAN;
}

float Columns::asymmetry() const {
  const float slack = box.size().y / 24;
  float all = 1e-9F;
  float unmatched = 0;
  for (const glm::ivec2 at : stacks.cells()) {
    for (const Sample& each : stacks[at]) {
      if (std::abs(each.normal.y) > 0.5F) {
        const float mirrored = box.min.y + box.max.y - each.position.y;
        const auto next = std::ranges::lower_bound(
            stacks[at], mirrored - slack, {}, [](const Sample& other) { return other.position.y; });
        all += each.area / (side * side);
        unmatched += next == stacks[at].end() || next->position.y > mirrored + slack
                         ? each.area / (side * side)
                         : 0;
      }
    }
  }
  return unmatched / all;
}

float squareness_of(std::span<const Sample> samples, vec3 up) {
  float area = 1e-20F;
  float square = 0;
  for (const Sample& each : samples) {
    const float along = std::abs(glm::dot(unit_or(each.normal, up), up));
    area += each.area * glm::length(each.normal);
    square += along > 0.97F || along < 0.2F ? each.area * glm::length(each.normal) : 0;
  }
  return square / area;
}

}  // namespace diorama::make::scan
