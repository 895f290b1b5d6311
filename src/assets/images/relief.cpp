#include "assets/images/relief.h"

#include <algorithm>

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

}  // namespace diorama::assets
