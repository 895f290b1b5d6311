#include "make/scan/collision/ground.h"

#include <algorithm>

namespace diorama::make::scan {
namespace {

/// A gap in the floor's edge that is less than twice this wide is a hole, and is closed.
constexpr float bridged = 0.6F;
/// The floor carries on this far under furniture and walls.
constexpr float hidden_reach = 2;
/// A smaller patch by itself is no floor, m².
constexpr float least_ground_area = 1;
/// A gap in a floor that has another floor less far below it is a stairwell.
constexpr float stairwell_depth = 2.3F;

/// Each height becomes the median of those that were seen round it, and is then carried outwards.
void smooth(const Volume& volume, Storey& ground) {
  const int reach = std::min(volume.cells(0.15F, 2), 3);
  const int across = 2 * reach + 1;
  const Plan<float> raw = ground.heights;
  std::vector<glm::ivec2> seeds;
  std::vector<float> round;
  for (const glm::ivec2 at : raw.cells()) {
    round.clear();
    for (int next = 0; next < across * across && ground.seen[at] != 0; ++next) {
      if (const glm::ivec2 other = at + glm::ivec2(next % across, next / across) - reach;
          raw.has(other) && ground.seen[other] != 0) {
        round.push_back(raw[other]);
      }
    }
    if (!round.empty()) {
      std::ranges::nth_element(round, round.begin() + round.size() / 2);
      ground.heights[at] = round[round.size() / 2];
      seeds.push_back(at);
    }
  }
  Mask known = ground.seen;
  const std::vector<glm::ivec2> order =
      spread(raw.size, seeds, [&](glm::ivec2 from, glm::ivec2 to) {
        ground.heights[to] = known[to] != 0 ? ground.heights[to] : ground.heights[from];
        return std::exchange(known[to], 1) == 0;
      });
  for (int pass = 0; pass < 8; ++pass) {
    for (const glm::ivec2 at : std::span(order).subspan(seeds.size())) {
      float sum = 0;
      for (const glm::ivec2 side : sides) {
        sum += ground.heights[raw.has(at + side) ? at + side : at];
      }
      ground.heights[at] = sum / sides.size();
    }
  }
}

/// Sets `inside` to what was seen with its gaps closed, and forgets the scraps.
void outline(const Volume& volume, Storey& storey, float least_share) {
  storey.inside = closed(storey.seen, std::max(bridged / volume.cell, 2.0F));
  const Plan<int> sizes = part_sizes(storey.inside, [](glm::ivec2, glm::ivec2) { return true; });
  const float largest = std::ranges::max(sizes.values);
  const float least =
      std::max(least_ground_area / (volume.cell * volume.cell), least_share * largest);
  for (size_t at = 0; at < sizes.values.size(); ++at) {
    storey.inside.values[at] &= uint8_t{sizes.values[at] >= least};
    storey.seen.values[at] &= storey.inside.values[at];
  }
}

/// Carries a storey on to where floor must be, though the scan does not show it.
void complete(const Volume& volume, const Ground& ground, Storey& storey, bool wary) {
  const Mask near = storey.inside;
  const Plan<float> away = distances_to(near, 1);
  Mask blocked(near.size, 0);
  for (const glm::ivec2 at : blocked.cells()) {
    blocked[at] = volume.is_blocked(at, storey.heights[at], headroom);
    storey.inside[at] |= uint8_t{blocked[at] != 0 && away[at] * volume.cell < hidden_reach};
  }
  storey.inside = closed(storey.inside, std::max(bridged / 2 / volume.cell, 1.0F));
  const Mask sure = storey.inside;
  fill_holes(storey.inside);
  storey.free = storey.inside;
  for (const glm::ivec2 at : blocked.cells()) {
    const auto lies_under = [&](const Storey& other) {
      const float depth = storey.heights[at] - other.heights[at];
      return &other != &storey && other.seen[at] != 0 && depth > -0.3F &&
             (depth < stairwell_depth || near[at] == 0);
    };
    if (storey.seen[at] == 0 &&
        ((wary && sure[at] == 0) || std::ranges::any_of(ground, lies_under))) {
      storey.inside[at] = 0;
    }
    storey.free[at] = storey.inside[at] > blocked[at];
  }
}

}  // namespace

Ground find_ground(const Volume& volume, bool wary) {
  Ground ground = follow_floor(volume);
  for (Storey& storey : ground) {
    outline(volume, storey, &storey == ground.data() ? 0.02F : 0);
  }
  std::erase_if(ground,
                [](const Storey& storey) { return !std::ranges::contains(storey.seen.values, 1); });
  for (Storey& storey : ground) {
    smooth(volume, storey);
  }
  for (Storey& storey : ground) {
    complete(volume, ground, storey, wary);
  }
  return ground;
}

Ground underside_of(const Volume& volume) {
  const glm::ivec2 size(volume.size.x, volume.size.z);
  Ground ground;
  Storey& storey = ground.emplace_back(Plan<float>(size, 0), Mask(size, 0));
  for (const glm::ivec2 at : storey.seen.cells()) {
    for (glm::ivec3 cube(at.x, 0, at.y); cube.y < volume.size.y && storey.seen[at] == 0; ++cube.y) {
      // What is high over the floor is a roof, and has floor under it that was not scanned.
      storey.heights[at] = std::min(volume.surface(cube).y, 0.0F) - 1.5F * volume.cell;
      storey.seen[at] = volume.solid(cube);
    }
  }
  smooth(volume, storey);
  storey.inside = closed(storey.seen, std::max(bridged / volume.cell, 2.0F));
  fill_holes(storey.inside);
  return ground;
}

}  // namespace diorama::make::scan
