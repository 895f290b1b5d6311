#include "make/scan/plan.h"

#include <algorithm>
#include <utility>

namespace diorama::make::scan {

std::vector<glm::ivec2> spread(glm::ivec2 size, std::vector<glm::ivec2> seeds,
                               const std::function<bool(glm::ivec2, glm::ivec2)>& enters) {
  for (size_t next = 0; next < seeds.size(); ++next) {
    for (const glm::ivec2 side : sides) {
      const glm::ivec2 to = seeds[next] + side;
      if (glm::clamp(to, glm::ivec2(0), size - 1) == to && enters(seeds[next], to)) {
        seeds.push_back(to);
      }
    }
  }
  return seeds;
}

Plan<float> distances_to(const Mask& mask, uint8_t value) {
  Plan<float> distances(mask.size, world_reach);
  std::vector<glm::ivec2> cells = mask.cells();
  const float outside = value == 0 ? 0 : world_reach;
  for (const int way : {1, -1}) {
    for (const glm::ivec2 at : cells) {
      float& own = distances[at];
      own = mask[at] == value ? 0 : own;
      for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 1}, {0, 1}, {1, 1}}) {
        const glm::ivec2 from = at - way * step;
        own = std::min(own, (mask.has(from) ? distances[from] : outside) + glm::length(vec2(step)));
      }
    }
    std::ranges::reverse(cells);
  }
  return distances;
}

Mask largest_part(const Mask& mask, const std::function<bool(glm::ivec2, glm::ivec2)>& joins) {
  Mask left = mask;
  std::vector<glm::ivec2> largest;
  for (const glm::ivec2 start : mask.cells()) {
    if (std::exchange(left[start], 0) != 0) {
      std::vector<glm::ivec2> part =
          spread(mask.size, {start}, [&](glm::ivec2 from, glm::ivec2 to) {
            return left[to] != 0 && joins(from, to) && std::exchange(left[to], 0) != 0;
          });
      if (part.size() > largest.size()) {
        largest = std::move(part);
      }
    }
  }
  for (const glm::ivec2 at : largest) {
    left[at] = 1;
  }
  return left;
}

}  // namespace diorama::make::scan
