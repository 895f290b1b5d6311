#include "assets/models/model_levels.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "assets/models/simplify.h"

namespace diorama::assets {
namespace {

constexpr size_t fewest_indices = 24;
constexpr float share_kept = 0.35F;

std::vector<ModelLevels::Level> add_levels(const Primitive& primitive, std::vector<uint32_t>& all) {
  std::vector<ModelLevels::Level> levels;
  std::vector<uint32_t> last = primitive.indices;
  const vec3 size = primitive.bounds.size();
  for (float error = 0;
       primitive.topology == Topology::triangles && last.size() > fewest_indices;) {
    auto [fewer, strayed] = simplified(primitive, last, share_kept, 0.1F * glm::length(size));
    if (fewer.size() > last.size() * 3 / 4) {
      // Seams of normals or texture hold it; from afar they may be broken.
      fewer.resize(last.size());
      fewer.resize(meshopt_simplifySloppy(
          fewer.data(), last.data(), last.size(), &primitive.vertices[0].position.x,
          primitive.vertices.size(), sizeof(Vertex), static_cast<size_t>(last.size() * share_kept),
          0.2F, &strayed));
      strayed *= std::max({size.x, size.y, size.z});
    }
    if (fewer.empty() || fewer.size() > last.size() * 3 / 4) {
      break;
    }
    // Colours and normals lie in the vertices too, so a flat face also needs its triangles a while.
    error = std::max(error + strayed,
                     0.1F * glm::length(size) / std::sqrt(static_cast<float>(fewer.size())));
    levels.push_back(
        {static_cast<uint32_t>(all.size()), static_cast<uint32_t>(fewer.size()), error});
    all.append_range(fewer);
    last = std::move(fewer);
  }
  return levels;
}

}  // namespace

ModelLevels levels_of(const Model& model) {
  ModelLevels all;
  for (const std::vector<Primitive>& mesh : model.meshes) {
    all.levels.emplace_back();
    for (const Primitive& primitive : mesh) {
      all.levels.back().push_back(add_levels(primitive, all.indices));
    }
  }
  return all;
}

}  // namespace diorama::assets
