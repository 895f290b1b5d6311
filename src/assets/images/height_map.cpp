#include "assets/images/height_map.h"

#include <cmath>

#include "core/math.h"

namespace diorama::assets {

Result<std::vector<float>> decode_heights(ByteView file, size_t columns, size_t rows) {
  if (file.size() < columns * rows * sizeof(float)) {
    return fail("holds {} heights, and {} columns by {} rows need {}", file.size() / sizeof(float),
                columns, rows, columns * rows);
  }
  std::vector<float> heights(columns * rows);
  std::memcpy(heights.data(), file.data(), heights.size() * sizeof(float));
  for (float& height : heights) {
    if (!(std::abs(height) <= world_reach)) {
      height = std::numeric_limits<float>::quiet_NaN();
    }
  }
  return heights;
}

}  // namespace diorama::assets
