#include <algorithm>

#include "make/scan/scan.h"

namespace diorama::make::scan {

std::vector<vec3> some_centres(std::span<const Splat> splats, size_t most) {
  std::vector<vec3> centres(std::min(most, splats.size()));
  for (size_t at = 0; at < centres.size(); ++at) {
    centres[at] = splats[at * splats.size() / centres.size()].centre;
  }
  return centres;
}

Bounds core_of(std::span<const vec3> points, float share) {
  Bounds core;
  std::vector<float> values(points.size());
  for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
    std::ranges::transform(points, values.begin(), [&](vec3 point) { return point[axis]; });
    const auto skipped = static_cast<size_t>(share * (points.size() - 1));
    std::ranges::nth_element(values, values.begin() + skipped);
    core.min[axis] = values[skipped];
    std::ranges::nth_element(values, values.end() - 1 - skipped);
    core.max[axis] = values[values.size() - 1 - skipped];
  }
  return core;
}

}  // namespace diorama::make::scan
