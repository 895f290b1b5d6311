#include "render/cpu/splat_shadows.h"

#include "render/cpu/mesh_tiles.h"

namespace diorama::render::cpu {
namespace {

constexpr float density_cell = 0.04F;  // metres
/// Finer texels than this are blurred, so that every edge is some centimetres soft.
constexpr float soft_enough = 0.025F;
/// One ray is followed for each square of this many texels.
constexpr int square_side = 4;

}  // namespace

Target target_of(const ShadowBox& shadow, uint32_t side) {
  return {Pose{z_axis}.matrix({1, 1, -1}) * shadow.to_texels(side), vec3(0), glm::uvec2(side),
          false};
}

float SplatShadows::reach_from(vec3 texel, std::span<const Receiver> receivers) const {
  const vec3 from = transform_point(to_world_, texel);
  float reach = shadow_gone_at;
  for (const auto& [density, object] : receivers) {
    const Pose back = object->pose.inverse();
    reach = object->scale *
            density->past_first_surface(back * from / object->scale,
                                        back.rotation * glm::normalize(vec3(to_world_[2])),
                                        reach / object->scale);
  }
  return reach;
}

Bounds SplatShadows::finish_square(glm::ivec2 corner, std::span<const Receiver> receivers,
                                   std::span<ShadowTexel> texels) const {
  const auto place_of = [&](glm::ivec2 texel) {
    return static_cast<size_t>(std::clamp(texel.y, 0, side_ - 1)) * side_ +
           std::clamp(texel.x, 0, side_ - 1);
  };
  uint32_t any = 0;
  for (int row = -1; row <= square_side; ++row) {
    for (int column = -1; column <= square_side; ++column) {
      any |= covered_[place_of(corner + glm::ivec2(column, row))];
    }
  }
  std::array<vec2, size_t{square_side} * square_side>
      found{};  // Each texel's cover, and its depth.
  float deepest = 0;
  for (int at = 0; any != 0 && std::cmp_less(at, found.size()); ++at) {
    float nearest = 0;
    for (int tap = blurs_ ? 0 : 4; tap < (blurs_ ? 9 : 5); ++tap) {
      const size_t place = place_of(
          corner + glm::ivec2(at % square_side + tap % 3 - 1, at / square_side + tap / 3 - 1));
      found[at].x += covered_[place] / (blurs_ ? 36.0F : 4.0F);
      nearest = std::max(nearest, nearness_[place]);
    }
    found[at].y = (1 - nearest) * depth_scale_;
    deepest = found[at].x > 0 ? std::max(deepest, found[at].y) : deepest;
  }
  Bounds shadow;
  float end = 0;
  if (deepest > 0) {
    end = std::min(deepest + reach_from({vec2(corner) + square_side / 2.0F, deepest}, receivers) /
                                 glm::length(to_world_[2]),
                   deepest_in_texel);
  }
  for (int at = 0; std::cmp_less(at, found.size()); ++at) {
    const glm::uvec3 parts(255 * found[at].x + 0.5F, found[at].y, std::ceil(end));
    texels[place_of(corner + glm::ivec2(at % square_side, at / square_side))] =
        parts.x != 0 ? parts.x | parts.y << 8 | parts.z << 20 : 0;
    if (parts.x != 0) {
      shadow.add({vec3(corner - 1, parts.y), vec3(corner + square_side + 1, parts.z)});
    }
  }
  return shadow;
}

void SplatShadows::redraw(const DrawList& list, std::span<Draw> casters, const ShadowBox& box,
                          std::span<const Receiver> receivers, SplatShadowMap& map) {
  blurs_ = box.texel < soft_enough;
  poser_.clear();
  poser_.pose(list, casters, workers_);
  triangles_.bin(casters, target_of(box, side_), workers_);
  const int columns = side_ / static_cast<int>(tile_side);
  const int squares = side_ / square_side;
  const int each = squares / columns;
  std::vector<size_t> tiles;
  Bytes stale(static_cast<size_t>(squares) * squares);
  for (size_t tile = 0; tile < used_.size(); ++tile) {
    if (used_[tile] || triangles_.any_in(tile)) {
      tiles.push_back(tile);
    }
    if (triangles_.any_in(tile)) {
      // The blur reaches into the squares round a tile.
      const glm::ivec2 first = glm::max(glm::ivec2(tile % columns, tile / columns) * each - 1, 0);
      const glm::ivec2 end = glm::min(first + each + 2, squares);
      for (int row = first.y; row < end.y; ++row) {
        std::fill_n(&stale[row * squares + first.x], end.x - first.x, 1);
      }
    }
    used_[tile] = triangles_.any_in(tile);
  }
  workers_.for_each(tiles.size(), [&](size_t at) {
    draw_cover_tile(triangles_, tiles[at], side_, covered_, nearness_);
  });
  map.texels.assign(covered_.size(), 0);
  map.volumes.assign(used_.size(), {});
  workers_.for_each(map.volumes.size(), [&](size_t tile) {
    for (int at = 0; at < each * each; ++at) {
      const glm::ivec2 square =
          glm::ivec2(tile % columns, tile / columns) * each + glm::ivec2(at % each, at / each);
      if (stale[square.y * squares + square.x] != 0) {
        map.volumes[tile].add(finish_square(square * square_side, receivers, map.texels));
      }
    }
  });
  std::erase_if(map.volumes, std::mem_fn(&Bounds::empty));
  for (Bounds& volume : map.volumes) {
    volume = volume.transformed(to_world_);
  }
}

Bytes SplatShadowMap::tiles_shadowed(const View& view) const {
  const size_t columns = view.padded().x / tile_side;
  Bytes tiles(view.plane_size() / tile_pixels);
  for (const Bounds& volume : volumes) {
    const Rect under = view.tiles_under(volume);
    for (size_t row = under.min.y / tile_side; row < under.max.y / tile_side; ++row) {
      std::fill_n(&tiles[row * columns + under.min.x / tile_side],
                  (under.max.x - under.min.x) / tile_side, 1);
    }
  }
  return tiles;
}

bool SplatShadows::draw(const scene::Frame& frame, const DrawList& list, const Light& light,
                        const View& view, Shading& shading, SplatShadowMap& map) {
  const auto fitted = [&](int side) {
    // A stand-in light does not know where the scan's own shadows fall.
    return frame.light.sun && light.sun
               ? fit_shadow(*light.sun, list.caster_bounds, view, side, frame.shadow_reach)
               : ShadowBox();
  };
  int side = view.plane_size() > size_t{256} * 256 ? 512 : 256;
  // In the smallest pictures, a pixel is wider than the blur would be.
  side =
      view.plane_size() <= size_t{128} * 128 && fitted(side).texel < soft_enough ? side / 2 : side;
  const ShadowBox box = fitted(side);
  std::vector<Receiver> receivers;
  uint64_t hash = side;
  for (const scene::SplatObject& object : frame.splats) {
    if (box.texel > 0 && object.lit && !object.casts_shadow) {
      receivers.emplace_back(details_.density(object.cloud, density_cell / object.scale), &object);
      hash = hash_bytes(
          bytes_of_value(object.pose),
          hash ^ std::bit_cast<uint64_t>(receivers.back().density.get()) ^ object.cloud->count);
    }
  }
  if (receivers.empty()) {
    return false;
  }
  const float box_depth = 1 / glm::length(vec3(glm::transpose(box.matrix)[2]));
  depth_scale_ = deepest_in_texel * box_depth / (box_depth + shadow_gone_at);
  const mat4 to_map = Pose().matrix({1, 1, depth_scale_}) * box.to_texels(side);
  std::vector<Draw> casters = list.casters_in(box);
  const bool changes = map.key.changes(list, casters, box, hash);
  if (changes) {
    if (std::exchange(side_, side) != side) {
      covered_.assign(static_cast<size_t>(side) * side, 0);
      nearness_.assign(covered_.size(), 0);
      used_.assign(covered_.size() / tile_pixels, false);
    }
    to_world_ = glm::inverse(to_map);
    redraw(list, casters, box, receivers, map);
  }
  shading.add_shadow(light, to_map, side, view);
  shading.shadows = map.texels;
  return changes;
}

}  // namespace diorama::render::cpu
