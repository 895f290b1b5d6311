#pragma once

#include "make/scan/plan.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

inline constexpr float headroom = 1.85F;

/// An upright scan as cubes, each with the surface that passes through it.
struct Volume {
  /// The floor of the splats is at y = 0.
  explicit Volume(std::span<const Splat> splats);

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

  vec3 origin{0};
  float cell = 0;
  glm::ivec3 size{0};
  std::vector<uint32_t> slots;
  std::vector<vec4> surfaces{vec4(0)};

 private:
  void deposit(const Splat& splat);
  void drop_specks();
};

/// Where a scan can be stood on.
struct Ground {
  Plan<float> heights;  ///< Everywhere: where no floor was seen, it carries on from round about.
  Mask seen;
  Mask inside;  ///< Within the fence.
  Mask free;    ///< Inside, and with headroom.
};

Ground find_ground(const Volume& volume);

struct Standing {
  vec3 spawn{0};
  float clearance = 0;  ///< Metres round the spawn that have headroom.
  bool is_room = false;
  float radius = 0;  ///< Round the spawn, within which there is floor.
};

/// The origin is where the scan was taken from, and is preferred if there is room there.
Standing find_standing(const Volume& volume, const Ground& ground);

/// A closed skin round the air that can be reached from the spawn, open only to the sky. What
/// stands higher than `eaves` carries on up as a fence, so that nobody climbs onto a room's walls.
TriangleMesh collision_of(const Volume& volume, const Ground& ground, vec3 spawn, float eaves);

}  // namespace diorama::make::scan
