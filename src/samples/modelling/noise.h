#pragma once

#include "core/math.h"

namespace diorama::samples {

/// From 0 to 1, and the same all over each unit cell.
float cell_noise(vec3 point);
/// From 0 to 1, smooth, with features about one unit across.
float noise(vec3 point);
/// `noise` with finer layers over it, each half the size and strength of the last.
float layered_noise(vec3 point, int layers);

/// Point `index` of `count` spread evenly over the unit disc, which is turned by `turns`.
vec2 disc_point(int index, int count, float turns);

inline float ramp(float from, float to, float value) {
  return glm::smoothstep(from, to, value);
}

}  // namespace diorama::samples
