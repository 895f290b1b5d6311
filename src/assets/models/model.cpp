#include "assets/models/model.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace diorama::assets {
namespace {

vec3 skinned(vec3 position, const Influence& influence, std::span<const mat4> joints) {
  vec3 sum(0);
  for (int slot = 0; slot < 4; ++slot) {
    sum += transform_point(joints[influence.joints[slot]], position) *
           (influence.weights[slot] / 65535.0F);
    if (influence.more_weights[slot] != 0) {
      sum += transform_point(joints[influence.more_joints[slot]], position) *
             (influence.more_weights[slot] / 65535.0F);
    }
  }
  return sum;
}

void add_primitive(TriangleMesh& to, const Primitive& primitive, std::span<const Vertex> vertices,
                   const mat4& matrix, std::span<const mat4> joints) {
  const auto first = static_cast<uint32_t>(to.positions.size());
  // Primitives often share one array of vertices, and those that this one skips are not its own.
  constexpr uint32_t unused = std::numeric_limits<uint32_t>::max();
  std::vector<uint32_t> place(primitive.vertices.size(), unused);
  for (const uint32_t index : primitive.indices) {
    if (place[index] == unused) {
      place[index] = to.positions.size() - first;
      const vec3 position = vertices[index].position;
      to.positions.push_back(joints.empty() || primitive.influences.empty()
                                 ? transform_point(matrix, position)
                                 : skinned(position, primitive.influences[index], joints));
    }
    if (primitive.topology == Topology::triangles) {
      to.indices.push_back(first + place[index]);
    }
  }
}

void add_node(TriangleMesh& to, const Model& model, uint32_t index) {
  const Node& node = model.nodes[index];
  if (node.mesh < 0) {
    return;
  }
  std::vector<mat4> joints;
  model.add_joints(node, model.rest, joints);
  for (const Primitive& primitive : model.meshes[node.mesh]) {
    const std::vector<Vertex> morphed = primitive.morphed(node.transform.weights);
    const std::vector<Vertex>& vertices = morphed.empty() ? primitive.vertices : morphed;
    if (node.instances.empty()) {
      add_primitive(to, primitive, vertices, model.rest[index], joints);
    }
    for (const mat4& instance : node.instances) {
      add_primitive(to, primitive, vertices, model.rest[index] * instance, joints);
    }
  }
}

quat to_turn(vec4 value) {
  return glm::normalize(quat(value.w, value.x, value.y, value.z));
}

vec4 value_at(const Channel& channel, float time) {
  const bool cubic = channel.curve == Channel::Curve::cubic;
  const auto value = [&](size_t key) { return channel.values[cubic ? 3 * key + 1 : key]; };
  const size_t next = std::ranges::upper_bound(channel.times, time) - channel.times.begin();
  if (next == 0 || next == channel.times.size() || channel.curve == Channel::Curve::step) {
    return value(std::max<size_t>(next, 1) - 1);
  }
  const float span = channel.times[next] - channel.times[next - 1];
  const float t = (time - channel.times[next - 1]) / span;
  if (cubic) {
    const vec4 slope_out = channel.values[3 * next - 1] * span;
    const vec4 slope_in = channel.values[3 * next] * span;
    return glm::mix(value(next - 1), value(next), t * t * (3 - 2 * t)) +
           t * (t - 1) * ((t - 1) * slope_out + t * slope_in);
  }
  if (channel.property == Channel::Property::rotation) {
    const quat turn = glm::slerp(to_turn(value(next - 1)), to_turn(value(next)), t);
    return {turn.x, turn.y, turn.z, turn.w};
  }
  return glm::mix(value(next - 1), value(next), t);
}

}  // namespace

std::vector<Vertex> Primitive::morphed(std::span<const float> weights) const {
  std::vector<Vertex> moved;
  for (size_t index = 0; index < std::min(weights.size(), targets.size()); ++index) {
    const MorphTarget& target = targets[index];
    const float share = weights[index] - target.applied;
    if (share == 0) {
      continue;
    }
    if (moved.empty()) {
      moved = vertices;
    }
    for (auto [vertex, way] : std::views::zip(moved, target.positions)) {
      vertex.position += share * way;
    }
    for (auto [vertex, way] : std::views::zip(moved, target.normals)) {
      vertex.normal += share * way;
    }
  }
  return moved;
}

void Model::add_joints(const Node& node, std::span<const mat4> placed,
                       std::vector<mat4>& to) const {
  for (size_t joint = 0; node.skin >= 0 && joint < skins[node.skin].joints.size(); ++joint) {
    const Skin& skin = skins[node.skin];
    to.push_back(placed[skin.joints[joint]] * skin.inverse_binds[joint]);
  }
}

namespace {

std::vector<Bounds> joint_bounds_of(const Primitive& primitive) {
  std::vector<Bounds> boxes;
  for (const auto& [vertex, influence] :
       std::views::zip(primitive.vertices, primitive.influences)) {
    for (int at = 0; at < 8; ++at) {
      if ((at < 4 ? influence.weights : influence.more_weights)[at % 4] != 0) {
        const size_t joint = (at < 4 ? influence.joints : influence.more_joints)[at % 4];
        boxes.resize(std::max(boxes.size(), joint + 1));
        boxes[joint].add(vertex.position);
      }
    }
  }
  return boxes;
}

}  // namespace

void Model::measure() {
  for (Primitive& primitive : meshes | std::views::join) {
    primitive.bounds = {};
    for (const Vertex& vertex : primitive.vertices) {
      primitive.bounds.add(vertex.position);
    }
    primitive.joint_bounds = joint_bounds_of(primitive);
  }
  rest = matrices(rest_transforms());
  bounds = {};
  triangles = 0;
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    const TriangleMesh drawn = nodes[node].hidden ? TriangleMesh() : surface_of(node);
    for (const vec3 position : drawn.positions) {
      // Kept visible in the bounds, where a NaN would be passed over.
      bounds.add(glm::any(glm::isnan(position)) ? vec3(infinity) : position);
    }
    triangles += drawn.indices.size() / 3;
  }
}

size_t Model::bytes() const {
  size_t total = nodes.size() * (sizeof(Node) + sizeof(mat4));
  for (const Primitive& primitive : meshes | std::views::join) {
    total += primitive.vertices.size() * sizeof(Vertex) +
             primitive.influences.size() * sizeof(Influence) +
             primitive.indices.size() * sizeof(uint32_t);
    for (const MorphTarget& target : primitive.targets) {
      total += (target.positions.size() + target.normals.size()) * sizeof(vec3);
    }
  }
  std::set<const Texture*> counted;
  for (const Material& material : materials) {
    for (const TextureUse& map : material.maps) {
      total += map.texture && counted.insert(map.texture.get()).second ? map.texture->bytes() : 0;
    }
  }
  return total;
}

std::optional<uint32_t> Model::node_named(std::string_view name) const {
  const auto found = std::ranges::find(nodes, name, &Node::name);
  return found == nodes.end() ? std::nullopt : std::optional<uint32_t>(found - nodes.begin());
}

std::vector<Transform> Model::rest_transforms() const {
  return {std::from_range, nodes | std::views::transform(&Node::transform)};
}

std::vector<mat4> Model::matrices(std::span<const Transform> transforms) const {
  std::vector<mat4> all(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    const int parent = nodes[index].parent;
    all[index] = parent < 0 ? transforms[index].matrix() : all[parent] * transforms[index].matrix();
  }
  return all;
}

TriangleMesh Model::surface_of(uint32_t node) const {
  TriangleMesh mesh;
  add_node(mesh, *this, node);
  return mesh;
}

std::vector<bool> Model::select(std::string_view only, std::span<const std::string> without) const {
  std::vector<bool> chosen(only.empty() && without.empty() ? 0 : nodes.size());
  for (size_t index = 0; index < chosen.size(); ++index) {
    const Node& node = nodes[index];
    const bool inherited = node.parent >= 0 ? chosen[node.parent] : only.empty();
    chosen[index] = (!only.empty() && node.name == only) ||
                    (inherited && !std::ranges::contains(without, node.name));
  }
  return chosen;
}

TriangleMesh Model::surface(const std::vector<bool>& chosen) const {
  TriangleMesh mesh;
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (chosen.empty() || chosen[node]) {
      add_node(mesh, *this, node);
    }
  }
  return mesh;
}

Transform between(const Transform& from, const Transform& to, float share) {
  Transform mixed{glm::mix(from.translation, to.translation, share),
                  glm::slerp(from.rotation, to.rotation, share),
                  glm::mix(from.scale, to.scale, share), to.weights};
  for (size_t target = 0; target < std::min(mixed.weights.size(), from.weights.size()); ++target) {
    mixed.weights[target] = glm::mix(from.weights[target], to.weights[target], share);
  }
  return mixed;
}

void animate(const Animation& animation, float time, std::span<Transform> transforms) {
  for (const Channel& channel : animation.channels) {
    const vec4 value = value_at(channel, time);
    Transform& transform = transforms[channel.node];
    switch (channel.property) {
      case Channel::Property::translation:
        transform.translation = vec3(value);
        break;
      case Channel::Property::rotation:
        transform.rotation = to_turn(value);
        break;
      case Channel::Property::scale:
        transform.scale = vec3(value);
        break;
      case Channel::Property::weight:
        transform.weights.at(channel.target) = value.x;
        break;
    }
  }
}

void flatten_looks(Model& model) {
  for (Node& node : model.nodes) {
    node.mesh = node.hidden ? -1 : node.mesh;
    const std::vector<float> weights = std::exchange(node.transform.weights, {});
    for (size_t index = 0, own = 0; node.mesh >= 0 && index < model.meshes[node.mesh].size();
         ++index) {
      std::vector<Vertex> morphed = model.meshes[node.mesh][index].morphed(weights);
      if (morphed.empty()) {
        continue;
      }
      if (own++ == 0) {
        model.meshes.push_back(model.meshes[node.mesh]);
        node.mesh = static_cast<int>(model.meshes.size() - 1);
      }
      model.meshes[node.mesh][index].vertices = std::move(morphed);
    }
  }
  for (Primitive& primitive : model.meshes | std::views::join) {
    primitive.targets = {};
  }
  for (Animation& animation : model.animations) {
    std::erase_if(animation.channels, [](const Channel& channel) {
      return channel.property == Channel::Property::weight;
    });
  }
  model.measure();
}

Model model_of(std::vector<Primitive> primitives, std::vector<Material> materials) {
  Model model{.nodes = {Node{.mesh = 0}}, .materials = std::move(materials)};
  model.meshes.push_back(std::move(primitives));
  model.measure();
  return model;
}

void shrink_textures(Model& model, uint32_t side) {
  std::map<const Texture*, std::shared_ptr<const Texture>> small;
  for (Material& material : model.materials) {
    for (TextureUse& use : material.maps) {
      auto& cut = small[use.texture.get()];
      if (use.texture && !cut) {
        const auto& levels = use.texture->levels;
        const auto first = std::ranges::find_if(levels, [&](const Picture& level) {
          return std::max(level.width, level.height) <= side;
        });
        cut = std::make_shared<Texture>(std::vector(first, levels.end()), use.texture->srgb);
      }
      use.texture = cut;
    }
  }
}

Model bare_model(const TriangleMesh& mesh) {
  Primitive primitive{.indices = mesh.indices};
  for (const vec3 position : mesh.positions) {
    primitive.vertices.push_back({.position = position});
  }
  return model_of({std::move(primitive)}, {Material()});
}

}  // namespace diorama::assets
