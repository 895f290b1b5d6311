#include "view/terrain_patches.h"

#include <algorithm>

#include "load/solids/terrain_shapes.h"

namespace diorama::view {
namespace {

constexpr int patch_cells = 16;
/// Within this many patches of the eye, a level is drawn. Less, and neighbours could be two levels
/// apart, or one of them be morphing where the other needs it still.
constexpr float least_range = 5 * patch_cells;
constexpr float morph_from = 0.8F;
constexpr uint64_t frames_kept = 60;

std::vector<float> ranges_of(const Terrain& terrain, int levels, bool exact) {
  std::vector<float> ranges = terrain.level_ranges;
  ranges.resize(levels);
  float least = least_range;
  float most = 512;
  for (float& range : ranges) {
    range = exact ? 2 * most : std::clamp(range, least, most);
    least = 2 * range;
    most *= 2;
  }
  return ranges;
}

vec3 normal_at(const assets::Relief& relief, glm::ivec2 at, int stride) {
  return glm::normalize(vec3(relief.at(at.x - stride, at.y) - relief.at(at.x + stride, at.y),
                             2 * stride,
                             relief.at(at.x, at.y - stride) - relief.at(at.x, at.y + stride)));
}

/// As `mesh.wgsl` reads it: the coordinates hold where a vertex morphs to and the terrain's side,
/// and the colour holds the normal there.
assets::Model patch_model(const world::LiveTerrain& terrain, int stride, glm::ivec2 first) {
  const assets::Relief& relief = terrain.relief();
  const auto normal = [&](glm::ivec2 at, int step) {
    return terrain.record().shading ? normal_at(relief, glm::min(at, relief.side), step) : y_axis;
  };
  constexpr uint32_t across = patch_cells + 1;
  assets::Primitive primitive;
  for (uint32_t vertex = 0; vertex < across * across; ++vertex) {
    const glm::ivec2 cell(vertex % across, vertex / across);
    const glm::ivec2 at = first + cell * stride;
    // The far edges stay where they are, also on a map whose side is odd.
    const glm::ivec2 coarse = glm::mix(first + cell / 2 * 2 * stride, at,
                                       glm::greaterThanEqual(at, glm::ivec2(relief.side)));
    const vec3 target = relief.corner(coarse.x, coarse.y);
    primitive.vertices.push_back(
        {relief.corner(at.x, at.y),
         normal(at, stride),
         {vec2(target), vec2(target.z, relief.side)},
         glm::u16vec4(vec4(normal(coarse, 2 * stride) + 1.0F, 2) * 32767.5F)});
    if (cell.x < patch_cells && cell.y < patch_cells) {
      primitive.indices.append_range(std::array{vertex, vertex + across, vertex + across + 1,
                                                vertex, vertex + across + 1, vertex + 1});
    }
  }
  return assets::model_of({std::move(primitive)}, {});
}

}  // namespace

void TerrainPatches::forget_stale(const world::LiveTerrain& terrain) {
  std::erase_if(patches_, [&](const auto& entry) {
    const auto [level, x, z] = entry.first;
    const int margin = 2 << level;
    const glm::ivec2 low = glm::ivec2(x, z) - margin;
    const glm::ivec2 high = glm::ivec2(x, z) + (patch_cells << level) + margin;
    const auto touches = [&](const auto& edit) {
      const glm::ivec2 first(edit.first.first, edit.first.second);
      return edit.second > edits_seen_ &&
             glm::all(glm::lessThanEqual(low, first + load::terrain_square)) &&
             glm::all(glm::greaterThanEqual(high, first));
    };
    return frames_ - entry.second.used > frames_kept ||
           (edits_seen_ != terrain.edits && std::ranges::any_of(terrain.edited_at, touches));
  });
  edits_seen_ = terrain.edits;
}

void TerrainPatches::add(const world::LiveTerrain& terrain, scene::ModelObject object, vec3 eye,
                         bool exact, scene::Frame& frame) {
  ++frames_;
  forget_stale(terrain);
  const std::optional<vec3> own = terrain.local(eye);
  if (!own) {
    return;
  }
  const int side = terrain.relief().side;
  // Distances are in cells, and level: height counts only as the eye's above the ground under it.
  const vec2 at(own->x, own->z + side);
  object.matrix = terrain.matrix();
  const float above = (own->y - terrain.relief().height({own->x, own->z})) *
                      glm::length(object.matrix[1]) / glm::length(object.matrix[0]);
  const int top = std::bit_width(static_cast<unsigned>((side - 1) / patch_cells));
  const std::vector<float> ranges = ranges_of(terrain.record(), top + 1, exact);

  for (std::vector<Key> open{{top, 0, 0}}; !open.empty();) {
    const Key key = open.back();
    open.pop_back();
    const auto [level, x, z] = key;
    const int size = patch_cells << level;
    if (x >= side || z >= side) {
      continue;
    }
    const float distance =
        glm::length(vec3(glm::clamp(at, vec2(x, z), vec2(x + size, z + size)) - at, above));
    const float ends = ranges[level];
    if (level > 0 && distance < ranges[level - 1]) {
      for (const int quarter : {0, 1, 2, 3}) {
        open.push_back({level - 1, x + quarter % 2 * size / 2, z + quarter / 2 * size / 2});
      }
      continue;
    }
    Patch& patch = patches_[key];
    patch = {patch.model
                 ? patch.model
                 : std::make_shared<assets::Model>(patch_model(terrain, 1 << level, {x, z})),
             frames_};
    object.model = patch.model;
    // Without morphing, vertices still jump at the end of the range, which keeps the cracks shut.
    object.morph = {vec3(own->x, above, own->z),
                    ends * (terrain.record().morph ? morph_from : 0.998F), ends * 0.999F};
    frame.models.push_back(object);
  }
}

}  // namespace diorama::view
