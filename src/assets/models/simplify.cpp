#include "assets/models/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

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

Model lighter(Model model, size_t triangles, uint32_t texture_side) {
  constexpr float most_error = 0.01F;  // Of a primitive's size.
  const float share =
      std::min(0.5F, static_cast<float>(triangles) / std::max<size_t>(model.triangles, 1));
  for (std::vector<Primitive>& mesh : model.meshes) {
    for (Primitive& primitive : mesh) {
      const float error =
          most_error * glm::length(primitive.bounds.size()) * (share < 0.5F ? 1 : 0.1F);
      if (std::vector fewer = primitive.topology == Topology::triangles
                                  ? simplified(primitive, primitive.indices, share, error).first
                                  : std::vector<uint32_t>();
          !fewer.empty()) {
        primitive.indices = std::move(fewer);
        compact(primitive.indices, primitive.vertices.size(), primitive.vertices,
                primitive.influences);
      }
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

}  // namespace diorama::assets
