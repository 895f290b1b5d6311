#include <algorithm>
#include <numeric>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// Exporters write NaN for the normals and coordinates of triangles with no area.
bool may_be_nan(std::string_view attribute) {
  return attribute == "NORMAL" || attribute == "TANGENT" || attribute.starts_with("TEXCOORD");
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

std::string uv_name(size_t set) {
  return text("TEXCOORD_{}", set);
}

Geometry read_geometry(const Reader& reader, const Json& primitive, const UvSets& sets) {
  Geometry geometry;
  if (primitive["extensions"]["KHR_draco_mesh_compression"]) {
    geometry = read_draco(reader, primitive);
  } else if (const Json indices = primitive["indices"]) {
    geometry.indices = reader.integers(indices);
  }
  const Json attributes = primitive.required("attributes");
  std::vector<std::pair<std::string, size_t>> widths{{"POSITION", 3},       {"NORMAL", 3},
                                                     {"TANGENT", 3},        {"COLOR_0", 3},
                                                     {uv_name(sets[0]), 2}, {uv_name(sets[1]), 2}};
  for (size_t set = 0; attributes[text("JOINTS_{}", set)]; ++set) {
    widths.insert(widths.end(), {{text("JOINTS_{}", set), 4}, {text("WEIGHTS_{}", set), 4}});
  }
  for (const auto& [name, width] : widths) {
    const Json attribute = attributes[name];
    if (attribute && !geometry.attributes.contains(name)) {
      geometry.attributes[name] = reader.floats(attribute, width, may_be_nan(name));
    }
  }
  return geometry;
}

/// `pulls` are a vertex's weights and joints. Of more than eight, the strongest are kept.
Influence influence_of(std::vector<vec2>& pulls) {
  constexpr size_t most = 8;
  if (pulls.size() > most) {
    std::ranges::stable_sort(pulls, std::greater(), [](vec2 pull) { return pull.x; });
  }
  pulls.resize(most, vec2(0));
  float sum = 0;
  for (const vec2 pull : pulls) {
    sum += pull.x;
  }
  Influence influence;
  for (int slot = 0; sum > 0 && std::cmp_less(slot, most); ++slot) {
    const auto [weight, joint] = std::pair(pulls[slot].x, pulls[slot].y);
    // A slot with no weight may name any joint at all.
    (slot < 4 ? influence.joints : influence.more_joints)[slot % 4] = weight > 0 ? joint : 0;
    (slot < 4 ? influence.weights : influence.more_weights)[slot % 4] =
        std::lround(weight / sum * 65535.0F);
  }
  return influence;
}

void fill_influences(std::span<const std::array<const Elements<float>*, 2>> sets,
                     Primitive& primitive) {
  std::vector<vec2> pulls;
  for (size_t index = 0; !sets.empty() && index < primitive.vertices.size(); ++index) {
    pulls.clear();
    for (const auto [joints, weights] : sets) {
      for (int slot = 0; slot < 4; ++slot) {
        pulls.push_back(
            glm::clamp(vec2(weights->at(index)[slot], joints->at(index)[slot]), 0.0F, 65535.0F));
      }
    }
    primitive.influences.push_back(influence_of(pulls));
  }
}

void fill_vertices(const Json& where, Geometry& geometry, const UvSets& uv_sets,
                   Primitive& primitive) {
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
  each(uv_name(uv_sets[0]), [](Vertex& vertex, vec4 value) { vertex.uv[0] = vec2(value); });
  each(uv_name(uv_sets[1]), [](Vertex& vertex, vec4 value) { vertex.uv[1] = vec2(value); });
  each("TANGENT", [](Vertex& vertex, vec4 value) {
    vertex.tangent = glm::round(127.0F * vec4(unit_or(value, vec3(0)), value.w < 0 ? -1 : 1));
  });
  each("COLOR_0", [](Vertex& vertex, vec4 value) {
    vertex.colour = glm::clamp(value, 0.0F, 1.0F) * 65535.0F + 0.5F;
  });
  const auto ignore = [](Vertex&, vec4) {};
  std::vector<std::array<const Elements<float>*, 2>> sets;
  for (size_t set = 0; count != 0; ++set) {
    const std::array names{text("JOINTS_{}", set), text("WEIGHTS_{}", set)};
    if (!each(names[0], ignore) || !each(names[1], ignore)) {
      break;
    }
    sets.push_back({&geometry.attributes[names[0]], &geometry.attributes[names[1]]});
  }
  if (sets.size() > 2) {
    where["attributes"]["JOINTS_2"].warn(
        "gives a vertex more than eight joints, and the strongest eight move it");
  }
  fill_influences(sets, primitive);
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

Primitive read_primitive(const Reader& reader, const Json& json, std::span<const UvSets> uv_sets) {
  // The last material is the default one.
  const size_t usual = uv_sets.size() - 1;
  Primitive primitive{.material =
                          static_cast<uint32_t>(json["material"].index(usual).value_or(usual))};
  Geometry geometry = read_geometry(reader, json, uv_sets[primitive.material]);
  fill_vertices(json, geometry, uv_sets[primitive.material], primitive);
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
  return primitive;
}

}  // namespace

void read_meshes(const Reader& reader, std::span<const UvSets> uv_sets, Model& model) {
  const std::vector<bool> morphs = meshes_that_morph(reader.root);
  size_t vertices = 0;
  for (const Json& mesh : reader.root["meshes"].items()) {
    auto& primitives = model.meshes.emplace_back();
    for (const Json& json : mesh.required("primitives").items()) {
      if (json["extensions"][splat_extension]) {
        continue;
      }
      Primitive primitive = read_primitive(reader, json, uv_sets);
      read_morphs(reader, json, mesh["weights"].items(), morphs[model.meshes.size() - 1],
                  primitive);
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
