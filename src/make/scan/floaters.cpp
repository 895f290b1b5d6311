#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "make/scan/scan.h"

namespace diorama::make::scan {

namespace {

constexpr int levels = 10;
/// An opaque surface gives the 27 cells round a splat some 20 cell faces of cover.
constexpr float enough_cover = 1.5F;
constexpr float enough_of_usual = 0.15F;

uint64_t key_of(glm::ivec3 cell) {
  const glm::u64vec3 bits(cell & 0x1fffff);
  return bits.x | bits.y << 21 | bits.z << 42;
}

struct Cell {
  glm::ivec3 at{0};
  float cover = 0;
  float round = -1;  ///< Its own and its neighbours', once that has been asked for.
};

using Level = std::unordered_map<uint64_t, Cell>;

float cover_round(Level& level, glm::ivec3 at) {
  Cell& cell = level[key_of(at)];
  if (cell.round < 0) {
    cell.round = 0;
    for (int next = 0; next < 27; ++next) {
      const auto found = level.find(key_of(at + glm::ivec3(next % 3, next / 3 % 3, next / 9) - 1));
      cell.round += found != level.end() ? found->second.cover : 0;
    }
  }
  return cell.round;
}

float widest(const Splat& splat) {
  return std::max({splat.size.x, splat.size.y, splat.size.z});
}

float median(std::vector<float> values) {
  std::ranges::nth_element(values, values.begin() + values.size() / 2);
  return values[values.size() / 2];
}

/// A sky or a far skyline is of splats much larger than is usual, well outside all that are not.
std::vector<Splat> without_backdrop(std::span<const Splat> splats) {
  const float large = 6 * median({std::from_range, splats | std::views::transform(widest)});
  const vec3 middle = core_of(some_centres(splats, 50'000), 0.5F).centre();
  std::vector<float> distances;
  for (const Splat& splat : splats) {
    if (widest(splat) <= large) {
      distances.push_back(glm::distance(splat.centre, middle));
    }
  }
  const auto most = distances.begin() + distances.size() * 95 / 100;
  std::ranges::nth_element(distances, most);
  std::vector<Splat> kept(splats.begin(), splats.end());
  std::erase_if(kept, [&](const Splat& splat) {
    return widest(splat) > large && glm::distance(splat.centre, middle) > 2 * *most;
  });
  return kept;
}

}  // namespace

std::vector<Splat> without_floaters(std::span<const Splat> all) {
  std::vector<Splat> splats = without_backdrop(all);
  const float across = glm::length(core_of(some_centres(splats, 50'000), 0.05F).size());
  const float finest = std::max(across / std::min(100.0F, std::sqrt(splats.size() / 40.0F)), 1e-3F);
  const auto cell_of = [&](const Splat& splat) {
    return glm::ivec3(glm::floor(splat.centre / finest));
  };
  std::array<Level, levels> grids;
  for (const Splat& splat : splats) {
    Cell& cell = grids[0][key_of(cell_of(splat))];
    cell = {cell_of(splat), cell.cover + splat.cover()};
  }
  for (int level = 1; level < levels; ++level) {
    for (const auto& [key, fine] : grids[level - 1]) {
      Cell& cell = grids[level][key_of(fine.at >> 1)];
      cell = {fine.at >> 1, cell.cover + fine.cover};
    }
  }
  // Each is judged at its own size, since a far wall is made of few splats, and large ones.
  std::vector<float> covers;
  covers.reserve(splats.size());
  for (const Splat& splat : splats) {
    const int level =
        std::clamp(std::ilogb(std::max(4 * widest(splat) / finest, 1.0F)), 0, levels - 1);
    const float side = std::ldexp(finest, level);
    covers.push_back((cover_round(grids[level], cell_of(splat) >> level) - splat.cover()) /
                     (side * side));
  }
  const float least = std::min(enough_cover, enough_of_usual * median(covers));
  size_t kept = 0;
  for (size_t index = 0; index < splats.size(); ++index) {
    if (covers[index] >= least) {
      splats[kept++] = splats[index];
    }
  }
  splats.resize(kept != 0 ? kept : splats.size());
  return splats;
}

}  // namespace diorama::make::scan
