#pragma once

#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

/// Little-endian floats, row by row. A sample that is not finite is a hole and comes back as NaN.
Result<std::vector<float>> decode_heights(ByteView file, size_t columns, size_t rows);

}  // namespace diorama::assets
