#include <algorithm>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

constexpr float greatest_weight = 1000;

float weight_in(const Json& json) {
  return std::clamp(json.number(), -greatest_weight, greatest_weight);
}

MorphTarget read_target(const Reader& reader, const Json& json) {
  const auto ways = [&](const char* name, bool may_be_nan) {
    const Elements<float> given = reader.floats(json[name], 3, may_be_nan);
    std::vector<vec3> all(given.count());
    for (size_t index = 0; index < all.size(); ++index) {
      all[index] = given.at(index);
    }
    return all;
  };
  for (const char* name : {"COLOR_0", "TEXCOORD_0", "TEXCOORD_1"}) {
    if (json[name]) {
      json[name].warn("is not morphed: only positions and normals are");
    }
  }
  return {ways("POSITION", false), ways("NORMAL", true)};
}

}  // namespace

std::vector<bool> meshes_that_morph(const Json& root) {
  std::vector<bool> morphs(root["meshes"].items().size());
  const std::vector<Json> nodes = root["nodes"].items();
  const auto mark = [&](const Json& node) {
    if (const auto mesh = node["mesh"].index(morphs.size())) {
      morphs[*mesh] = true;
    }
  };
  for (const Json& node : nodes) {
    if (node["weights"]) {
      mark(node);
    }
  }
  for (const Json& animation : root["animations"].items()) {
    for (const Json& channel : animation["channels"].items()) {
      const Json target = channel["target"];
      if (const auto node = target["node"].index(nodes.size());
          node && target["path"].view() == "weights") {
        mark(nodes[*node]);
      }
    }
  }
  return morphs;
}

void read_morphs(const Reader& reader, const Json& json, std::span<const Json> weights, bool keep,
                 Primitive& primitive) {
  const std::vector<Json> targets = json["targets"].items();
  constexpr size_t numbers_a_vertex = 6;
  if (keep &&
      targets.size() * primitive.vertices.size() * numbers_a_vertex > reader.numbers_left / 2) {
    json["targets"].warn("are too many to keep, so they stay at the mesh's own weights");
    keep = false;
  }
  std::vector<float> own(targets.size());
  for (size_t index = 0; index < targets.size(); ++index) {
    own[index] = index < weights.size() ? weight_in(weights[index]) : 0;
    primitive.targets.push_back(keep || own[index] != 0 ? read_target(reader, targets[index])
                                                        : MorphTarget());
  }
  if (std::vector<Vertex> morphed = primitive.morphed(own); !morphed.empty()) {
    primitive.vertices = std::move(morphed);
  }
  primitive.targets.resize(keep ? targets.size() : 0);
  for (size_t index = 0; index < primitive.targets.size(); ++index) {
    primitive.targets[index].applied = own[index];
  }
}

std::vector<float> read_weights(const Json& node, std::span<const Primitive> mesh) {
  std::vector<float> weights;
  for (const Primitive& primitive : mesh) {
    for (size_t index = weights.size(); index < primitive.targets.size(); ++index) {
      weights.push_back(primitive.targets[index].applied);
    }
  }
  const std::vector<Json> given = node["weights"].items();
  for (size_t index = 0; index < std::min(weights.size(), given.size()); ++index) {
    weights[index] = weight_in(given[index]);
  }
  return weights;
}

}  // namespace diorama::assets::gltf
