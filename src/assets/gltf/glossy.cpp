// Specular-glossiness materials, turned into the metallic-roughness ones that are drawn. The
// equation for the metalness is that of the appendix to KHR_materials_pbrSpecularGlossiness.

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// What a surface that is no metal reflects, face on.
constexpr float dielectric = 0.04F;

float brightness_of(vec3 colour) {
  return std::sqrt(glm::dot(colour * colour, vec3(0.299F, 0.587F, 0.114F)));
}

/// The base colour, and the metalness in `w`.
vec4 metallic_from(vec3 diffuse, vec3 specular) {
  diffuse *= (1 - std::max({specular.r, specular.g, specular.b})) / (1 - dielectric);
  const float shine = brightness_of(specular);
  const float linear = brightness_of(diffuse) + shine - 2 * dielectric;
  const float root =
      std::sqrt(std::max(0.0F, linear * linear - 4 * dielectric * (dielectric - shine)));
  const float metal =
      shine < dielectric ? 0 : std::clamp((root - linear) / (2 * dielectric), 0.0F, 1.0F);
  const vec3 as_paint = diffuse / std::max(1 - metal, 1e-4F);
  const vec3 as_metal = (specular - dielectric * (1 - metal)) / std::max(metal, 1e-4F);
  return {glm::clamp(glm::mix(as_paint, as_metal, metal * metal), 0.0F, 1.0F), metal};
}

/// Linear colour and plain alpha, at a pixel of a picture of this size. White with no texture.
vec4 texel_of(const Texture* texture, glm::uvec2 pixel, glm::uvec2 size) {
  static const auto light = [] {
    std::array<float, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = srgb_to_linear(byte / 255.0F);
    }
    return table;
  }();
  if (texture == nullptr) {
    return vec4(1);
  }
  const Picture& picture = texture->levels[0];
  const glm::uvec2 own = pixel * glm::uvec2(picture.width, picture.height) / size;
  const uint8_t* bytes = &picture.pixels[4 * (size_t{own.y} * picture.width + own.x)];
  return {light[bytes[0]], light[bytes[1]], light[bytes[2]], bytes[3] / 255.0F};
}

using Maps = std::array<std::shared_ptr<const Texture>, 2>;

/// A colour map and a surface map.
Maps bake(const Texture* diffuse, vec3 tint, const Glossy& glossy, Workers& workers) {
  glm::uvec2 size(1);
  for (const Texture* texture : {diffuse, glossy.map.texture.get()}) {
    if (texture != nullptr) {
      size = glm::max(size, {texture->levels[0].width, texture->levels[0].height});
    }
  }
  Picture colours{size.x, size.y, Bytes(size_t{4} * size.x * size.y)};
  Picture surfaces = colours;
  workers.for_each(size.y, [&](size_t row) {
    for (size_t column = 0; column < size.x; ++column) {
      const vec4 matt = texel_of(diffuse, {column, row}, size);
      const vec4 shiny = texel_of(glossy.map.texture.get(), {column, row}, size);
      const vec4 base = metallic_from(vec3(matt) * tint, vec3(shiny) * glossy.specular);
      const auto put = [&](Picture& picture, vec4 values) {
        const uint32_t bytes = glm::packUnorm4x8(values);
        std::memcpy(&picture.pixels[4 * (row * size.x + column)], &bytes, sizeof bytes);
      };
      put(colours, {linear_to_srgb(vec3(base)), matt.a});
      put(surfaces, {0, 1 - shiny.a * glossy.glossiness, base.w, 1});
    }
  });
  const uint32_t side = std::max(size.x, size.y);
  return {std::make_shared<Texture>(make_texture(std::move(colours), true, side)),
          std::make_shared<Texture>(make_texture(std::move(surfaces), false, side))};
}

}  // namespace

size_t convert_glossy(std::span<const Glossy> all, size_t most_bytes, Workers& workers,
                      Model& model) {
  std::map<std::tuple<std::shared_ptr<const Texture>, const Texture*, std::array<float, 7>>, Maps>
      baked;
  size_t bytes = 0;
  for (const Glossy& glossy : all) {
    Material& material = model.materials[glossy.material];
    TextureUse& diffuse = material.maps[Material::colour_map];
    const vec3 tint(material.colour);
    if (!glossy.map.texture &&
        (!diffuse.texture || brightness_of(glossy.specular) <= 2 * dielectric)) {
      const vec4 base = metallic_from(tint, glossy.specular);
      material.colour = {vec3(base), material.colour.a};
      material.metallic = base.w;
      material.roughness = 1 - glossy.glossiness;
      continue;
    }
    const vec3 shine = glossy.specular;
    Maps& maps = baked[{diffuse.texture,
                        glossy.map.texture.get(),
                        {tint.r, tint.g, tint.b, shine.r, shine.g, shine.b, glossy.glossiness}}];
    if (!maps[0] && bytes <= most_bytes) {
      maps = bake(diffuse.texture.get(), tint, glossy, workers);
      bytes += maps[0]->bytes() + maps[1]->bytes();
    }
    diffuse = diffuse.texture ? diffuse : glossy.map;
    material.maps[Material::surface_map] = diffuse;
    diffuse.texture = maps[0];
    material.maps[Material::surface_map].texture = maps[1];
    material.colour = {vec3(1), material.colour.a};
  }
  return bytes;
}

}  // namespace diorama::assets::gltf
