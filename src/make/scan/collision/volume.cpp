#include "make/scan/collision/volume.h"

#include <algorithm>

namespace diorama::make::scan {

namespace {

constexpr float finest_cell = 0.05F;
constexpr float most_cubes = 24e6F;
constexpr float most_columns = 4e5F;
/// A scan's far background is no ground to walk on, metres.
constexpr float widest_reach = 60;
/// A cube is solid when surface covers this share of one of its faces.
constexpr float least_cover = 0.12F;
/// Anything smaller that touches nothing else is no part of the place, m².
constexpr float least_speck = 0.35F;

float cell_for(const Bounds& box) {
  const vec3 extent = box.size() + vec3(1, 3, 1);
  return std::max({finest_cell, std::cbrt(extent.x * extent.y * extent.z / most_cubes),
                   std::sqrt(extent.x * extent.z / most_columns), glm::length(extent) / 4000});
}

/// As much of the scan as leaves the cubes fine enough where it is dense.
Bounds box_for(std::span<const vec3> centres, bool indoors) {
  Bounds core = core_of(centres, 0.05F);
  Bounds all = core_of(centres, 0.0002F);
  const Bounds most = core_of(centres, 0.01F);
  const float low = indoors ? most.min.y - 0.5F : std::min(2 * core.min.y, -6.0F);
  const float high = indoors ? most.max.y + 0.5F : std::max(1.2F * core.max.y, 8.0F);
  all.min.y = std::min(0.0F, std::max(all.min.y, low));
  all.max.y = std::max(0.0F, std::min(all.max.y, std::max(high, 3.0F)));
  core.min.y = all.min.y;
  core.max.y = all.max.y;
  const float coarsest = std::max(indoors ? 0.07F : 0.12F, 1.25F * cell_for(core));
  const vec3 reach = glm::max(core.size() * 0.1F, widest_reach - core.size() / 2.0F);
  for (int step = 0;; ++step) {
    const vec3 out = reach * std::pow(0.85F, static_cast<float>(step));
    const Bounds box{glm::max(all.min, core.min - out), glm::min(all.max, core.max + out)};
    if (cell_for(box) <= coarsest) {
      return box;
    }
  }
}

}  // namespace

Volume::Volume(std::span<const Splat> splats, std::span<const vec3> dense, bool indoors) {
  const Bounds box = box_for(dense, indoors);
  cell = cell_for(box);
  // The floor lies in the middle of a layer. Above all is room for a fence that nobody jumps over.
  origin = (glm::floor(box.min / cell) - 4.5F) * cell;
  size = glm::ivec3((box.max - origin) / cell) + glm::ivec3(5, 5 + cells(2), 5);
  slots.resize(static_cast<size_t>(size.x) * size.y * size.z);
  for (const Splat& splat : splats) {
    deposit(splat);
  }
  for (uint32_t& slot : slots) {
    slot = surfaces[slot].w >= least_cover * cell * cell ? slot : 0;
  }
  for (vec4& sum : std::span(surfaces).subspan(1)) {
    sum = {origin + vec3(sum) / sum.w, sum.w};
  }
  drop_specks();
}

/// Spreads its cover over its two longer axes.
void Volume::deposit(const Splat& splat) {
  constexpr float reach = 1.5F;  // standard deviations
  constexpr int most_steps = 24;
  const vec3& sizes = splat.size;
  const int thinnest = longest_axis(-sizes);
  const mat3 turn = glm::mat3_cast(splat.rotation);
  const std::array axes{(thinnest + 1) % 3, (thinnest + 2) % 3};
  const vec2 lengths = 2 * reach * vec2(sizes[axes[0]], sizes[axes[1]]);
  const glm::ivec2 steps = glm::clamp(glm::ceil(lengths / (0.8F * cell)), 1.0F, float{most_steps});
  const float cover = splat.cover() / (steps.x * steps.y);
  for (int step = 0; step < steps.x * steps.y && cover > 0; ++step) {
    const vec2 offset =
        ((vec2(step % steps.x, step / steps.x) + 0.5F) / vec2(steps) - 0.5F) * lengths;
    const vec3 point = splat.centre + turn[axes[0]] * offset.x + turn[axes[1]] * offset.y - origin;
    if (const glm::ivec3 at = glm::floor(glm::clamp(point / cell, -1.0F, 1e6F)); has(at)) {
      uint32_t& slot = slots[index(at)];
      if (slot == 0) {
        slot = surfaces.size();
        surfaces.emplace_back(0);
        counts.push_back(0);
      }
      // It thins out towards its rim.
      const vec2 out = offset / glm::max(lengths, 1e-12F) * (2 * reach);
      const float weight = steps == glm::ivec2(1) ? 1 : 1.6F * std::exp(-glm::dot(out, out) / 2);
      surfaces[slot] += vec4(point, 1) * (cover * weight);
      counts[slot] += splat.opacity * weight / (steps.x * steps.y);
    }
  }
}

bool Volume::is_blocked(glm::ivec2 at, float floor, float height) const {
  for (int level = layer(floor) + cells(0.3F, 2); level <= layer(floor + height); ++level) {
    if (solid({at.x, level, at.y})) {
      return true;
    }
  }
  return false;
}

void Volume::drop_specks() {
  std::vector<bool> seen(surfaces.size());
  seen[0] = true;
  std::vector<glm::ivec3> part;
  for (size_t start = 0; start < slots.size(); ++start) {
    if (seen[slots[start]]) {
      continue;
    }
    seen[slots[start]] = true;
    part = {glm::ivec3(start / size.y % size.x, start % size.y, start / size.y / size.x)};
    for (size_t next = 0; next < part.size(); ++next) {
      for (int side = 0; side < 27; ++side) {
        const glm::ivec3 to = part[next] + glm::ivec3(side % 3, side / 3 % 3, side / 9) - 1;
        if (has(to) && !seen[slots[index(to)]]) {
          seen[slots[index(to)]] = true;
          part.push_back(to);
        }
      }
    }
    // A floor that was scanned thinly comes in specks too.
    const auto is_floor = [&](glm::ivec3 at) { return std::abs(surface(at).y) < cell; };
    if (part.size() < std::max(least_speck / (cell * cell), 12.0F) &&
        !std::ranges::all_of(part, is_floor)) {
      for (const glm::ivec3 at : part) {
        slots[index(at)] = 0;
      }
    }
  }
}

}  // namespace diorama::make::scan
