#include "render/fixed_things.h"

#include <ranges>

namespace diorama::render {

void find_fixed_things(const scene::Frame& frame, const View& view, Images& images) {
  // A scan's surface lies a little outside the box that was drawn round it, metres.
  constexpr float slack = 0.04F;
  const vec3 first_ray = view.ahead + (view.right * (0.5F - view.width / 2.0F) +
                                       view.down * (0.5F - view.height / 2.0F)) /
                                          view.focal;
  for (const auto& [thing, box] : frame.fixed_things | std::views::reverse) {
    const Bounds wide{box.min - slack, box.max + slack};
    const Rect tiles = view.tiles_under(wide);
    for (uint32_t y = tiles.min.y; y < std::min(tiles.max.y, view.height); ++y) {
      for (uint32_t x = tiles.min.x; x < std::min(tiles.max.x, view.width); ++x) {
        const size_t place = size_t{y} * view.width + x;
        if (images.things[place] == no_index && images.depth[place] > 0) {
          const vec3 point = view.eye + (first_ray + view.right * (x / view.focal) +
                                         view.down * (y / view.focal)) *
                                            images.depth[place];
          images.things[place] = glm::clamp(point, wide.min, wide.max) == point ? thing : no_index;
        }
      }
    }
  }
}

}  // namespace diorama::render
