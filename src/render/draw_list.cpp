#include "render/draw_list.h"

#include <algorithm>

namespace diorama::render {
namespace {

constexpr float overlay_pull = 0.12F;

std::pair<const assets::Material&, WGPUBindGroup> material_for(const scene::ModelObject& object,
                                                               const assets::Primitive& primitive,
                                                               const GpuAsset& copy,
                                                               const GpuAsset* material_copy) {
  if (material_copy != nullptr) {
    return {object.material->materials[0], material_copy->materials[0].get()};
  }
  return {object.model->materials[primitive.material], copy.materials[primitive.material].get()};
}

void add_joints(const assets::Model& model, const assets::Node& node,
                std::span<const mat4> matrices, std::vector<mat4>& joints) {
  for (size_t joint = 0; node.skin >= 0 && joint < model.skins[node.skin].joints.size(); ++joint) {
    const assets::Skin& skin = model.skins[node.skin];
    joints.push_back(matrices[skin.joints[joint]] * skin.inverse_binds[joint]);
  }
}

/// A skinned vertex lies among the places to which its joints would each take it.
Bounds reach_of(const assets::Primitive& primitive, std::span<const mat4> skin) {
  if (skin.empty() || primitive.influences.empty()) {
    return primitive.bounds;
  }
  Bounds reach;
  for (const mat4& joint : skin) {
    reach.add(primitive.bounds.transformed(joint));
  }
  return reach;
}

}  // namespace

void DrawList::add(Draw draw, const Bounds& box, bool translucent, bool casts, const View& view) {
  if (casts) {
    casters.push_back(draw);
    caster_bounds.add(box);
  }
  if (const Rect tiles = view.tiles_under(box); !tiles.empty()) {
    draw.order = glm::dot(box.centre() - view.eye, view.ahead);
    layers[translucent].push_back(draw);
    covered[translucent].add(tiles);
  }
}

void DrawList::add_node(const scene::ModelObject& object, uint32_t index, const GpuAsset& copy,
                        const GpuAsset* material_copy, const View& view) {
  const assets::Model& model = *object.model;
  const assets::Node& node = model.nodes[index];
  const std::vector<mat4>& matrices = object.nodes.empty() ? model.rest : object.nodes;
  const auto first_joint = static_cast<uint32_t>(joints.size());
  add_joints(model, node, matrices, joints);
  const std::span<const mat4> skin = std::span(joints).subspan(first_joint);
  static const std::vector alone{mat4(1)};
  for (size_t number = 0; number < model.meshes[node.mesh].size(); ++number) {
    const assets::Primitive& primitive = model.meshes[node.mesh][number];
    const auto [material, bound] = material_for(object, primitive, copy, material_copy);
    const bool skinned = !skin.empty() && !primitive.influences.empty();
    const bool solid = primitive.topology == assets::Topology::triangles && !material.translucent();
    const Bounds local = reach_of(primitive, skin);
    for (const mat4& instance : node.instances.empty() ? alone : node.instances) {
      const mat4 matrix = skinned ? object.matrix : object.matrix * matrices[index] * instance;
      const bool mirrored = glm::determinant(mat3(skinned ? matrix * skin[0] : matrix)) < 0;
      const Draw draw{
          .state = {primitive.topology, skinned, material.double_sided, mirrored,
                    material.alpha_mode != assets::AlphaMode::opaque || object.opacity < 1,
                    object.morph.to > 0},
          .buffers = &copy.meshes[node.mesh][number],
          .material = bound,
          .indices = static_cast<uint32_t>(primitive.indices.size()),
          .instance = {matrix, object.opacity, first_joint, object.overlay ? overlay_pull : 0,
                       mirrored ? -1.0F : 1.0F, object.morph}};
      add(draw, local.transformed(matrix), material.translucent(), solid && object.casts_shadow,
          view);
    }
  }
}

void DrawList::gather(const scene::Frame& frame, const View& view, GpuAssets& gpu_assets) {
  for (auto& layer : layers) {
    layer.clear();
  }
  covered = {};
  casters.clear();
  caster_bounds = {};
  joints.clear();
  for (const scene::ModelObject& object : frame.models) {
    const GpuAsset& copy = *gpu_assets.upload(object.model);
    const GpuAsset* material = object.material ? gpu_assets.upload(object.material) : nullptr;
    const bool whole = copy.materials.size() == object.model->materials.size() &&
                       (material == nullptr || !material->materials.empty());
    for (uint32_t node = 0; whole && node < object.model->nodes.size(); ++node) {
      if (object.model->nodes[node].mesh >= 0 && (object.chosen.empty() || object.chosen[node])) {
        add_node(object, node, copy, material, view);
      }
    }
  }
  // Copies go together in the order of first sight, so that the picture of two surfaces at one
  // depth does not depend on where their buffers happen to lie.
  for (std::vector<Draw>* list : {layers.data(), &casters}) {
    std::map<std::pair<const GpuPrimitive*, WGPUBindGroup>, size_t> order;
    for (Draw& draw : *list) {
      draw.order = order.try_emplace({draw.buffers, draw.material}, order.size()).first->second;
    }
    std::ranges::stable_sort(*list, {},
                             [](const Draw& draw) { return std::pair(draw.state, draw.order); });
  }
  std::ranges::stable_sort(layers[1], std::greater(), &Draw::order);
}

}  // namespace diorama::render
