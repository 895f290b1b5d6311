#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <ranges>

#include "assets/gltf/reader.h"
#include "assets/images/image.h"

namespace diorama::assets::gltf {
namespace {

Wrap wrap_of(const Json& code) {
  constexpr size_t clamp_to_edge = 33071;
  constexpr size_t mirrored_repeat = 33648;
  if (code.whole() == clamp_to_edge) {
    return Wrap::clamp;
  }
  return code.whole() == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

glm::mat3x2 uv_transform_of(const Json& transform) {
  vec2 offset(0);
  vec2 scale(1);
  transform["offset"].numbers({glm::value_ptr(offset), 2});
  transform["scale"].numbers({glm::value_ptr(scale), 2});
  const float angle = transform["rotation"].number();
  return {vec2(std::cos(angle), -std::sin(angle)) * scale.x,
          vec2(std::sin(angle), std::cos(angle)) * scale.y, offset};
}

/// Hands out each image's texture at once and decodes them all together afterwards.
class Textures {
 public:
  Textures(const Reader& reader, const ModelOptions& options)
      : reader_(reader), options_(options) {}

  TextureUse use(const Json& info, bool srgb) {
    const auto index = info.required("index").index(textures_.size());
    if (!index || !options_.textures) {
      return {};
    }
    const Json& texture = textures_[*index];
    const Json webp = texture["extensions"]["EXT_texture_webp"]["source"];
    const auto image = (webp ? webp : texture["source"]).index(images_.size());
    if (!image) {
      texture.warn(texture["extensions"]["KHR_texture_basisu"]
                       ? "is a KTX2 texture with no fallback image, so a plain colour is drawn"
                       : "has no image that can be read, so a plain colour is drawn");
      return {};
    }
    auto& shared = wanted_[{*image, srgb}];
    if (!shared) {
      shared = std::make_shared<Texture>();
    }
    const Json transform = info["extensions"]["KHR_texture_transform"];
    const size_t uv_set = transform["texCoord"].whole(info["texCoord"].whole());
    TextureUse use{.texture = shared,
                   .uv_set = slot_for(uv_set, info),
                   .uv_transform = uv_transform_of(transform)};
    if (const auto sampler = texture["sampler"].index(samplers_.size())) {
      constexpr size_t nearest = 9728;
      use.wrap = {wrap_of(samplers_[*sampler]["wrapS"]), wrap_of(samplers_[*sampler]["wrapT"])};
      use.nearest = samplers_[*sampler]["magFilter"].whole() == nearest;
    }
    return use;
  }

  /// Those of the textures that were used since the last call.
  UvSets take_uv_sets() {
    sets_.resize(2);
    const UvSets sets{sets_[0], sets_[1]};
    sets_.clear();
    return sets;
  }

  /// Returns their bytes.
  size_t decode(Workers& workers) const {
    std::atomic<size_t> bytes = 0;
    workers.for_each(wanted_.size(), [&](size_t index) {
      if (bytes > options_.most_texture_bytes) {
        return;
      }
      const auto& [key, texture] = *std::next(wanted_.begin(), index);
      const Json& image = images_[key.first];
      Result<Picture> picture = picture_of(image);
      if (!picture) {
        image.fail(picture.error().text());
        return;
      }
      *texture = make_texture(*std::move(picture), key.second, options_.largest_texture_side);
      bytes += texture->bytes();
    });
    return bytes;
  }

 private:
  uint32_t slot_for(size_t set, const Json& info) {
    if (!std::ranges::contains(sets_, set) && sets_.size() < 2) {
      sets_.push_back(set);
    }
    if (!std::ranges::contains(sets_, set)) {
      info.warn("needs a third set of texture coordinates in one material, and gets the first");
    }
    return uint32_t{sets_.size() == 2 && sets_[1] == set};
  }

  Result<Picture> picture_of(const Json& image) const {
    if (const auto view = image["bufferView"].index(reader_.views.size())) {
      return decode_image(reader_.views[*view].bytes);
    }
    return decode_image(DIORAMA_TRY(reader_.fetch(image.required("uri"))));
  }

  const Reader& reader_;
  const ModelOptions& options_;
  std::vector<Json> textures_ = reader_.root["textures"].items();
  std::vector<Json> images_ = reader_.root["images"].items();
  std::vector<Json> samplers_ = reader_.root["samplers"].items();
  std::map<std::pair<size_t, bool>, std::shared_ptr<Texture>> wanted_;
  std::vector<size_t> sets_;
};

float share(const Json& value, float fallback) {
  return std::clamp(value.number(fallback), 0.0F, 1.0F);
}

/// If it is a specular-glossiness one, it is added to `glossies` as number `index`.
Material read_material(const Json& json, size_t index, Textures& textures,
                       std::vector<Glossy>& glossies) {
  const Json extensions = json["extensions"];
  Material material;
  if (const Json glossy = extensions["KHR_materials_pbrSpecularGlossiness"]) {
    glossy["diffuseFactor"].numbers({glm::value_ptr(material.colour), 4});
    material.maps[Material::colour_map] = textures.use(glossy["diffuseTexture"], true);
    glossies.push_back({index, glm::clamp(glossy["specularFactor"].vector(vec3(1)), 0.0F, 1.0F),
                        share(glossy["glossinessFactor"], 1),
                        textures.use(glossy["specularGlossinessTexture"], true)});
    if (const TextureUse &one = material.maps[Material::colour_map], &other = glossies.back().map;
        one.texture && other.texture &&
        (one.uv_set != other.uv_set || one.uv_transform != other.uv_transform)) {
      glossy.warn(
          "lays its two textures out differently, and both are drawn as the diffuse one lies");
    }
  } else {
    const Json surface = json["pbrMetallicRoughness"];
    surface["baseColorFactor"].numbers({glm::value_ptr(material.colour), 4});
    material.metallic = share(surface["metallicFactor"], 1);
    material.roughness = share(surface["roughnessFactor"], 1);
    material.maps[Material::colour_map] = textures.use(surface["baseColorTexture"], true);
    material.maps[Material::surface_map] = textures.use(surface["metallicRoughnessTexture"], false);
  }
  material.colour = glm::clamp(material.colour, 0.0F, 1.0F);
  material.maps[Material::normal_map] = textures.use(json["normalTexture"], false);
  material.maps[Material::occlusion_map] = textures.use(json["occlusionTexture"], false);
  material.maps[Material::glow_map] = textures.use(json["emissiveTexture"], true);
  material.normal_scale = json["normalTexture"]["scale"].number(1);
  material.occlusion_strength = share(json["occlusionTexture"]["strength"], 1);
  material.glow =
      json["emissiveFactor"].vector() *
      extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1, 0, 1e6F);
  const Json glass = extensions["KHR_materials_transmission"];
  material.transmission = share(glass["transmissionFactor"], 0);
  material.maps[Material::transmission_map] = textures.use(glass["transmissionTexture"], false);
  material.alpha_mode = json["alphaMode"].choice(
      {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}},
      AlphaMode::opaque);
  material.alpha_cutoff = json["alphaCutoff"].number(0.5F);
  material.double_sided = json["doubleSided"].boolean();
  material.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
  return material;
}

/// A material whose map lets no light through anywhere is opaque, and so casts shadows.
void settle_transmission(Material& material) {
  TextureUse& map = material.maps[Material::transmission_map];
  if (map.texture && std::ranges::all_of(map.texture->levels[0].pixels | std::views::stride(4),
                                         [](uint8_t red) { return red == 0; })) {
    material.transmission = 0;
    map = {};
  }
}

}  // namespace

std::vector<UvSets> read_materials(const Reader& reader, const ModelOptions& options,
                                   Workers& workers, Model& model) {
  Textures textures(reader, options);
  std::vector<UvSets> uv_sets;
  std::vector<Glossy> glossies;
  for (const Json& material : reader.root["materials"].items()) {
    model.materials.push_back(read_material(material, model.materials.size(), textures, glossies));
    uv_sets.push_back(textures.take_uv_sets());
  }
  // glTF's default is a rough metal, which hides the vertex colours of the scans that rely on it.
  model.materials.push_back({.colour = vec4(0.8F, 0.8F, 0.8F, 1), .metallic = 0});
  uv_sets.push_back({});
  const size_t most = options.most_texture_bytes;
  size_t bytes = textures.decode(workers);
  if (bytes <= most && reader.problems.status()) {
    bytes += convert_glossy(glossies, most - bytes, workers, model);
    std::ranges::for_each(model.materials, settle_transmission);
  }
  reader.root["images"].expect(
      bytes <= most, "are over the limit on decoded bytes: requested {} or more, limit {}", bytes,
      most);
  return uv_sets;
}

}  // namespace diorama::assets::gltf
