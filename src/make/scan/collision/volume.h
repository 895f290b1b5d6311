#pragma once

#include "make/scan/scan.h"

namespace diorama::make::scan {

/// An upright scan as cubes, each with the surface that passes through it.
struct Volume {
  /// The floor of the splats is at y = 0. Doors need fine cubes, so `indoors` leaves out more of
  /// the far surroundings. `dense` are points that are spread as the scan's own are.
  Volume(std::span<const Splat> splats, std::span<const vec3> dense, bool indoors);

  [[nodiscard]] bool has(glm::ivec3 at) const {
    return glm::clamp(at, glm::ivec3(0), size - 1) == at;
  }
  /// Columns lie in one piece.
  [[nodiscard]] size_t index(glm::ivec3 at) const {
    return (static_cast<size_t>(at.z) * size.x + at.x) * size.y + at.y;
  }
  /// The mean position of its surface, and that surface's area. All zeros where there is none.
  [[nodiscard]] vec4 surface(glm::ivec3 at) const {
    return has(at) ? surfaces[slots[index(at)]] : vec4(0);
  }
  [[nodiscard]] bool solid(glm::ivec3 at) const { return has(at) && slots[index(at)] != 0; }
  [[nodiscard]] vec3 position(vec3 at) const { return origin + at * cell; }
  [[nodiscard]] int layer(float height) const {
    return static_cast<int>(std::floor((height - origin.y) / cell));
  }
  /// A length in cells, and `least` at least.
  [[nodiscard]] int cells(float metres, int least = 1) const {
    return std::max(least, static_cast<int>(std::lround(metres / cell)));
  }

  /// The size of the splats in a solid cube.
  [[nodiscard]] float grain(glm::ivec3 at) const {
    return std::sqrt(surfaces[slots[index(at)]].w / (2 * pi * counts[slots[index(at)]]));
  }
  /// Whether anything is solid in a column, from a step above a floor up to a height over it.
  [[nodiscard]] bool is_blocked(glm::ivec2 at, float floor, float height) const;

  vec3 origin{0};
  float cell = 0;
  glm::ivec3 size{0};
  std::vector<uint32_t> slots;
  std::vector<vec4> surfaces{vec4(0)};
  std::vector<float> counts{0};  ///< Of opaque splats that would make each surface.

 private:
  void deposit(const Splat& splat);
  void drop_specks();
};

}  // namespace diorama::make::scan
