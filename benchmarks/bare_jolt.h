#pragma once

#include <functional>
#include <span>

#include "core/math.h"

namespace diorama::benchmark {

struct BareJolt {
  std::function<void()> step;
  /// How many pairs of shapes have touched, over all the steps so far.
  std::function<size_t()> contacts;
};

/// Wooden cubes of 1 kg over a plane, in Jolt alone, with its own thread pool. `middles` are their
/// poses. Without `counts`, no contact is counted and counting costs no time.
BareJolt bare_jolt(std::span<const Pose> middles, float side, unsigned threads,
                   bool counts = false);

/// Returns one step of `CharacterVirtual`s with the player's capsule, who walk in circles on a mesh
/// and do not see each other.
std::function<void()> bare_characters(const TriangleMesh& ground, std::span<const vec3> places);

}  // namespace diorama::benchmark
