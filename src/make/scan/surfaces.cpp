#include <algorithm>

#include "core/principal_axes.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

namespace {

constexpr size_t most_samples = 150'000;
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
    sample = {sample.position, axes[2] * flatness, area / patch.size()};
  }
}

}  // namespace

std::vector<Sample> sample_surfaces(std::span<const Splat> splats) {
  std::vector<Sample> samples(std::min(most_samples, splats.size()));
  for (size_t at = 0; at < samples.size(); ++at) {
    const Splat& splat = splats[at * splats.size() / samples.size()];
    samples[at] = {splat.centre, {}, splat.cover() * splats.size() / samples.size()};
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

}  // namespace diorama::make::scan
