#include <algorithm>
#include <ranges>
#include <set>

#include "assets/gltf/reader.h"
#include "assets/images/image.h"
#include "io/json/json_text.h"

namespace diorama::assets {
namespace {

using namespace gltf;
using io::JsonText;

class Writer {
 public:
  Result<Bytes> write(const Model& model) {
    for (size_t node = 0; node < model.nodes.size(); ++node) {
      children_[model.nodes[node].parent].push_back(node);
    }
    for (const Material& material : model.materials) {
      DIORAMA_TRY(add_material(material));
    }
    for (const auto& mesh : model.meshes) {
      const auto convert = [&](const Primitive& primitive) { return primitive_of(primitive); };
      add("meshes", JsonText::object({{"primitives", JsonText::list_of(mesh, convert)}}));
    }
    for (const Skin& skin : model.skins) {
      add("skins",
          JsonText::object({{"joints", JsonText::list_of(skin.joints)},
                            {"inverseBindMatrices", accessor(skin.inverse_binds, "MAT4")}}));
    }
    for (const Animation& animation : model.animations) {
      add_animation(animation);
    }
    for (size_t node = 0; node < model.nodes.size(); ++node) {
      add_node(model, static_cast<int>(node));
    }
    for (JsonText& copy : copies_) {
      add("nodes", std::move(copy));
    }
    add("scenes", JsonText::object({{"nodes", JsonText::list_of(children_[-1])}}));
    add("buffers", JsonText::object({{"byteLength", binary_.size()}}));
    return container();
  }

 private:
  /// Appends to one of the file's top-level lists, and returns the entry's index.
  size_t add(const std::string& list, JsonText entry) {
    lists_[list].push_back(std::move(entry));
    return lists_[list].size() - 1;
  }

  size_t view(ByteView bytes) {
    const size_t offset = binary_.size();
    append(binary_, bytes);
    binary_.resize(divide_up<size_t>(binary_.size(), 4) * 4);
    return add(
        "bufferViews",
        JsonText::object({{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}}));
  }

  template <class T>
  size_t accessor(const std::vector<T>& elements, std::string_view type,
                  ComponentType component = single_float,
                  std::initializer_list<JsonText::Member> more = {}) {
    JsonText entry = JsonText::object(more);
    entry.add("bufferView", view(bytes_of(elements))).add("count", elements.size());
    return add("accessors", entry.add("type", type).add("componentType", size_t{component}));
  }

  template <class Range, class Member>
  static auto column(const Range& rows, Member member) {
    return rows | std::views::transform(member) | std::ranges::to<std::vector>();
  }

  JsonText primitive_of(const Primitive& primitive) {
    const auto& vertices = primitive.vertices;
    JsonText attributes = JsonText::object(
        {{"POSITION", accessor(column(vertices, &Vertex::position), "VEC3", single_float,
                               {{"min", primitive.bounds.min}, {"max", primitive.bounds.max}})},
         {"TEXCOORD_0",
          accessor(column(vertices, [](const Vertex& vertex) { return vertex.uv[0]; }), "VEC2")},
         {"COLOR_0", accessor(column(vertices, &Vertex::colour), "VEC4", unsigned_short,
                              {{"normalized", true}})}});
    if (std::ranges::any_of(vertices,
                            [](const Vertex& vertex) { return vertex.uv[1] != vec2(0); })) {
      attributes.add(
          "TEXCOORD_1",
          accessor(column(vertices, [](const Vertex& vertex) { return vertex.uv[1]; }), "VEC2"));
    }
    if (std::ranges::any_of(vertices,
                            [](const Vertex& vertex) { return vertex.normal != vec3(0); })) {
      attributes.add("NORMAL", accessor(column(vertices, &Vertex::normal), "VEC3"));
    }
    if (std::ranges::all_of(vertices, [](const Vertex& vertex) { return vertex.tangent.w != 0; })) {
      const auto tangent_of = [](const Vertex& vertex) {
        return vec4(unit_or(vec3(vertex.tangent), x_axis), vertex.tangent.w / 127);
      };
      attributes.add("TANGENT", accessor(column(vertices, tangent_of), "VEC4"));
    }
    if (std::ranges::any_of(primitive.influences, [](const Influence& influence) {
          return influence.more_weights != glm::u16vec4(0);
        })) {
      attributes.add("JOINTS_1", accessor(column(primitive.influences, &Influence::more_joints),
                                          "VEC4", unsigned_short));
      attributes.add("WEIGHTS_1", accessor(column(primitive.influences, &Influence::more_weights),
                                           "VEC4", unsigned_short, {{"normalized", true}}));
    }
    if (!primitive.influences.empty()) {
      attributes.add("JOINTS_0", accessor(column(primitive.influences, &Influence::joints), "VEC4",
                                          unsigned_short));
      attributes.add("WEIGHTS_0", accessor(column(primitive.influences, &Influence::weights),
                                           "VEC4", unsigned_short, {{"normalized", true}}));
    }
    constexpr std::array modes{4, 1, 0};
    return JsonText::object({{"attributes", attributes},
                             {"indices", accessor(primitive.indices, "SCALAR", unsigned_int)},
                             {"material", primitive.material},
                             {"mode", modes[std::to_underlying(primitive.topology)]}});
  }

  /// Adds the texture to `owner` under this name, if there is one.
  Result<> add_map(JsonText& owner, std::string_view name, const TextureUse& use,
                   JsonText info = JsonText::object()) {
    if (!use.texture) {
      return {};
    }
    if (!images_.contains(use.texture.get())) {
      const Bytes png = DIORAMA_TRY(encode_png(use.texture->levels.front()));
      images_[use.texture.get()] =
          add("images", JsonText::object({{"bufferView", view(png)}, {"mimeType", "image/png"}}));
    }
    constexpr std::array wraps{10497, 33071, 33648};
    const size_t sampler =
        add("samplers", JsonText::object({{"wrapS", wraps[std::to_underlying(use.wrap[0])]},
                                          {"wrapT", wraps[std::to_underlying(use.wrap[1])]},
                                          {"magFilter", use.nearest ? 9728 : 9729}}));
    info.add("index", add("textures", JsonText::object({{"source", images_[use.texture.get()]},
                                                        {"sampler", sampler}})));
    info.add("texCoord", use.uv_set);
    if (const glm::mat3x2& to = use.uv_transform; to != glm::mat3x2(1)) {
      const float angle = std::atan2(-to[0].y, to[0].x);
      const float down = glm::dot(to[1], vec2(std::sin(angle), std::cos(angle)));
      info.add("extensions",
               JsonText::object(
                   {{extension("KHR_texture_transform"),
                     JsonText::object({{"offset", JsonText::list({to[2].x, to[2].y})},
                                       {"rotation", angle},
                                       {"scale", JsonText::list({glm::length(to[0]), down})}})}}));
    }
    owner.add(name, info);
    return {};
  }

  std::string_view extension(std::string_view name) { return *extensions_.insert(name).first; }

  Result<> add_material(const Material& material) {
    const vec4 colour = material.colour;
    JsonText surface = JsonText::object(
        {{"baseColorFactor", JsonText::list({colour.r, colour.g, colour.b, colour.a})},
         {"metallicFactor", material.metallic},
         {"roughnessFactor", material.roughness}});
    const auto& maps = material.maps;
    DIORAMA_TRY(add_map(surface, "baseColorTexture", maps[Material::colour_map]));
    DIORAMA_TRY(add_map(surface, "metallicRoughnessTexture", maps[Material::surface_map]));
    constexpr std::array modes{"OPAQUE", "MASK", "BLEND"};
    const float strength = std::max({1.0F, material.glow.r, material.glow.g, material.glow.b});
    JsonText entry =
        JsonText::object({{"pbrMetallicRoughness", surface},
                          {"emissiveFactor", material.glow / strength},
                          {"alphaMode", modes[std::to_underlying(material.alpha_mode)]},
                          {"doubleSided", material.double_sided}});
    if (material.alpha_mode == AlphaMode::mask) {
      entry.add("alphaCutoff", material.alpha_cutoff);
    }
    DIORAMA_TRY(add_map(entry, "normalTexture", maps[Material::normal_map],
                        JsonText::object({{"scale", material.normal_scale}})));
    DIORAMA_TRY(add_map(entry, "occlusionTexture", maps[Material::occlusion_map],
                        JsonText::object({{"strength", material.occlusion_strength}})));
    DIORAMA_TRY(add_map(entry, "emissiveTexture", maps[Material::glow_map]));
    JsonText more = JsonText::object();
    if (material.unlit) {
      more.add(extension("KHR_materials_unlit"), JsonText::object());
    }
    if (strength > 1) {
      more.add(extension("KHR_materials_emissive_strength"),
               JsonText::object({{"emissiveStrength", strength}}));
    }
    if (material.transmission > 0) {
      JsonText glass = JsonText::object({{"transmissionFactor", material.transmission}});
      DIORAMA_TRY(add_map(glass, "transmissionTexture", maps[Material::transmission_map]));
      more.add(extension("KHR_materials_transmission"), glass);
    }
    add("materials", entry.add("extensions", more));
    return {};
  }

  void add_animation(const Animation& animation) {
    constexpr std::array paths{"translation", "rotation", "scale"};
    constexpr std::array curves{"STEP", "LINEAR", "CUBICSPLINE"};
    JsonText samplers = JsonText::list();
    JsonText channels = JsonText::list();
    for (const Channel& channel : animation.channels) {
      const size_t input = accessor(channel.times, "SCALAR", single_float,
                                    {{"min", JsonText::list({channel.times.front()})},
                                     {"max", JsonText::list({channel.times.back()})}});
      const size_t output =
          channel.property == Channel::Property::rotation
              ? accessor(channel.values, "VEC4")
              : accessor(column(channel.values, [](vec4 value) { return vec3(value); }), "VEC3");
      samplers.add(
          JsonText::object({{"input", input},
                            {"output", output},
                            {"interpolation", curves[std::to_underlying(channel.curve)]}}));
      const JsonText target = JsonText::object(
          {{"node", channel.node}, {"path", paths[std::to_underlying(channel.property)]}});
      channels.add(JsonText::object(
          {{"sampler", &channel - animation.channels.data()}, {"target", target}}));
    }
    add("animations",
        JsonText::object(
            {{"name", animation.name}, {"samplers", samplers}, {"channels", channels}}));
  }

  void add_node(const Model& model, int index) {
    const Node& node = model.nodes[index];
    JsonText entry = JsonText::object({{"name", node.name},
                                       {"translation", node.transform.translation},
                                       {"rotation", node.transform.rotation},
                                       {"scale", node.transform.scale}});
    std::vector<size_t> children = children_[index];
    if (node.mesh >= 0 && node.instances.empty()) {
      entry.add("mesh", node.mesh);
    }
    for (const mat4& matrix : node.instances) {
      children.push_back(model.nodes.size() + copies_.size());
      copies_.push_back(JsonText::object(
          {{"mesh", node.mesh}, {"matrix", JsonText::list_of(std::span(&matrix[0].x, 16))}}));
    }
    if (node.skin >= 0) {
      entry.add("skin", node.skin);
    }
    if (!children.empty()) {
      entry.add("children", JsonText::list_of(children));
    }
    add("nodes", entry);
  }

  Bytes container() const {
    JsonText root = JsonText::object(
        {{"asset", JsonText::object({{"version", "2.0"}, {"generator", "Diorama"}})},
         {"scene", 0}});
    for (const auto& [name, entries] : lists_) {
      root.add(name, JsonText::list_of(entries));
    }
    if (!extensions_.empty()) {
      root.add("extensionsUsed", JsonText::list_of(extensions_));
    }
    return make_glb(root.text(), binary_);
  }

  std::map<std::string, std::vector<JsonText>> lists_;
  std::map<int, std::vector<size_t>> children_;  ///< By parent.
  std::map<const Texture*, size_t> images_;
  std::set<std::string_view> extensions_;
  std::vector<JsonText> copies_;  ///< A node for each instance, to follow the model's own.
  Bytes binary_;
};

}  // namespace

Result<Bytes> encode_glb(const Model& model) {
  return Writer().write(model);
}

}  // namespace diorama::assets
