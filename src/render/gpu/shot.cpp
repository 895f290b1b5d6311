#include "render/gpu/shot.h"

namespace diorama::render {
namespace {

constexpr uint32_t widest_atlas = 8192;
/// Each pixel takes about 100 bytes of the adapter's memory.
constexpr size_t most_atlas_pixels = size_t{1} << 22;
constexpr uint32_t widest_shadow_atlas = 4096;

glm::uvec2 cell_for(glm::uvec2 picture) {
  return (picture + tile_side - 1U) / tile_side * tile_side;
}

Rect floor_rect(const PlainWorld& plain, const View& view) {
  const vec3 under(view.eye.x, plain.height, view.eye.z);
  const vec3 reach(plain.floor_to, 0, plain.floor_to);
  return view.tiles_under({under - reach, under + reach});
}

}  // namespace

Atlas::Atlas(glm::uvec2 picture_size, size_t count)
    : picture(picture_size),
      cell(cell_for(picture)),
      // About square, which keeps each side within the limit.
      columns(std::clamp<size_t>(std::ceil(std::sqrt(1.0 * count * cell.y / cell.x)), 1,
                                 std::min<size_t>(count, widest_atlas / cell.x))),
      size(corner_of(count - 1) + picture) {
  size.x = (columns - 1) * cell.x + picture.x;
}

size_t Atlas::room_for(glm::uvec2 picture_size, uint32_t shadow_side) {
  const glm::uvec2 cell = cell_for(picture_size);
  const size_t maps_across = widest_shadow_atlas / shadow_side;
  return std::clamp<size_t>(most_atlas_pixels / cell.x / cell.y, 1, maps_across * maps_across);
}

void Shot::prepare(const scene::Frame& given, const View& seen, const ShotOptions& options,
                   Details& details, cpu::SplatShadows& shadows) {
  frame = &given;
  view = seen;
  light = light_of(given);
  list.gather(given, view, options.usual_triangles, details);
  Budget budget = options.budget;
  budget.wait = given.blocking;
  visible.find(given.splats, view, budget, details);
  Shading shaded(given, light, view);
  drawn = {};
  shadow = {};
  if (options.sensors.colour) {
    const bool peeled = !given.splats.empty() && list.has_glass_behind_glass();
    drawn = {list.covered[0], list.covered[1], peeled ? list.covered[1] : Rect()};
    drawn[0].add(given.plain ? floor_rect(*given.plain, view) : Rect());
    on_splats_changed |= shadows.draw(given, list, light, view, shaded, on_splats);
  }
  shading = static_cast<const ShadingUniform&>(shaded);
  if (light.sun && !(drawn[0].empty() && drawn[1].empty())) {
    shadow =
        fit_shadow(*light.sun, list.caster_bounds, view, options.shadow_side, given.shadow_reach);
  }
  casters = list.casters_in(shadow);
  shadow_changed |= shadow.texel > 0 && shadow_key.changes(list, casters, shadow);
}

void Shot::clear() {
  frame = nullptr;
  visible.objects.clear();
  casters.clear();
  list.clear();
}

}  // namespace diorama::render
