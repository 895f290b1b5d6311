#include "render/density.h"

#include "assets/splats/splat_set.h"

namespace diorama::render {
namespace {

constexpr int brick_side = 32;
constexpr size_t most_bricks = 2048;
/// A ray has met a surface once it has gone through this optical thickness, and has left it where
/// the cells are thinner than the second.
constexpr float surface_thickness = 1.2F;
constexpr float air_thickness = 0.3F;
/// A splat is spread over this many cells each way at most, and a surface is no deeper.
constexpr int widest_in_cells = 8;

size_t place_in_brick(glm::ivec3 cell) {
  return (cell.z * brick_side + cell.y) * brick_side + cell.x;
}

/// Spreads a splat over the disc of its two longer axes. `centre` and `size` are in cells of the
/// brick.
void spread_splat(const assets::Splat& splat, vec3 centre, vec3 size, std::span<float> sums) {
  constexpr float disc = 1.5F;  // standard deviations
  const int thinnest = longest_axis(-size);
  const mat3 axes = glm::mat3_cast(splat.rotation);
  const vec2 sides(size[(thinnest + 1) % 3], size[(thinnest + 2) % 3]);
  const glm::ivec2 reach = glm::min(disc * sides, static_cast<float>(widest_in_cells));
  const glm::ivec2 count = 2 * reach + 1;
  const float each =
      splat.opacity * std::min(1.0F, 2 * pi * sides.x * sides.y / (count.x * count.y));
  for (int row = -reach.y; row <= reach.y; ++row) {
    for (int column = -reach.x; column <= reach.x; ++column) {
      const vec3 at = centre + axes[(thinnest + 1) % 3] * static_cast<float>(column) +
                      axes[(thinnest + 2) % 3] * static_cast<float>(row);
      if (glm::clamp(at, 0.0F, brick_side - 0.001F) == at) {
        sums[place_in_brick(at)] += each;
      }
    }
  }
}

}  // namespace

Density::Brick Density::make_brick(glm::ivec3 brick) const {
  const vec3 origin = vec3(brick * brick_side) * cell_;
  std::vector<float> sums;
  for (const assets::SplatChunk& chunk : cloud_.chunks) {
    const float reach = std::min(2 * chunk.largest_size, widest_in_cells * cell_);
    if (glm::any(glm::lessThan(chunk.centres.max + reach, origin)) ||
        glm::any(glm::greaterThan(chunk.centres.min - reach, origin + brick_side * cell_))) {
      continue;
    }
    sums.resize(size_t{brick_side} * brick_side * brick_side);
    assets::SplatSet set;
    assets::unpack_chunk(cloud_, chunk, set);
    for (const assets::Splat& splat : set.splats) {
      spread_splat(splat, (splat.centre - origin) / cell_, splat.size / cell_, sums);
    }
  }
  Brick cells(sums.size());
  std::ranges::transform(sums, cells.begin(), [](float sum) {
    return static_cast<uint8_t>(std::min(16 * sum + 0.5F, 255.0F));
  });
  return cells;
}

float Density::past_first_surface(vec3 from, vec3 direction, float length) const {
  const std::scoped_lock lock(mutex_);
  if (bricks_.size() > most_bricks) {
    bricks_.clear();
  }
  constexpr float stride = 0.7F;  // cells
  float thickness = 0;
  int inside = 0;
  auto brick = bricks_.end();
  for (int step = 0; step * stride * cell_ < length; ++step) {
    const glm::ivec3 cell =
        glm::floor(glm::clamp(from / cell_ + direction * (step * stride), -1e9F, 1e9F));
    const glm::ivec3 within = cell & (brick_side - 1);
    const glm::ivec3 number = (cell - within) / brick_side;
    if (const std::array key{number.x, number.y, number.z};
        brick == bricks_.end() || brick->first != key) {
      brick = bricks_.find(key);
      brick = brick != bricks_.end() ? brick : bricks_.emplace(key, make_brick(number)).first;
    }
    const float here = brick->second.empty() ? 0 : brick->second[place_in_brick(within)] / 16.0F;
    if (thickness > surface_thickness && (here < air_thickness || ++inside > widest_in_cells)) {
      return (step * stride + 1) * cell_;
    }
    // Haze does not add up to a surface.
    thickness = here < air_thickness ? thickness / 2 : thickness + here * stride;
  }
  return length;
}

}  // namespace diorama::render
