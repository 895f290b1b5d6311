#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// glTF requires that a node's matrix has no shear.
Transform decomposed(const mat4& matrix) {
  mat3 turn(matrix);
  vec3 scale(glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2]));
  scale.x *= glm::determinant(turn) < 0 ? -1 : 1;
  for (int axis = 0; axis < 3; ++axis) {
    turn[axis] /= scale[axis] == 0 ? 1 : scale[axis];
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] == 0) {
      turn[axis] = glm::cross(turn[(axis + 1) % 3], turn[(axis + 2) % 3]);
    }
  }
  return {vec3(matrix[3]), glm::normalize(glm::quat_cast(turn)), scale};
}

Transform transform_of(const Json& node) {
  if (mat4 matrix(1); node["matrix"].numbers({glm::value_ptr(matrix), 16})) {
    return decomposed(matrix);
  }
  Transform transform{.rotation = node["rotation"].turn()};
  node["translation"].numbers({glm::value_ptr(transform.translation), 3});
  node["scale"].numbers({glm::value_ptr(transform.scale), 3});
  return transform;
}

constexpr size_t most_instances = 4'000'000;

/// `room` is how many more the model may have.
std::vector<mat4> instances_of(const Reader& reader, const Json& node, size_t& room) {
  const Json attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  const Elements<float> moves = reader.floats(attributes["TRANSLATION"], 3);
  const Elements<float> turns = reader.floats(attributes["ROTATION"], 4);
  const Elements<float> scales = reader.floats(attributes["SCALE"], 3);
  const size_t count = std::max({moves.count(), turns.count(), scales.count()});
  if (count > room) {
    attributes.fail(text("takes the model past the limit of {} instances", most_instances));
    return {};
  }
  room -= count;
  std::vector<mat4> instances(count);
  for (size_t index = 0; index < instances.size(); ++index) {
    const vec4 turn = index < turns.count() ? turns.at(index) : vec4(0, 0, 0, 1);
    instances[index] = Transform{index < moves.count() ? vec3(moves.at(index)) : vec3(0),
                                 glm::normalize(quat(turn.w, turn.x, turn.y, turn.z)),
                                 index < scales.count() ? vec3(scales.at(index)) : vec3(1)}
                           .matrix();
  }
  return instances;
}

/// The nodes with each parent before its children, and each one's parent.
struct Hierarchy {
  std::vector<uint32_t> order;
  std::vector<int> parents;
};

Hierarchy hierarchy_of(const Json& list, std::span<const Json> nodes) {
  Hierarchy tree{.parents = std::vector(nodes.size(), -1)};
  std::vector<std::vector<uint32_t>> children(nodes.size());
  for (size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const Json& reference : nodes[parent]["children"].items()) {
      const auto child = reference.index(nodes.size());
      if (child && tree.parents[*child] < 0) {
        tree.parents[*child] = static_cast<int>(parent);
        children[parent].push_back(*child);
      }
    }
  }
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (tree.parents[node] < 0) {
      tree.order.push_back(node);
    }
  }
  for (size_t at = 0; at < tree.order.size(); ++at) {
    tree.order.append_range(children[tree.order[at]]);
  }
  list.expect(tree.order.size() == nodes.size(), "has nodes that are their own ancestors");
  return tree;
}

/// Which nodes the scene lists. A file with no scene shows them all.
std::vector<bool> scene_roots(const Json& root, size_t node_count) {
  const std::vector<Json> scenes = root["scenes"].items();
  std::vector<bool> listed(node_count, scenes.empty());
  if (!scenes.empty()) {
    const Json& scene = scenes[root["scene"].index(scenes.size()).value_or(0)];
    for (const Json& reference : scene["nodes"].items()) {
      if (const auto node = reference.index(node_count)) {
        listed[*node] = true;
      }
    }
  }
  return listed;
}

void read_skins(const Reader& reader, std::span<const uint32_t> places, Model& model) {
  for (const Json& json : reader.root["skins"].items()) {
    Skin& skin = model.skins.emplace_back();
    for (const Json& joint : json.required("joints").items()) {
      if (const auto node = joint.index(places.size())) {
        skin.joints.push_back(places[*node]);
      }
    }
    const Elements<float> binds = reader.floats(json["inverseBindMatrices"], 16);
    skin.inverse_binds.resize(skin.joints.size(), mat4(1));
    for (size_t joint = 0; joint < std::min(binds.count(), skin.joints.size()); ++joint) {
      skin.inverse_binds[joint] = glm::make_mat4(&binds.values[joint * 16]);
    }
  }
}

void check_skin(const Json& json, const Node& node, const Model& model) {
  for (const Primitive& primitive : model.meshes[node.mesh]) {
    const auto past_skin = [&](const Influence& influence) {
      const glm::uvec4 count(model.skins[node.skin].joints.size());
      return glm::any(glm::greaterThanEqual(
          glm::uvec4(glm::max(influence.joints, influence.more_joints)), count));
    };
    json["skin"].expect(std::ranges::none_of(primitive.influences, past_skin),
                        "has fewer joints than the node's mesh names");
  }
}

int index_or_none(const Json& reference, size_t count) {
  const auto index = reference.index(count);
  return index ? static_cast<int>(*index) : -1;
}

}  // namespace

std::vector<uint32_t> read_nodes(const Reader& reader, Model& model) {
  const std::vector<Json> nodes = reader.root["nodes"].items();
  const Hierarchy tree = hierarchy_of(reader.root["nodes"], nodes);
  std::vector<uint32_t> places(nodes.size());
  for (size_t place = 0; place < tree.order.size(); ++place) {
    places[tree.order[place]] = place;
  }
  read_skins(reader, places, model);

  std::vector<bool> shown = scene_roots(reader.root, nodes.size());
  const std::vector<Lamp> lamps = read_lamps(reader.root);
  size_t room = most_instances;
  std::set<std::pair<int, int>> checked;
  for (const uint32_t index : tree.order) {
    const Json& json = nodes[index];
    // Some exporters list a child as a root too. It is drawn once: under its parent if that shows.
    const int parent = tree.parents[index];
    const bool attached = parent >= 0 && (shown[parent] || !shown[index]);
    shown[index] = attached ? shown[parent] : shown[index];
    Node& node = model.nodes.emplace_back(
        Node{.name = json["name"].string(),
             .parent = attached ? static_cast<int>(places[parent]) : -1,
             .transform = transform_of(json),
             .mesh = shown[index] ? index_or_none(json["mesh"], model.meshes.size()) : -1,
             .skin = index_or_none(json["skin"], model.skins.size())});
    const Json extensions = json["extensions"];
    node.hidden = !extensions["KHR_node_visibility"]["visible"].boolean(true) ||
                  (attached && model.nodes[node.parent].hidden);
    if (const auto lamp = extensions["KHR_lights_punctual"]["light"].optional().index(lamps.size());
        lamp && shown[index] && !node.hidden) {
      model.lamps.emplace_back(places[index], lamps[*lamp]);
    }
    if (node.mesh >= 0) {
      node.instances = instances_of(reader, json, room);
      node.transform.weights = read_weights(json, model.meshes[node.mesh]);
      reader.spend(json, node.transform.weights.size());
    }
    if (node.mesh >= 0 && node.skin >= 0 && checked.emplace(node.mesh, node.skin).second) {
      check_skin(json, node, model);
    }
  }
  return places;
}

}  // namespace diorama::assets::gltf
