#include <algorithm>

#include "core/random.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

std::vector<vec3> some_centres(std::span<const Splat> splats, size_t most) {
  std::vector<vec3> centres(std::min(most, splats.size()));
  for (size_t at = 0; at < centres.size(); ++at) {
    centres[at] = splats[at * splats.size() / centres.size()].centre;
  }
  return centres;
}

std::vector<Splat> some_of(std::span<const Splat> splats, size_t most) {
  std::vector<Splat> some(std::min(most, splats.size()));
  Random random;
  for (size_t at = 0; at < some.size(); ++at) {
    // One from each stretch of the list. Even steps would keep time with a grid of points.
    const size_t first = at * splats.size() / some.size();
    const size_t length = (at + 1) * splats.size() / some.size() - first;
    some[at] = splats[first + static_cast<size_t>(random.next() * length) % length];
  }
  return some;
}

Thinning::Thinning(std::span<const Splat> some, size_t count) {
  constexpr double most = 1.5e6;
  if (count <= most) {
    return;
  }
  // Lower by degrees, until about as many stay as may.
  for (const Splat& splat : some) {
    full_cover_ += splat.cover() / some.size() * (count / static_cast<float>(most));
  }
  for (int round = 0; round < 12; ++round) {
    double staying = 1;
    for (const Splat& splat : some) {
      staying += std::min(1.0F, splat.cover() / std::max(full_cover_, 1e-30F));
    }
    full_cover_ *= static_cast<float>(staying * count / some.size() / most);
  }
}

float Thinning::weight(float cover, size_t number) const {
  if (cover >= full_cover_) {
    return 1;
  }
  return Random{number}.next() * full_cover_ < cover ? full_cover_ / cover : 0;
}

}  // namespace diorama::make::scan
