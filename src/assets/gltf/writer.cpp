#include <algorithm>
#include <ranges>

#include "assets/gltf/reader.h"
#include "assets/image.h"
#include "io/json_text.h"

namespace diorama::assets {
namespace {

using namespace gltf;
using io::JsonText;

class Writer {
 public:
  Result<Bytes> write(const Model& model) {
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
    add("scenes", JsonText::object({{"nodes", JsonText::list_of(children_of(model, -1))}}));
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
    if (vertices.front().normal != vec3(0)) {
      attributes.add("NORMAL", accessor(column(vertices, &Vertex::normal), "VEC3"));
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

  Result<> add_material(const Material& material) {
    const vec4 colour = material.colour;
    JsonText surface = JsonText::object(
        {{"baseColorFactor", JsonText::list({colour.r, colour.g, colour.b, colour.a})},
         {"metallicFactor", material.metallic},
         {"roughnessFactor", material.roughness}});
    if (const auto& texture = material.maps[Material::colour_map].texture) {
      const Bytes png = DIORAMA_TRY(encode_png(texture->levels.front()));
      const size_t image =
          add("images", JsonText::object({{"bufferView", view(png)}, {"mimeType", "image/png"}}));
      surface.add(
          "baseColorTexture",
          JsonText::object({{"index", add("textures", JsonText::object({{"source", image}}))}}));
    }
    constexpr std::array modes{"OPAQUE", "MASK", "BLEND"};
    JsonText entry =
        JsonText::object({{"pbrMetallicRoughness", surface},
                          {"emissiveFactor", material.glow},
                          {"alphaMode", modes[std::to_underlying(material.alpha_mode)]},
                          {"doubleSided", material.double_sided}});
    if (material.unlit) {
      entry.add("extensions", JsonText::object({{"KHR_materials_unlit", JsonText::object()}}));
      lists_["extensionsUsed"] = {"KHR_materials_unlit"};
    }
    add("materials", entry);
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

  static std::vector<size_t> children_of(const Model& model, int parent) {
    std::vector<size_t> children;
    for (size_t node = 0; node < model.nodes.size(); ++node) {
      if (model.nodes[node].parent == parent) {
        children.push_back(node);
      }
    }
    return children;
  }

  void add_node(const Model& model, int index) {
    const Node& node = model.nodes[index];
    JsonText entry = JsonText::object({{"name", node.name},
                                       {"translation", node.transform.translation},
                                       {"rotation", node.transform.rotation},
                                       {"scale", node.transform.scale}});
    if (node.mesh >= 0) {
      entry.add("mesh", node.mesh);
    }
    if (node.skin >= 0) {
      entry.add("skin", node.skin);
    }
    if (const auto children = children_of(model, index); !children.empty()) {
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
    return make_glb(root.text(), binary_);
  }

  std::map<std::string, std::vector<JsonText>> lists_;
  Bytes binary_;
};

}  // namespace

Result<Bytes> encode_glb(const Model& model) {
  return Writer().write(model);
}

}  // namespace diorama::assets
