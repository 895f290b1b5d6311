#include "load/files/materials.h"

namespace diorama::load {

Result<assets::Model> make_material(const Material& material,
                                    const std::function<Result<AssetRef>(Index)>& texture_of) {
  using Made = assets::Material;
  Made made{.colour = {to_glm(material.colour), material.opacity},
            .glow = to_glm(material.glow),
            .metallic = material.metallic,
            .roughness = material.roughness,
            .alpha_mode = material.masked ? assets::AlphaMode::mask : assets::AlphaMode::opaque,
            .double_sided = material.double_sided,
            .unlit = material.unlit,
            .layered = material.splat_map != no_index};
  made.alpha_mode = material.opacity < 1 ? assets::AlphaMode::blend : made.alpha_mode;

  const auto use = [&](size_t map, Index asset, std::array<float, 2> repeats,
                       bool colours) -> Result<> {
    if (asset != no_index) {
      // A copy, so that what the material holds is counted once, as its own.
      const auto texture = view_as<assets::Texture>(DIORAMA_TRY(texture_of(asset)));
      made.maps[map] = {std::make_shared<assets::Texture>(texture->levels, colours),
                        0,
                        {repeats[0], 0, 0, repeats[1], 0, 0}};
    }
    return {};
  };
  for (size_t layer = 0; layer < material.layers.size(); ++layer) {
    DIORAMA_TRY(use(layer, material.layers[layer].texture, material.layers[layer].repeats, true));
  }
  DIORAMA_TRY(use(Made::normal_map, material.normal_map,
                  material.layers.empty() ? std::array{1.0F, 1.0F} : material.layers[0].repeats,
                  false));
  DIORAMA_TRY(use(Made::weight_map, material.splat_map, {1, 1}, false));
  if (made.layered) {
    made.maps[Made::weight_map].uv_set = 1;
    made.maps[Made::weight_map].wrap = {assets::Wrap::clamp, assets::Wrap::clamp};
  }
  return assets::Model{.materials = {std::move(made)}};
}

}  // namespace diorama::load
