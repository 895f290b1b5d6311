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

}  // namespace diorama::benchmark
