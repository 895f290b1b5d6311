#include "samples/modelling/meshes.h"

#include <algorithm>

namespace diorama::samples {
namespace {

using assets::Material;
using assets::Model;
using assets::Primitive;

uint32_t material_for(Model& model, const Finish& finish) {
  const auto known = std::ranges::find_if(model.materials, [&](const Material& material) {
    return material.metallic == finish.metallic && material.roughness == finish.roughness;
  });
  const auto index = static_cast<uint32_t>(known - model.materials.begin());
  if (known == model.materials.end()) {
    // Shards and mudguards are open shells.
    model.materials.push_back(
        {.metallic = finish.metallic, .roughness = finish.roughness, .double_sided = true});
  }
  return index;
}

void add_patch(Primitive& primitive, const Patch& patch, const Finish& finish) {
  const vec2 size = patch.size();
  const glm::ivec2 cells = glm::max(patch.facets, finish.cells(size, vec2(infinity)));
  const float seed = primitive.vertices.size() % 997;
  add_grid_triangles(primitive.indices, primitive.vertices.size(), cells);
  for (const vec2 where : grid_points(cells)) {
    const vec3 position = patch.at(where);
    const vec3 albedo = glm::clamp(finish.paint({position, where, size, seed}), 0.0F, 1.0F);
    primitive.vertices.push_back({.position = position,
                                  .normal = patch.normal_at(where),
                                  .colour = vec4(albedo, 1) * 65535.0F});
  }
}

}  // namespace

void add_pieces(Model& model, std::vector<Primitive>& mesh, const Assembly& pieces) {
  for (const Piece& piece : pieces) {
    const uint32_t material = material_for(model, piece.finish);
    auto primitive = std::ranges::find(mesh, material, &Primitive::material);
    if (primitive == mesh.end()) {
      primitive = mesh.insert(mesh.end(), {.material = material});
    }
    for (const Patch& patch : piece.shape) {
      add_patch(*primitive, patch, piece.finish);
    }
  }
}

void add_node(Model& model, const std::string& name, const Assembly& pieces) {
  model.nodes.push_back({.name = name, .mesh = static_cast<int>(model.meshes.size())});
  add_pieces(model, model.meshes.emplace_back(), pieces);
}

}  // namespace diorama::samples
