#include "assets/relief.h"

#include <algorithm>

namespace diorama::assets {

float Relief::height(vec2 point) const {
  const vec2 grid = glm::clamp(point + vec2(0, side), 0.0F, static_cast<float>(side));
  const glm::ivec2 cell(grid);
  const vec2 share = glm::fract(grid);
  const auto along = [&](int z) { return glm::mix(at(cell.x, z), at(cell.x + 1, z), share.x); };
  return glm::mix(along(cell.y), along(cell.y + 1), share.y);
}

Result<Relief> relief_of(const Picture& picture) {
  constexpr uint32_t largest_side = 8192;
  if (picture.width != picture.height || picture.width < 2 || picture.width > largest_side) {
    return fail("is {} by {} pixels, and a height map is a square of 2 to {}", picture.width,
                picture.height, largest_side);
  }
  Relief relief{static_cast<int>(picture.width), std::vector<float>(picture.pixels.size() / 4)};
  for (size_t pixel = 0; pixel < relief.pixels.size(); ++pixel) {
    const uint8_t* colour = &picture.pixels[4 * pixel];
    relief.pixels[pixel] = std::max({colour[0], colour[1], colour[2]}) / 255.0F;
  }
  return relief;
}

}  // namespace diorama::assets
