#pragma once

#include <functional>
#include <span>

#include "core/math.h"

namespace diorama::benchmark {

/// Wooden cubes of 1 kg over a plane, in Jolt alone, with its own thread pool. `middles` are their
/// poses. Returns the function that takes one step.
std::function<void()> bare_jolt(std::span<const Pose> middles, float side, unsigned threads);

}  // namespace diorama::benchmark
