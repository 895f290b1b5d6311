#include "assets/images/relief.h"

#include <algorithm>
#include <cmath>

#include "core/math.h"

namespace diorama::assets {

float Relief::height(vec2 point) const {
  const vec2 grid = glm::clamp(point + vec2(0, side), 0.0F, static_cast<float>(side));
  const glm::ivec2 cell(grid);
  const vec2 share = glm::fract(grid);
  const auto along = [&](int z) { return glm::mix(at(cell.x, z), at(cell.x + 1, z), share.x); };
  return glm::mix(along(cell.y), along(cell.y + 1), share.y);
}

Result<Relief> decode_relief(ByteView file) {
  Bytes low_bytes;
  const Picture picture = DIORAMA_TRY(decode_image(file, &low_bytes));
  constexpr uint32_t largest_side = 8192;
  if (picture.width != picture.height || picture.width < 2 || picture.width > largest_side) {
    return fail("is {} by {} pixels, and a height map is a square of 2 to {}", picture.width,
                picture.height, largest_side);
  }
  Relief relief{static_cast<int>(picture.width), std::vector<float>(picture.pixels.size() / 4)};
  for (size_t pixel = 0; pixel < relief.pixels.size(); ++pixel) {
    for (size_t at = 4 * pixel; at < 4 * pixel + 3; ++at) {
      const int level =
          picture.pixels[at] << 8 | (low_bytes.empty() ? picture.pixels : low_bytes)[at];
      relief.pixels[pixel] = std::max(relief.pixels[pixel], level / 65535.0F);
    }
  }
  return relief;
}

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
