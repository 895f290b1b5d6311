#include "render/draw_list.h"

#include <algorithm>
#include <ranges>

namespace diorama::render {
namespace {

constexpr float overlay_pull = 0.12F;
/// Pixels by which a coarser mesh may stray: as a rule, and in a frame of very many triangles.
constexpr float usual_error = 0.25F;
constexpr float largest_error = 1.5F;

/// A skinned vertex lies among the places to which its joints would each take it.
Bounds reach_of(const assets::Primitive& primitive, const std::optional<Bounds>& morphed,
                std::span<const mat4> skin) {
  Bounds reach;
  for (const auto& [own, joint] : std::views::zip(primitive.joint_bounds, skin)) {
    reach.add(own.empty() ? own : morphed.value_or(own).transformed(joint));
  }
  return reach;
}

Instance instance_of(const scene::ModelObject& object, const mat4& matrix, uint32_t first_joint,
                     bool mirrored) {
  return {matrix,
          object.opacity,
          first_joint,
          object.overlay ? overlay_pull : 0,
          mirrored ? -1.0F : 1.0F,
          object.morph,
          object.thing};
}

float scale_of(const mat4& matrix) {
  return std::max(
      {glm::length(vec3(matrix[0])), glm::length(vec3(matrix[1])), glm::length(vec3(matrix[2]))});
}

float largest_scale(std::span<const mat4> skin) {
  return std::ranges::max(skin | std::views::transform(scale_of));
}

/// How many pixels one unit of a model's own spans, at its nearest.
float pixels_per_unit(const mat4& matrix, const Bounds& box, const View& view) {
  return scale_of(matrix) * view.focal / std::max(box.distance_to(view.eye), mesh_near);
}

bool may_be_coarser(const scene::ModelObject& object) {
  return object.morph.to == 0 && !object.overlay && object.model->triangles > 100;
}

/// Whether it has more triangles than pixels could show.
bool is_too_fine(const scene::ModelObject& object, const View& view) {
  constexpr float pixels_per_triangle = 16;
  const assets::Model& model = *object.model;
  const float across =
      glm::length(model.bounds.size()) *
      pixels_per_unit(object.matrix, model.bounds.transformed(object.matrix), view);
  return model.triangles * pixels_per_triangle >
         std::min<float>(across * across, view.plane_size());
}

/// `most_error` is in the primitive's own units.
void coarsen(Draw& draw, float most_error) {
  if (!draw.levels) {
    return;
  }
  for (const assets::ModelLevels::Level& level :
       draw.levels->levels[draw.source.x][draw.source.y]) {
    if (level.error * draw.skin_scale <= most_error && level.count < draw.indices.size()) {
      draw.indices = std::span(draw.levels->indices).subspan(level.first, level.count);
    }
  }
}

/// Copies go together in the order of first sight, so that the picture of two surfaces at one depth
/// does not depend on where their buffers happen to lie.
void group_copies(std::vector<Draw>& draws) {
  std::map<decltype(Draw().what()), size_t> first_seen;
  std::vector<std::tuple<DrawState, size_t, size_t>> order;
  order.reserve(draws.size());
  for (const Draw& draw : draws) {
    order.emplace_back(draw.state,
                       first_seen.try_emplace(draw.what(), first_seen.size()).first->second,
                       order.size());
  }
  std::ranges::sort(order);
  draws = {std::from_range,
           order | std::views::transform([&](const auto& key) { return draws[std::get<2>(key)]; })};
}

bool casts_shadow(const scene::ModelObject& object, const assets::Primitive& primitive,
                  const assets::Material& material) {
  return object.casts_shadow && primitive.topology == assets::Topology::triangles &&
         !material.translucent();
}

}  // namespace

void DrawList::add(Draw draw, bool translucent, const View& view) {
  if (const Rect tiles = view.tiles_under(draw.box); !tiles.empty()) {
    draw.order = glm::dot(draw.box.centre() - view.eye, view.ahead);
    layers[translucent].push_back(draw);
    covered[translucent].add(tiles);
  }
}

std::optional<Bounds> DrawList::add_morphed(const assets::Primitive& primitive,
                                            std::span<const float> weights) {
  Bounds bounds;
  for (const assets::Vertex& vertex : primitive.morphed(weights)) {
    bounds.add(morphed.emplace_back(vertex).position);
  }
  return bounds.empty() ? std::nullopt : std::optional(bounds);
}

void DrawList::add_node(const scene::ModelObject& object, uint32_t index, const Wishes& wishes,
                        const View& view) {
  const assets::Model& model = *object.model;
  const assets::Node& node = model.nodes[index];
  const std::vector<mat4>& matrices = object.nodes.empty() ? model.rest : object.nodes;
  const auto first_joint = static_cast<uint32_t>(joints.size());
  model.add_joints(node, matrices, joints);
  const std::span<const mat4> skin = std::span(joints).subspan(first_joint);
  const std::span<const float> weights =
      object.weights.empty() ? node.transform.weights : object.weights[index];
  static const std::vector alone{mat4(1)};
  const std::vector<mat4>& instances = node.instances.empty() ? alone : node.instances;
  for (size_t number = 0; number < model.meshes[node.mesh].size(); ++number) {
    const assets::Primitive& primitive = model.meshes[node.mesh][number];
    const assets::Material& material =
        object.material ? object.material->materials[0] : model.materials[primitive.material];
    const bool skinned = !skin.empty() && !primitive.influences.empty();
    const bool casts = casts_shadow(object, primitive, material);
    const bool cuts = material.alpha_mode != assets::AlphaMode::opaque || object.opacity < 1;
    const size_t first_morphed = morphed.size();
    const std::optional<Bounds> moved = add_morphed(primitive, weights);
    const Bounds local =
        skinned ? reach_of(primitive, moved, skin) : moved.value_or(primitive.bounds);
    const bool skin_mirrors = skinned && glm::determinant(mat3(skin[0])) < 0;
    for (const mat4& instance : instances) {
      const mat4 matrix = skinned ? object.matrix : object.matrix * matrices[index] * instance;
      const bool mirrored = (glm::determinant(mat3(matrix)) < 0) != skin_mirrors;
      Draw draw{.state = {primitive.topology, skinned, material.double_sided, mirrored, cuts,
                          object.morph.to > 0},
                .object = &object,
                .source = {node.mesh, number},
                .primitive = &primitive,
                .material = &material,
                .levels = wishes.levels,
                .indices = primitive.indices,
                .instance = instance_of(object, matrix, first_joint, mirrored),
                .box = local.transformed(matrix),
                .first_morphed = moved.transform([&](const Bounds&) { return first_morphed; }),
                .skin_scale = skinned ? largest_scale(skin) : 1};
      // A caster does not depend on the camera, or no shadow map could be kept as that moves.
      if (casts) {
        casters.push_back(draw);
        caster_bounds.add(draw.box);
      }
      if (!wishes.shadow_only) {
        coarsen(draw, wishes.most_error / pixels_per_unit(matrix, draw.box, view));
        add(draw, material.translucent(), view);
      }
    }
  }
}

void DrawList::add_model(const scene::ModelObject& object, const Wishes& wishes, const View& view) {
  for (uint32_t node = 0; node < object.model->nodes.size(); ++node) {
    if (object.model->nodes[node].mesh >= 0 && !object.model->nodes[node].hidden &&
        (object.chosen.empty() || object.chosen[node])) {
      add_node(object, node, wishes, view);
    }
  }
}

size_t DrawList::triangles() const {
  size_t indices = 0;
  for (const Draw& draw : layers | std::views::join) {
    indices += draw.indices.size();
  }
  return indices / 3;
}

bool DrawList::has_glass_behind_glass() const {
  constexpr uint32_t of_a_pane = 6;
  constexpr uint32_t of_a_box = 36;
  const std::vector<Draw>& glass = layers[1];
  return glass.size() > 1 ||
         (!glass.empty() &&
          glass[0].indices.size() > (glass[0].state.double_sided ? of_a_pane : of_a_box));
}

void DrawList::count(FrameStats& stats) const {
  stats.mesh_triangles += triangles();
  for (const std::vector<Draw>& draws : layers) {
    for (size_t at = 0; at < draws.size(); ++at) {
      stats.mesh_draws += size_t{at == 0 || draws[at].what() != draws[at - 1].what()};
    }
  }
}

std::vector<Draw> DrawList::casters_in(const ShadowBox& shadow) const {
  std::vector<Draw> inside;
  for (const Draw& draw : shadow.texel > 0 ? casters : std::span<const Draw>()) {
    const Bounds seen = draw.box.transformed(shadow.matrix);
    if (std::max({seen.min.x, seen.min.y, -seen.max.x, -seen.max.y}) <= 1) {
      coarsen(inside.emplace_back(draw), shadow.texel / scale_of(draw.instance.matrix));
    }
  }
  group_copies(inside);
  return inside;
}

void DrawList::clear() {
  for (auto& layer : layers) {
    layer.clear();
  }
  covered = {};
  casters.clear();
  caster_bounds = {};
  joints.clear();
  morphed.clear();
  stand_ins_.clear();
}

void DrawList::add_all(const scene::Frame& frame, const View& view, float most_error,
                       Details& details) {
  clear();
  const auto levels_if = [&](bool wanted, const scene::ModelObject& object) {
    return wanted && most_error > 0 && may_be_coarser(object)
               ? details.levels(object.model, frame.blocking)
               : nullptr;
  };
  for (const scene::ModelObject& object : frame.models) {
    const bool too_fine = most_error > 0 && is_too_fine(object, view);
    add_model(object,
              {levels_if(too_fine || object.casts_shadow, object), too_fine ? most_error : 0},
              view);
  }
  for (const scene::SplatObject& object : frame.splats) {
    if (auto caster =
            object.casts_shadow ? details.caster(object.cloud, frame.blocking) : nullptr) {
      const scene::ModelObject& stand_in =
          stand_ins_.emplace_back(std::move(caster), object.pose.matrix(vec3(object.scale)));
      add_model(stand_in, {.levels = levels_if(true, stand_in), .shadow_only = true}, view);
    }
  }
}

void DrawList::gather(const scene::Frame& frame, const View& view, size_t usual_triangles,
                      Details& details) {
  add_all(frame, view, usual_triangles != 0 ? usual_error : 0, details);
  if (usual_triangles != 0 && triangles() > usual_triangles) {
    // The count of triangles goes about as one over their error.
    add_all(frame, view, std::min(usual_error * triangles() / usual_triangles, largest_error),
            details);
  }
  group_copies(layers[0]);
  std::ranges::stable_sort(layers[1], std::greater(), &Draw::order);
}

bool ShadowKey::changes(const DrawList& list, std::span<const Draw> casters,
                        const ShadowBox& shadow, uint64_t more) {
  uint64_t hash = fingerprint_of(bytes_of(std::array{more, fingerprint_of(bytes_of(list.joints)),
                                                     fingerprint_of(bytes_of(list.morphed)),
                                                     fingerprint_of(bytes_of_value(shadow))}));
  for (const Draw& draw : casters) {
    hash = fingerprint_of(bytes_of(std::array{hash, std::bit_cast<uint64_t>(draw.indices.data()),
                                              std::bit_cast<uint64_t>(draw.material),
                                              fingerprint_of(bytes_of_value(draw.instance))}));
  }
  if (std::exchange(hash_, hash) == hash &&
      std::ranges::none_of(models_, &std::weak_ptr<const void>::expired)) {
    return false;
  }
  models_.clear();
  for (const Draw& draw : casters) {
    models_.emplace_back(draw.object->model);
  }
  return true;
}

}  // namespace diorama::render
