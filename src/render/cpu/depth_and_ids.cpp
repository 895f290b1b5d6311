#include "render/cpu/depth_and_ids.h"

#include <algorithm>

namespace diorama::render::cpu {

void tile_depth_and_ids(const VisibleSplats& visible, const View& view, const Projected* splats,
                        glm::uvec2 corner, std::span<uint64_t> list, Images& images) {
  std::ranges::sort(list);
  const glm::uvec2 end = glm::min(corner + tile_side, glm::uvec2(view.width, view.height));
  std::array<float, size_t{tile_side} * tile_side> light{};
  light.fill(1);
  uint32_t open = (end.x - corner.x) * (end.y - corner.y);
  for (size_t next = 0; next < list.size() && open != 0; ++next) {
    const auto slot = static_cast<uint32_t>(list[next]);
    const Projected& splat = splats[slot];
    const auto depth = std::bit_cast<float>(splat.depth);
    const vec2 centre = vec2(splat.x, splat.y) - 0.5F;
    const vec2 reach = std::sqrt(splat.peak) *
                       vec2(std::hypot(1 / splat.across, splat.shear / splat.down), 1 / splat.down);
    const glm::uvec2 low = glm::clamp(glm::ceil(centre - reach), vec2(corner), vec2(end));
    const glm::uvec2 high = glm::clamp(centre + reach + 1.0F, vec2(low), vec2(end));
    for (uint32_t at = 0; at < (high.x - low.x) * (high.y - low.y); ++at) {
      const glm::uvec2 pixel = low + glm::uvec2(at % (high.x - low.x), at / (high.x - low.x));
      float& left = light[(pixel.y - corner.y) * tile_side + pixel.x - corner.x];
      const vec2 off = vec2(pixel) - centre;
      const vec2 out(splat.across * (off.x - splat.shear * off.y), splat.down * off.y);
      const float exponent = splat.peak - glm::dot(out, out);
      if (left <= 0.5F || exponent <= 0) {
        continue;
      }
      left *= 1 - std::exp2(exponent) / 255;
      open -= uint32_t{left <= 0.5F};
      const size_t place = size_t{pixel.y} * view.width + pixel.x;
      if (left <= 0.5F && (images.depth[place] == 0 || depth < images.depth[place])) {
        const VisibleChunk& chunk =
            *(std::ranges::upper_bound(visible.chunks, slot, {}, &VisibleChunk::slot) - 1);
        images.depth[place] = depth;
        images.things[place] = visible.objects[chunk.object].object->thing;
      }
    }
  }
}

}  // namespace diorama::render::cpu
