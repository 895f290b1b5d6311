#pragma once

#include "core/math.h"

namespace diorama::render {

/// The nine harmonics of a `Probe` in a direction.
inline std::array<float, 9> probe_terms(vec3 d) {
  return {0.282095F,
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
