#include "assets/models/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <ranges>

namespace diorama::assets {

namespace {

/// Keeps the vertices that the indices use.
template <class... Lists>
void compact(std::vector<uint32_t>& indices, size_t count, Lists&... lists) {
  std::vector<uint32_t> places(count);
  const size_t used =
      meshopt_optimizeVertexFetchRemap(places.data(), indices.data(), indices.size(), count);
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), places.data());
  const auto move = [&](auto& list) {
    if (!list.empty()) {
      meshopt_remapVertexBuffer(list.data(), list.data(), count, sizeof list[0], places.data());
      list.resize(used);
    }
  };
  (move(lists), ...);
}

/// Indices for about `share` of a primitive's triangles, or for more where they would stray farther
/// than `error`, in its own units. Also returns how far they do stray.
std::pair<std::vector<uint32_t>, float> simplified(const Primitive& primitive,
                                                   std::span<const uint32_t> indices, float share,
                                                   float error) {
  std::vector<uint32_t> fewer(indices.size());
  float strayed = 0;
  fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(),
                                &primitive.vertices[0].position.x, primitive.vertices.size(),
                                sizeof(Vertex), static_cast<size_t>(indices.size() * share), error,
                                meshopt_SimplifyErrorAbsolute, &strayed));
  return {std::move(fewer), strayed};
}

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

TriangleMesh simplified(const TriangleMesh& mesh, float error) {
  TriangleMesh simple = mesh;
  if (!mesh.indices.empty()) {
    // Vertices at one place would be taken for a seam, and kept.
    std::vector<uint32_t> first(mesh.positions.size());
    meshopt_generatePositionRemap(first.data(), &mesh.positions[0].x, first.size(), sizeof(vec3));
    std::vector<uint32_t> welded;
    for (size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
      const std::array corners{first[mesh.indices[at]], first[mesh.indices[at + 1]],
                               first[mesh.indices[at + 2]]};
      if (corners[0] != corners[1] && corners[1] != corners[2] && corners[0] != corners[2]) {
        welded.append_range(corners);
      }
    }
    simple.indices.resize(meshopt_simplify(simple.indices.data(), welded.data(), welded.size(),
                                           &mesh.positions[0].x, mesh.positions.size(),
                                           sizeof(vec3), 0, error, meshopt_SimplifyErrorAbsolute));
    compact(simple.indices, simple.positions.size(), simple.positions);
  }
  return simple;
}

Model lighter(Model model, size_t triangles, uint32_t texture_side) {
  constexpr float most_error = 0.01F;  // Of a primitive's size.
  const float share =
      std::min(0.5F, static_cast<float>(triangles) / std::max<size_t>(model.triangles, 1));
  for (Primitive& primitive : model.meshes | std::views::join) {
    const float error =
        most_error * glm::length(primitive.bounds.size()) * (share < 0.5F ? 1 : 0.1F);
    if (primitive.topology != Topology::triangles) {
      continue;
    }
    if (auto fewer = simplified(primitive, primitive.indices, share, error).first; !fewer.empty()) {
      primitive.indices = std::move(fewer);
      compact(primitive.indices, primitive.vertices.size(), primitive.vertices,
              primitive.influences);
    }
  }
  for (Material& material : model.materials) {
    // Without its map, a factor would hold for the whole surface.
    material.glow *= material.maps[Material::glow_map].texture ? 0.0F : 1.0F;
    material.metallic *= material.maps[Material::surface_map].texture ? 0.0F : 1.0F;
    material.transmission *= material.maps[Material::transmission_map].texture ? 0.0F : 1.0F;
    material.maps = {material.maps[Material::colour_map]};
  }
  shrink_textures(model, texture_side);
  model.measure();
  return model;
}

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
