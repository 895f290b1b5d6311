// Which way is up for a thing. It stands on a wide flat base whose underside the camera did not
// see, and it was lit from above. These signs are weak, so the habits of files count for much.

#include <algorithm>

#include "make/scan/collision/columns.h"

namespace diorama::make::scan {
namespace {

/// What each sign adds to the logarithm of a direction's odds.
namespace object_worth {
constexpr float base = 2;
constexpr float unseen = 1;
constexpr float lit = 2;
constexpr float mirrored = -1;
constexpr float at_origin = 1.5F;
constexpr float along_z = -0.5F;
constexpr float along_x = -1.5F;
}  // namespace object_worth

/// How wide the lowest slice is beside the whole, from 0 to 1.
float base_of(std::span<const vec3> points, const Bounds& box) {
  std::vector<vec3> low(points.begin(), points.end());
  std::erase_if(low, [&](vec3 point) { return point.y > box.min.y + 0.03F * box.size().y; });
  const vec3 share = glm::min(core_of(low, 0.03F).size() / glm::max(box.size(), 1e-20F), 1.0F);
  return std::sqrt(share.x * share.z);
}

float score_of(std::span<const Sample> samples, vec3 up) {
  const Columns columns(samples, up);
  std::vector<vec3> points;
  // For the tops and the undersides: their brightness, and how many points they have.
  vec2 tops(0, 1);
  vec2 undersides(0, 1);
  const float skin = 0.6F * columns.side;
  for (const std::vector<Sample>& stack : columns.stacks.values) {
    for (const Sample& each : stack) {
      points.push_back(each.position);
      if (std::abs(each.normal.y) > 0.4F) {
        const vec2 own(each.brightness, 1);
        tops += each.position.y > stack.back().position.y - skin ? own : vec2(0);
        undersides += each.position.y < stack.front().position.y + skin ? own : vec2(0);
      }
    }
  }
  const Bounds box = core_of(points, 0.003F);
  const auto lead = [](float one, float other) { return (one - other) / (one + other + 1e-9F); };
  // Editors and game makers put a thing's base at the origin.
  const bool at_origin = std::abs(box.min.y) < 0.06F * box.size().y;
  return object_worth::base * base_of(points, box) +
         object_worth::unseen * lead(tops.y, undersides.y) +
         object_worth::lit *
             std::clamp(lead(tops.x / tops.y, undersides.x / undersides.y), -0.3F, 0.3F) +
         (columns.asymmetry() < 0.05F ? object_worth::mirrored : 0) +
         (at_origin ? object_worth::at_origin : 0) + object_worth::along_z * std::abs(up.z) +
         object_worth::along_x * std::abs(up.x);
}

}  // namespace

Upright find_object_upright(std::span<const Sample> samples, std::optional<vec3> given,
                            const Habit& habit, Workers& workers) {
  Upright found{.up = given.value_or(habit.up), .up_confidence = 1};
  if (!given) {
    constexpr std::array ways{y_axis,         vec3(0, -1, 0), z_axis,
                              vec3(0, 0, -1), x_axis,         vec3(-1, 0, 0)};
    std::array<float, ways.size()> odds{};
    std::ranges::transform(ways, odds.begin(), [&](vec3 up) {
      return std::exp(score_of(samples, up) + (up == habit.up ? habit.strength : 0));
    });
    const auto* best = std::ranges::max_element(odds);
    found.up = ways[best - odds.begin()];
    found.up_confidence = *best / std::ranges::fold_left(odds, 0.0F, std::plus());
  }
  // A base or a patch of ground that is truly flat shows a tilt.
  if (const Upright levelled = find_upright(samples, found.up, habit, workers);
      levelled.floor_confidence > 0.7F) {
    found.up = levelled.up;
  }
  return found;
}

}  // namespace diorama::make::scan
