#include <algorithm>

#include "make/scan/volume.h"

namespace diorama::make::scan {

namespace {

constexpr float highest_step = 0.25F;
/// A gap in the floor's edge that is less than twice this wide is a hole, and is closed.
constexpr float bridged = 0.6F;
/// The floor carries on this far under furniture and walls.
constexpr float hidden_reach = 2;

/// The height of the sheet of surface nearest to `expected`, if there is air over it.
std::optional<float> sheet_near(const Volume& volume, glm::ivec2 at, float expected) {
  const auto cube = [&](int layer) { return glm::ivec3(at.x, layer, at.y); };
  const int middle = volume.layer(expected);
  int best = middle;
  float most = 0;
  for (int off = -volume.cells(highest_step); off <= volume.cells(highest_step); ++off) {
    const float weight = volume.surface(cube(middle + off)).w / (1 + off * off);
    best = weight > most ? middle + off : best;
    most = std::max(most, weight);
  }
  const int fuzz = volume.cells(0.15F, 2);
  for (int over = fuzz + 1; over <= fuzz + volume.cells(0.3F, 2); ++over) {
    most = volume.solid(cube(best + over)) ? 0 : most;
  }
  vec2 sum(0);
  for (const int off : {-1, 0, 1}) {
    const vec4 surface = volume.surface(cube(best + off));
    sum += vec2(surface.y, 1) * surface.w * surface.w;
  }
  return most > 0 ? std::optional(sum.x / sum.y) : std::nullopt;
}

bool is_blocked(const Volume& volume, glm::ivec2 at, float floor, float height) {
  for (int layer = volume.layer(floor) + volume.cells(0.3F, 2);
       layer <= volume.layer(floor + height); ++layer) {
    if (volume.solid({at.x, layer, at.y})) {
      return true;
    }
  }
  return false;
}

/// Follows the floor from where it lies at 0, up and down slopes and stairs.
void follow_floor(const Volume& volume, Ground& ground) {
  std::vector<glm::ivec2> seeds;
  for (const glm::ivec2 at : ground.seen.cells()) {
    if (const auto height = sheet_near(volume, at, 0);
        height && std::abs(*height) < std::max(0.08F, volume.cell)) {
      ground.heights[at] = *height;
      ground.seen[at] = 1;
      seeds.push_back(at);
    }
  }
  spread(ground.seen.size, seeds, [&](glm::ivec2 from, glm::ivec2 to) {
    const auto height =
        ground.seen[to] != 0 ? std::nullopt : sheet_near(volume, to, ground.heights[from]);
    ground.heights[to] = height.value_or(ground.heights[to]);
    ground.seen[to] |= uint8_t{height.has_value()};
    return height.has_value();
  });
}

/// Each height becomes the median of those that were seen round it, and is then carried outwards.
void smooth(const Volume& volume, Ground& ground) {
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

/// Adds all that the mask surrounds. The plan's own rim stays outside, for the fence.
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

/// The share of the level directions from a cell in which something stands.
float enclosure_of(const Volume& volume, const Ground& ground, glm::ivec2 from) {
  constexpr int directions = 64;
  float share = 0;
  for (int direction = 0; direction < directions; ++direction) {
    const vec3 way = yaw_turn(360.0F * direction / directions) * z_axis * 0.5F;
    bool walled = false;
    for (vec2 at = vec2(from) + 0.5F; !walled && ground.seen.has(glm::floor(at));
         at += vec2(way.x, way.z)) {
      walled = is_blocked(volume, at, ground.heights[at] + 1.2F, 1);
    }
    share += walled ? 1.0F / directions : 0;
  }
  return share;
}

}  // namespace

Ground find_ground(const Volume& volume) {
  const glm::ivec2 size(volume.size.x, volume.size.z);
  Ground ground{{size, 0}, {size, 0}};
  follow_floor(volume, ground);
  ground.inside = largest_part(closed(ground.seen, std::max(bridged / volume.cell, 2.0F)),
                               [](glm::ivec2, glm::ivec2) { return true; });
  std::ranges::transform(ground.seen.values, ground.inside.values, ground.seen.values.begin(),
                         std::bit_and());
  smooth(volume, ground);
  const Plan<float> away = distances_to(ground.inside, 1);
  Mask blocked(size, 0);
  for (const glm::ivec2 at : blocked.cells()) {
    blocked[at] = is_blocked(volume, at, ground.heights[at], headroom);
    ground.inside[at] |= uint8_t{blocked[at] != 0 && away[at] * volume.cell < hidden_reach};
  }
  ground.inside = closed(ground.inside, std::max(bridged / 2 / volume.cell, 1.0F));
  fill_holes(ground.inside);
  ground.free = ground.inside;
  std::ranges::transform(ground.inside.values, blocked.values, ground.free.values.begin(),
                         std::greater());
  return ground;
}

Standing find_standing(const Volume& volume, const Ground& ground) {
  constexpr float roomy = 0.6F;
  const Mask largest = largest_part(ground.free, [](glm::ivec2, glm::ivec2) { return true; });
  const Plan<float> room = distances_to(largest, 0);
  const Plan<float> within = distances_to(ground.inside, 0);
  const float enough = std::min(roomy / volume.cell, std::ranges::max(room.values));
  const vec2 taken_at = -vec2(volume.origin.x, volume.origin.z) / volume.cell;
  glm::ivec2 best = glm::clamp(taken_at, vec2(0), vec2(room.size - 1));
  if (room[best] < std::max(enough, 1.0F) || ground.seen[best] == 0) {
    best = std::ranges::max(room.cells(), {}, [&](glm::ivec2 at) {
      return std::pair(std::min(room[at], 3 * enough), within[at]);
    });
  }
  const vec3 spawn = volume.position({best.x + 0.5F, 0, best.y + 0.5F});
  return {{spawn.x, ground.heights[best], spawn.z},
          (room[best] - 0.5F) * volume.cell,
          enclosure_of(volume, ground, best) > 0.55F,
          (within[best] - 1) * volume.cell};
}

}  // namespace diorama::make::scan
