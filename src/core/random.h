#pragma once

#include <cstdint>

namespace diorama {

/// SplitMix64. Its whole state is one number that a saved world can hold, and it gives the same
/// values with every standard library, which the standard's distributions do not.
struct Random {
  uint64_t state = 0;

  /// From 0 up to, but never, 1.
  float next() {
    state += 0x9e3779b97f4a7c15;
    uint64_t mixed = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return static_cast<float>(mixed >> 40) * 0x1p-24F;
  }

  float between(float low, float high) { return low + (high - low) * next(); }
};

}  // namespace diorama
