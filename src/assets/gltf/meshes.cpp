#include <algorithm>
#include <numeric>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// Exporters write NaN for the normals and coordinates of triangles with no area.
bool may_be_nan(std::string_view attribute) {
  return attribute == "NORMAL" || attribute.starts_with("TEXCOORD");
}

enum Mode : uint8_t {
  points,
  lines,
  line_loop,
  line_strip,
  triangles,
  triangle_strip,
  triangle_fan
};

constexpr std::array<std::pair<std::string_view, size_t>, 7> attribute_widths{{{"POSITION", 3},
                                                                               {"NORMAL", 3},
                                                                               {"TEXCOORD_0", 2},
                                                                               {"TEXCOORD_1", 2},
                                                                               {"COLOR_0", 3},
                                                                               {"JOINTS_0", 4},
                                                                               {"WEIGHTS_0", 4}}};

Geometry read_geometry(const Reader& reader, const Json& primitive) {
  Geometry geometry;
  if (primitive["extensions"]["KHR_draco_mesh_compression"]) {
    geometry = read_draco(reader, primitive);
  } else if (const Json indices = primitive["indices"]) {
    geometry.indices = reader.integers(indices);
  }
  for (const auto& [name, width] : attribute_widths) {
    const Json attribute = primitive.required("attributes")[name];
    if (attribute && !geometry.attributes.contains(name)) {
      geometry.attributes[std::string(name)] = reader.floats(attribute, width, may_be_nan(name));
    }
  }
  return geometry;
}

/// Morph targets are not animated, so the weights that the mesh starts with are applied for good.
void apply_morphs(const Reader& reader, const Json& primitive, std::span<const Json> weights,
                  std::vector<Vertex>& vertices) {
  const std::vector<Json> targets = primitive["targets"].items();
  for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    const float weight = weights[target].number();
    if (weight == 0) {
      continue;
    }
    for (const auto& [name, member] :
         {std::pair("POSITION", &Vertex::position), std::pair("NORMAL", &Vertex::normal)}) {
      const Elements<float> moves = reader.floats(targets[target][name], 3, may_be_nan(name));
      for (size_t index = 0; index < std::min(moves.count(), vertices.size()); ++index) {
        vertices[index].*member += weight * vec3(moves.at(index));
      }
    }
  }
}

Influence influence_of(vec4 joints, vec4 weights) {
  weights = glm::clamp(weights, 0.0F, 65535.0F);
  const float sum = weights.x + weights.y + weights.z + weights.w;
  if (sum <= 0) {
    return {};
  }
  // A slot with no weight may name any joint at all.
  return {glm::clamp(joints, 0.0F, 65535.0F) * vec4(glm::greaterThan(weights, vec4(0))),
          glm::round(weights / sum * 65535.0F)};
}

void fill_vertices(const Json& where, Geometry& geometry, Primitive& primitive) {
  const size_t count = geometry.attributes["POSITION"].count();
  primitive.vertices.resize(count);
  const auto each = [&](const std::string& name, auto set) {
    const Elements<float>& elements = geometry.attributes[name];
    if (elements.count() != 0 && elements.count() < count) {
      where["attributes"][name].fail(
          text("has {} elements for {} positions", elements.count(), count));
    }
    for (size_t index = 0; index < std::min(count, elements.count()); ++index) {
      set(primitive.vertices[index], elements.at(index, vec4(0, 0, 0, 1)));
    }
    return elements.count() >= count;
  };
  each("POSITION", [](Vertex& vertex, vec4 value) { vertex.position = vec3(value); });
  each("NORMAL", [](Vertex& vertex, vec4 value) { vertex.normal = vec3(value); });
  each("TEXCOORD_0", [](Vertex& vertex, vec4 value) { vertex.uv[0] = vec2(value); });
  each("TEXCOORD_1", [](Vertex& vertex, vec4 value) { vertex.uv[1] = vec2(value); });
  each("COLOR_0", [](Vertex& vertex, vec4 value) {
    vertex.colour = glm::clamp(value, 0.0F, 1.0F) * 65535.0F + 0.5F;
  });
  const auto ignore = [](Vertex&, vec4) {};
  if (each("JOINTS_0", ignore) && each("WEIGHTS_0", ignore)) {
    const Elements<float>& joints = geometry.attributes["JOINTS_0"];
    const Elements<float>& weights = geometry.attributes["WEIGHTS_0"];
    for (size_t index = 0; index < count; ++index) {
      primitive.influences.push_back(influence_of(joints.at(index), weights.at(index)));
    }
  }
}

/// Strips, loops and fans become plain lists.
std::vector<uint32_t> as_list(std::vector<uint32_t> run, size_t mode) {
  if (mode == points || mode == lines || mode == triangles) {
    const size_t corners = mode == triangles ? 3 : mode + 1;
    run.resize(run.size() / corners * corners);
    return run;
  }
  if (mode == line_loop && !run.empty()) {
    run.push_back(run.front());
  }
  std::vector<uint32_t> list;
  for (size_t at = mode < triangles ? 1 : 2; at < run.size(); ++at) {
    if (mode < triangles) {
      list.insert(list.end(), {run[at - 1], run[at]});
    } else if (mode == triangle_fan) {
      list.insert(list.end(), {run[0], run[at - 1], run[at]});
    } else {
      list.insert(list.end(), {run[at - 2 + at % 2], run[at - 1 - at % 2], run[at]});
    }
  }
  return list;
}

Primitive read_primitive(const Reader& reader, const Json& json, size_t material_count) {
  Geometry geometry = read_geometry(reader, json);
  Primitive primitive;
  fill_vertices(json, geometry, primitive);
  const size_t count = primitive.vertices.size();
  if (count == 0) {
    return {};
  }
  if (!geometry.indices) {
    std::ranges::iota(geometry.indices.emplace(count), 0);
  }
  if (std::ranges::any_of(*geometry.indices, [&](uint32_t index) { return index >= count; })) {
    json["indices"].fail(text("names a vertex past the {} that there are", count));
    return {};
  }
  const size_t mode = json["mode"].whole(triangles, triangle_fan);
  primitive.indices = as_list(std::move(*geometry.indices), mode);
  if (mode < triangles) {
    primitive.topology = mode == points ? Topology::points : Topology::lines;
  }
  // The last material is the default one.
  primitive.material = json["material"].index(material_count - 1).value_or(material_count - 1);
  return primitive;
}

}  // namespace

void read_meshes(const Reader& reader, Model& model) {
  size_t vertices = 0;
  for (const Json& mesh : reader.root["meshes"].items()) {
    auto& primitives = model.meshes.emplace_back();
    for (const Json& json : mesh.required("primitives").items()) {
      if (json["extensions"][splat_extension]) {
        continue;
      }
      Primitive primitive = read_primitive(reader, json, model.materials.size());
      apply_morphs(reader, json, mesh["weights"].items(), primitive.vertices);
      vertices += primitive.vertices.size();
      if (vertices > most_elements) {
        json.fail(text("takes the model past the limit of {} vertices", most_elements));
        return;
      }
      if (!primitive.indices.empty()) {
        primitives.push_back(std::move(primitive));
      }
    }
  }
}

}  // namespace diorama::assets::gltf
