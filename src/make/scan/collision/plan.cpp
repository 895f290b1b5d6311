#include "make/scan/collision/plan.h"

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

void for_each_part(Mask left, const std::function<bool(glm::ivec2, glm::ivec2)>& joins,
                   const std::function<void(std::vector<glm::ivec2>)>& visit) {
  for (const glm::ivec2 start : left.cells()) {
    if (std::exchange(left[start], 0) != 0) {
      visit(spread(left.size, {start}, [&](glm::ivec2 from, glm::ivec2 to) {
        return left[to] != 0 && joins(from, to) && std::exchange(left[to], 0) != 0;
      }));
    }
  }
}

Mask largest_part(const Mask& mask, const std::function<bool(glm::ivec2, glm::ivec2)>& joins) {
  std::vector<glm::ivec2> largest;
  for_each_part(mask, joins, [&](std::vector<glm::ivec2> part) {
    if (part.size() > largest.size()) {
      largest = std::move(part);
    }
  });
  Mask result(mask.size, 0);
  for (const glm::ivec2 at : largest) {
    result[at] = 1;
  }
  return result;
}

void fill_holes(Mask& mask) {
  Mask outside(mask.size, 0);
  std::vector<glm::ivec2> rim = mask.cells();
  std::erase_if(rim,
                [&](glm::ivec2 at) { return glm::clamp(at, glm::ivec2(2), mask.size - 3) == at; });
  for (const glm::ivec2 at : rim) {
    outside[at] = 1;
  }
  spread(mask.size, rim, [&](glm::ivec2, glm::ivec2 to) {
    return mask[to] == 0 && std::exchange(outside[to], 1) == 0;
  });
  std::ranges::transform(outside.values, mask.values.begin(), std::logical_not());
}

Mask closed(const Mask& mask, float cells) {
  // With a margin, so that the plan's edge is not taken for the floor's.
  const int margin = static_cast<int>(cells) + 2;
  Mask wide(mask.size + 2 * margin, 0);
  for (const glm::ivec2 at : mask.cells()) {
    wide[at + margin] = mask[at];
  }
  std::ranges::transform(distances_to(wide, 1).values, wide.values.begin(),
                         [&](float away) { return away <= cells; });
  const Plan<float> inside = distances_to(wide, 0);
  Mask result = mask;
  for (const glm::ivec2 at : mask.cells()) {
    result[at] |= uint8_t{inside[at + margin] > cells};
  }
  return result;
}

Plan<int> part_sizes(const Mask& mask, const std::function<bool(glm::ivec2, glm::ivec2)>& joins) {
  Plan<int> sizes(mask.size, 0);
  for_each_part(mask, joins, [&](const std::vector<glm::ivec2>& part) {
    for (const glm::ivec2 at : part) {
      sizes[at] = static_cast<int>(part.size());
    }
  });
  return sizes;
}

}  // namespace diorama::make::scan
