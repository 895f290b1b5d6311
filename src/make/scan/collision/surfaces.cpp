#include <algorithm>

#include "core/math.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

namespace {

constexpr size_t in_patch = 40;

/// Gives the samples of one patch its normal, and shares its area out among them. Each comes with
/// the cover of its splat for an area. The splats' own shapes say little: many are needles.
void fit_patch(std::span<Sample> patch) {
  vec3 mean(0);
  float cover = 0;
  for (const Sample& sample : patch) {
    mean += sample.position / static_cast<float>(patch.size());
    cover += sample.area;
  }
  mat3 spread(0);
  for (const Sample& sample : patch) {
    spread += glm::outerProduct(sample.position - mean, sample.position - mean);
  }
  const auto [variances, axes] = principal_axes(spread / static_cast<float>(patch.size()));
  const float flatness =
      patch.size() < 6 ? 0 : 1 - std::sqrt(variances.z / std::max(variances.y, 1e-20F));
  // Points spread evenly over a length have a twelfth of its square for their variance.
  const float area = std::min(12 * std::sqrt(variances.x * variances.y), 8 * cover);
  for (Sample& sample : patch) {
    sample.normal = axes[2] * flatness;
    sample.area = area / patch.size();
  }
}

}  // namespace

std::vector<Sample> sample_surfaces(const Surfaces& surfaces) {
  // The far surroundings have few of the points, and would make the rest a speck.
  const Bounds core = core_of(some_centres(surfaces.some, 50'000), 0.05F);
  const float reach = 0.4F * glm::length(core.size());
  std::vector<Sample> samples;
  for (const Splat& splat : surfaces.some) {
    if (core.distance_to(splat.centre) <= reach) {
      samples.push_back({splat.centre,
                         {},
                         splat.cover() * surfaces.count / surfaces.some.size(),
                         glm::dot(glm::clamp(splat.colour, 0.0F, 1.0F), vec3(1.0F / 3)),
                         splat.opacity,
                         std::max({splat.size.x, splat.size.y, splat.size.z})});
    }
  }
  for (std::vector<std::span<Sample>> open{samples}; !open.empty();) {
    const std::span<Sample> part = open.back();
    open.pop_back();
    if (part.size() <= in_patch) {
      fit_patch(part);
      continue;
    }
    Bounds box;
    for (const Sample& sample : part) {
      box.add(sample.position);
    }
    const vec3 side = box.size();
    const int axis = longest_axis(side);
    const size_t upper = std::ranges::partition(part, [&](const Sample& sample) {
                           return sample.position[axis] < box.centre()[axis];
                         }).size();
    const size_t lower = upper == 0 || upper == part.size() ? part.size() / 2 : part.size() - upper;
    open.insert(open.end(), {part.first(lower), part.subspan(lower)});
  }
  return samples;
}

vec3 nearest_mode(std::span<const Sample> samples, vec3 start) {
  for (const float within : {0.9F, 0.9F, 0.9F, 0.96F, 0.96F, 0.985F, 0.995F}) {
    vec3 sum(0);
    for (const Sample& each : samples) {
      const float along = glm::dot(each.normal, start);
      sum += std::abs(along) > within * glm::length(each.normal) ? each.normal * along * each.area
                                                                 : vec3(0);
    }
    start = unit_or(sum, start);
  }
  return start;
}

std::vector<vec3> main_directions(std::span<const Sample> samples) {
  std::vector<vec3> axes;
  for (const vec3 start : {y_axis, z_axis, x_axis, vec3(0, 1, 1), vec3(0, 1, -1), vec3(1, 1, 0),
                           vec3(1, -1, 0), vec3(1, 0, 1), vec3(1, 0, -1)}) {
    const vec3 mode = nearest_mode(samples, glm::normalize(start));
    if (std::ranges::none_of(axes,
                             [&](vec3 axis) { return std::abs(glm::dot(axis, mode)) > 0.97F; })) {
      axes.push_back(mode);
    }
  }
  return axes;
}

}  // namespace diorama::make::scan
