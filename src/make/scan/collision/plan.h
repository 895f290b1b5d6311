#pragma once

#include <functional>

#include "core/math.h"

namespace diorama::make::scan {

/// A value for each square of the ground.
template <class T>
struct Plan {
  Plan() = default;
  Plan(glm::ivec2 cells, const T& value)
      : size(cells), values(static_cast<size_t>(cells.x) * cells.y, value) {}

  [[nodiscard]] bool has(glm::ivec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
  }
  T& operator[](glm::ivec2 at) { return values[static_cast<size_t>(at.y) * size.x + at.x]; }
  const T& operator[](glm::ivec2 at) const {
    return values[static_cast<size_t>(at.y) * size.x + at.x];
  }
  [[nodiscard]] std::vector<glm::ivec2> cells() const {
    std::vector<glm::ivec2> all(values.size());
    for (size_t at = 0; at < all.size(); ++at) {
      all[at] = {at % size.x, at / size.x};
    }
    return all;
  }

  glm::ivec2 size{0};
  std::vector<T> values;
};

using Mask = Plan<uint8_t>;

inline constexpr std::array<glm::ivec2, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// Spreads from the seeds, the nearest cells first, over each side that `enters` allows. That must
/// not allow a cell twice. Returns the seeds and all that was entered.
std::vector<glm::ivec2> spread(glm::ivec2 size, std::vector<glm::ivec2> seeds,
                               const std::function<bool(glm::ivec2 from, glm::ivec2 to)>& enters);

/// Cells from each to the nearest that has `value`. What lies outside the plan has 0.
Plan<float> distances_to(const Mask& mask, uint8_t value);

/// Visits each set of marked cells that hang together, by sides that `joins` allows.
void for_each_part(Mask left, const std::function<bool(glm::ivec2, glm::ivec2)>& joins,
                   const std::function<void(std::vector<glm::ivec2>)>& visit);

/// The largest of those sets.
Mask largest_part(const Mask& mask, const std::function<bool(glm::ivec2, glm::ivec2)>& joins);

/// For each marked cell, how many there are in the set that it belongs to.
Plan<int> part_sizes(const Mask& mask, const std::function<bool(glm::ivec2, glm::ivec2)>& joins);

/// Adds all that the mask surrounds. The plan's own rim stays outside, for the fence.
void fill_holes(Mask& mask);
/// With the gaps closed that are less than twice this many cells wide.
Mask closed(const Mask& mask, float cells);

}  // namespace diorama::make::scan
