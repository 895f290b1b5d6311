#include "load/files/asset.h"

namespace diorama::load {
namespace {

assets::Texture chequers() {
  constexpr uint32_t side = 4;
  Picture picture{side, side};
  for (uint32_t at = 0; at < side * side; ++at) {
    const uint8_t lit = (at + at / side) % 2 == 0 ? 255 : 30;
    picture.pixels.insert(picture.pixels.end(), {lit, 0, lit, 255});
  }
  return assets::make_texture(std::move(picture), true, side);
}

assets::Model chequered_box() {
  const Bounds box = Bounds::standing(vec3(1));
  assets::Primitive primitive;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
      const int index =
          (face % 2) << axis | (corner & 1) << (axis + 1) % 3 | (corner >> 1) << (axis + 2) % 3;
      primitive.indices.push_back(primitive.vertices.size());
      primitive.vertices.push_back(
          {.position = box.corner(index), .uv = {vec2(corner & 1, corner >> 1), vec2(0)}});
    }
  }
  assets::Material material{.double_sided = true, .unlit = true};
  material.maps[0] = {.texture = std::make_shared<assets::Texture>(chequers()), .nearest = true};
  return assets::model_of({primitive}, {material});
}

}  // namespace

AssetData placeholder(AssetKind kind) {
  switch (kind) {
    case AssetKind::model:
    case AssetKind::shape:
      return {chequered_box()};
    case AssetKind::relief:
      return {assets::Relief{2, std::vector<float>(4)}};
    case AssetKind::material:
      return {assets::Model{.materials = chequered_box().materials}};
    case AssetKind::texture:
    case AssetKind::image:
      return {chequers()};
    case AssetKind::sound:
    case AssetKind::effect:
      return {assets::Sound{.samples = std::vector<int16_t>(4800)}};
    case AssetKind::splats:
      return {assets::SplatCloud()};
    case AssetKind::bytes:
    case AssetKind::navmesh:
    case AssetKind::heights:
      break;
  }
  return {};
}

}  // namespace diorama::load
