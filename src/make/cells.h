#pragma once

#include "core/bytes.h"
#include "core/math.h"

namespace diorama::make {

/// A key for the cell of a grid that a point lies in. Adding 0 gives -0 the bytes of 0.
inline uint64_t cell_key(vec3 point, auto side) {
  return hash_bytes(bytes_of_value(glm::floor(point / side) + 0.0F));
}

}  // namespace diorama::make
