#include "make/cutting/preview.h"

namespace diorama::make::cutting {

std::vector<vec3> preview_of(const Points& points, const CutOptions& options) {
  constexpr size_t most_looked_at = 400'000;
  constexpr size_t most_weighed = 14'000;
  const Region region = Region::of(options.box);
  const size_t stride = 1 + points.size() / most_looked_at;
  std::vector<uint32_t> near;
  for (size_t index = 0; index < points.size(); index += stride) {
    if (region.beyond(points.centre(index)) < Surfaces::margin) {
      near.push_back(static_cast<uint32_t>(index));
    }
  }
  const size_t thinning = 1 + near.size() / most_weighed;
  const Nearby sample = points.some({std::from_range, std::views::stride(near, thinning)});
  const Selection selection(region, sample.splats, rule_for(options),
                            static_cast<float>(stride * thinning), true);
  std::vector<vec3> taken;
  for (const Splat& splat : sample.splats) {
    if (selection.takes(splat)) {
      taken.push_back(splat.centre);
    }
  }
  return taken;
}

}  // namespace diorama::make::cutting
