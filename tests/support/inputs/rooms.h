#pragma once

#include "support/inputs/scenes.h"

namespace diorama::test {

/// Splats over a mesh, `gap` apart, each colour by its place.
std::vector<Splat> scan_of(const TriangleMesh& mesh, float gap = 0.04F, float opacity = 1);
/// A room 6 m along x, 4 m along z and 2.6 m high, on y = 0. It has a counter 0.9 m high from x =
/// 2, a table and a crate. With `faults`, the wall at -x is faint and the one at +z has a gap of 2
/// m.
std::vector<Splat> scanned_room(float gap = 0.04F, bool faults = false);
/// Adds a parallelogram.
void add_sheet(TriangleMesh& mesh, vec3 corner, vec3 one, vec3 other);

struct Flight {
  float riser = 0.18F;
  float tread = 0.26F;
  int steps = 14;
  float width = 1.2F;

  [[nodiscard]] float top() const { return riser * steps; }
  [[nodiscard]] float run() const { return tread * steps; }
  /// Treads and risers that rise along +x from `foot`, the middle of their front edge.
  void add_to(TriangleMesh& mesh, vec3 foot) const;
};

/// A closed stairwell with 4 m of floor before x = 0, and a landing of 2 m. As in a real scan,
/// there is no floor under the stairs.
std::vector<Splat> scanned_stairs(const Flight& flight);
/// Turns, scales and moves them.
std::vector<Splat> placed(std::vector<Splat> splats, const Pose& pose, float scale = 1);

/// Lone splats all through the box of the others, and as far again round it.
void add_floaters(std::vector<Splat>& splats, size_t count);

/// Has the player walk, run and jump at random. Returns where their feet were at each step.
std::vector<vec3> wander(World& world, int seconds, uint64_t seed = 1);

}  // namespace diorama::test
