#pragma once

#include "make/scan/collision/plan.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

/// Square is level or upright, as furniture is and a vault or a pitched roof is not.
enum class Facing : uint8_t { any, level, square };

/// A scan in columns, each sorted from the bottom up.
struct Columns {
  Columns(std::span<const Sample> samples, vec3 up);

  /// In faces of a column.
  [[nodiscard]] float area_between(glm::ivec2 at, float low, float high,
                                   Facing facing = Facing::any) const;
  /// The height of the lowest surface, or with -1 of the highest; NaN for an empty column.
  [[nodiscard]] float end_of(glm::ivec2 at, int way) const;
  /// How far the surface that faces up or down differs from its mirror image in the middle height,
  /// from 0 to 1.
  [[nodiscard]] float asymmetry() const;

  quat turn;
  Bounds box;
  float side = 1;
  Plan<std::vector<Sample>> stacks;
};

/// The share of the surface that is level or upright.
float squareness_of(std::span<const Sample> samples, vec3 up);

}  // namespace diorama::make::scan
