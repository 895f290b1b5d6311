// Follows a scan's floor from column to column, and from storey to storey.

#include <algorithm>
#include <ranges>

#include "make/scan/collision/ground.h"

namespace diorama::make::scan {
namespace {

constexpr float highest_step = 0.28F;
/// On average a floor rises no more steeply than this.
constexpr float steepest = 1;
/// Two sheets in a column that are nearer than this are the same.
constexpr float least_apart = 0.4F;
constexpr float least_headroom = 1.4F;
constexpr size_t most_storeys = 8;

/// The height of the sheet of surface nearest to `expected` that has air over it.
std::optional<float> sheet_near(const Volume& volume, glm::ivec2 at, float expected) {
  const auto cube = [&](int layer) { return glm::ivec3(at.x, layer, at.y); };
  const int fuzz = volume.cells(0.15F, 2);
  const auto has_air = [&](int layer) {
    return std::ranges::none_of(std::views::iota(0, volume.cells(0.3F, 2)), [&](int over) {
      return volume.solid(cube(layer + fuzz + 1 + over));
    });
  };
  const int middle = volume.layer(expected);
  int best = middle;
  float most = 0;
  for (int off = -volume.cells(highest_step); off <= volume.cells(highest_step); ++off) {
    if (const float weight = volume.surface(cube(middle + off)).w / (1 + off * off);
        weight > most && has_air(middle + off)) {
      best = middle + off;
      most = weight;
    }
  }
  vec2 sum(0);
  for (const int off : {-1, 0, 1}) {
    const vec4 surface = volume.surface(cube(best + off));
    sum += vec2(surface.y, 1) * surface.w * surface.w;
  }
  return most > 0 ? std::optional(sum.x / sum.y) : std::nullopt;
}

/// A spot of floor that has been come to.
struct Tread {
  glm::ivec2 at;
  float height;
  /// How far the way here has lately risen, and fallen, beyond the steepest slope. It allows a
  /// stair, and no scramble up a wall.
  vec2 excess{0};
};

std::optional<Tread> step_from(const Volume& volume, const Tread& from, glm::ivec2 way) {
  // A riser or a gap between treads may be a few columns with no floor of their own.
  for (int length = 1; length <= volume.cells(0.15F); ++length) {
    const glm::ivec2 to = from.at + way * length;
    if (const std::optional<float> height = sheet_near(volume, to, from.height)) {
      // The blur under a floor has some air over it too, but no headroom.
      if (std::abs(*height) > highest_step &&
          volume.is_blocked(to, *height + 0.15F, least_headroom)) {
        break;
      }
      const float rise = *height - from.height;
      const vec2 excess =
          glm::max(from.excess + vec2(rise, -rise) - steepest * length * volume.cell, 0.0F);
      return std::max(excess.x, excess.y) < highest_step ? std::optional(Tread{to, *height, excess})
                                                         : std::nullopt;
    }
    if (volume.is_blocked(to, from.height + highest_step, 1)) {
      break;
    }
  }
  return std::nullopt;
}

/// Spreads the last storey from the treads. Returns those that lay over or under it.
std::vector<Tread> spread_storey(const Volume& volume, Ground& ground, std::vector<Tread> open) {
  Storey& storey = ground.back();
  const auto is_known = [&](const Tread& tread) {
    return std::ranges::any_of(ground, [&](const Storey& other) {
      return other.seen[tread.at] != 0 &&
             std::abs(other.heights[tread.at] - tread.height) < least_apart;
    });
  };
  std::vector<Tread> left;
  for (size_t next = 0; next < open.size(); ++next) {
    const Tread tread = open[next];
    if (is_known(tread)) {
      continue;
    }
    if (std::exchange(storey.seen[tread.at], 1) != 0) {
      left.push_back(tread);
      continue;
    }
    storey.heights[tread.at] = tread.height;
    for (const glm::ivec2 side : sides) {
      if (!storey.seen.has(tread.at + side) || is_known({tread.at + side, tread.height})) {
        continue;
      }
      if (const std::optional<Tread> to = step_from(volume, tread, side)) {
        open.push_back(*to);
      }
    }
  }
  return left;
}

}  // namespace

Ground follow_floor(const Volume& volume) {
  const glm::ivec2 size(volume.size.x, volume.size.z);
  std::vector<Tread> open;
  for (const glm::ivec2 at : Mask(size, 0).cells()) {
    if (const auto height = sheet_near(volume, at, 0);
        height && std::abs(*height) < std::max(0.08F, volume.cell)) {
      open.push_back({at, *height});
    }
  }
  Ground ground;
  while (!open.empty() && ground.size() < most_storeys) {
    ground.push_back({{size, 0}, {size, 0}});
    open = spread_storey(volume, ground, std::move(open));
  }
  return ground;
}

}  // namespace diorama::make::scan
