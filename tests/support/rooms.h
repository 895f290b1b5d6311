#pragma once

#include "support/scenes.h"

namespace diorama::test {

/// Splats over a mesh, `gap` apart, each colour by its place.
std::vector<Splat> scan_of(const TriangleMesh& mesh, float gap = 0.04F, float opacity = 1);
/// A room 6 m along x, 4 m along z and 2.6 m high, on y = 0. It has a counter 0.9 m high from x =
/// 2, a table and a crate. With `faults`, the wall at -x is faint and the one at +z has a gap of 2
/// m.
std::vector<Splat> scanned_room(float gap = 0.04F, bool faults = false);
/// Lone splats all through the box of the others, and as far again round it.
void add_floaters(std::vector<Splat>& splats, size_t count);

/// Has the player walk, run and jump at random. Returns where their feet were at each step.
std::vector<vec3> wander(World& world, int seconds, uint64_t seed = 1);

}  // namespace diorama::test
