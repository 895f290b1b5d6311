#pragma once

#include <functional>
#include <optional>

#include "samples/modelling/shapes.h"

namespace diorama::samples {

/// A point of a patch that is being painted.
struct Spot {
  vec3 position;
  vec2 where;  ///< In the patch's unit square.
  vec2 size;   ///< Of the patch, metres.
  float seed;  ///< Differs from patch to patch.

  [[nodiscard]] vec2 metres() const { return where * size; }
  /// To the nearest end and to the nearest side, metres.
  [[nodiscard]] vec2 margins() const { return glm::min(where, 1.0F - where) * size; }
};

struct Finish {
  std::function<vec3(const Spot&)> paint;  ///< Gives linear albedo.
  /// Metres between samples, along and across the grain. Unset for one colour throughout.
  std::optional<vec2> detail;
  float roughness = 0.7F;
  float metallic = 0;

  /// How many cells of that detail cover a patch of this size; at least one.
  [[nodiscard]] glm::ivec2 cells(vec2 size, vec2 otherwise) const {
    return glm::max(glm::round(size / detail.value_or(otherwise)), 1.0F);
  }
};

/// One colour throughout.
struct Plain {
  uint32_t display;
  float roughness = 0.7F;
  float metallic = 0;

  operator Finish() const;
};

constexpr Plain metal(uint32_t display, float roughness = 0.35F) {
  // Wholly metallic looks flat under a probe, which has nothing sharp to mirror.
  return {display, roughness, 0.75F};
}

/// Blotched between two colours, in patches about `scale` metres across.
Finish mottled(uint32_t first, uint32_t second, float scale, float detail);
/// One piece of wood to a patch, with its edges worn.
Finish wood(uint32_t display, vec2 detail = {0.05F, 0.009F});
/// Boards of this width side by side, butted at random, with dark gaps between.
Finish boards(uint32_t display, float width, vec2 detail);
/// For a wall that faces along z.
Finish brickwork();
Finish oriental_rug();

}  // namespace diorama::samples
