#include "world/things/spatial_index.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// A thing is filed under the square of the ground that holds its middle.
constexpr float cell_side = 4;
/// Where things wider than a square are filed. No square has this key.
constexpr uint64_t wide_things = uint64_t{1} << 63;

glm::ivec2 cell_at(vec2 point) {
  return {glm::floor(glm::clamp(point, -4 * world_reach, 4 * world_reach) / cell_side)};
}

uint64_t key_of(glm::ivec2 cell) {
  return uint64_t{static_cast<uint32_t>(cell.x)} << 32 | static_cast<uint32_t>(cell.y);
}

}  // namespace

void SpatialIndex::resize(size_t count) {
  const size_t before = entries_.size();
  const auto is_gone = [&](Index thing) { return std::cmp_greater_equal(thing, count); };
  if (count < before) {
    std::erase_if(marked_, is_gone);
    for (auto& [key, things] : cells_) {
      std::erase_if(things, is_gone);
    }
  }
  entries_.resize(count);
  marked_.reserve(count);
  for (size_t thing = before; thing < count; ++thing) {
    moved(static_cast<Index>(thing));
  }
}

void SpatialIndex::moved(Index thing) {
  if (!entries_[thing].marked) {
    entries_[thing].marked = true;
    marked_.push_back(thing);
  }
}

void SpatialIndex::refile() {
  for (const Index thing : marked_) {
    Entry& entry = entries_[thing];
    const Bounds box = box_of_(thing);
    const bool wide = std::max(box.size().x, box.size().z) > cell_side;
    const uint64_t cell = wide ? wide_things : key_of(cell_at(scene::ground_of(box.centre())));
    if (entry.filed && entry.cell != cell) {
      std::erase(cells_[entry.cell], thing);
      if (cells_[entry.cell].empty()) {
        cells_.erase(entry.cell);
      }
    }
    if (!entry.filed || entry.cell != cell) {
      cells_[cell].push_back(thing);
    }
    entry = {box, cell, true, false};
  }
  marked_.clear();
}

std::vector<Index> SpatialIndex::near(vec3 point, float radius) {
  refile();
  std::vector<std::pair<float, Index>> found;
  const auto search = [&](uint64_t key) {
    const auto cell = cells_.find(key);
    for (const Index thing : cell == cells_.end() ? std::span<const Index>() : cell->second) {
      if (const float distance = entries_[thing].box.distance_to(point); distance <= radius) {
        found.emplace_back(distance, thing);
      }
    }
  };
  const glm::ivec2 first = cell_at(scene::ground_of(point) - (radius + cell_side / 2));
  const glm::ivec2 last = cell_at(scene::ground_of(point) + (radius + cell_side / 2));
  if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > static_cast<double>(cells_.size())) {
    for (const auto& [key, things] : cells_) {
      search(key);
    }
  } else {
    search(wide_things);
    for (int column = first.x; column <= last.x; ++column) {
      for (int row = first.y; row <= last.y; ++row) {
        search(key_of({column, row}));
      }
    }
  }
  std::ranges::sort(found);
  std::vector<Index> things(found.size());
  std::ranges::transform(found, things.begin(), &std::pair<float, Index>::second);
  return things;
}

}  // namespace diorama::world
