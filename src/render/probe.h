#pragma once

#include <diorama/picture.h>

#include "core/math.h"

namespace diorama::render {

/// Where a pixel of a panorama looks. The middle column looks along -z.
inline vec3 direction_at(const Picture& panorama, size_t pixel) {
  const size_t row = pixel / panorama.width;
  const float down = (row + 0.5F) / panorama.height * pi;
  const float round = ((pixel % panorama.width + 0.5F) / panorama.width - 0.5F) * 2 * pi;
  return {std::sin(down) * std::sin(round), std::cos(down), -std::sin(down) * std::cos(round)};
}

/// The nine harmonics of a `Probe` in a direction.
inline std::array<float, 9> probe_terms(vec3 d) {
  return {constant_term,
          0.488603F * d.y,
          0.488603F * d.z,
          0.488603F * d.x,
          1.092548F * d.x * d.y,
          1.092548F * d.y * d.z,
          0.315392F * (3 * d.z * d.z - 1),
          1.092548F * d.x * d.z,
          0.546274F * (d.x * d.x - d.y * d.y)};
}

}  // namespace diorama::render
