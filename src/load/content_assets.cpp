// Assets that game code adds to a playing world.

#include "load/content.h"
#include "scene/rules.h"

namespace diorama::load {

Result<Index> Content::add_asset(Asset asset) {
  if (assets_added_ == options.room_to_spawn) {
    return fail("the world has no room for more assets: raise the load's room_to_spawn");
  }
  ++assets_added_;
  growing().assets.push_back(std::move(asset));
  store.take_new();
  return static_cast<Index>(description.assets.size() - 1);
}

Result<> Content::adopt(const std::string& id, AssetKind kind, AssetRef data) {
  if (id.empty() || scene::asset_named(description, id)) {
    return fail("an adopted asset needs an id of its own, which \"{}\" is not", id);
  }
  const Index asset = DIORAMA_TRY(add_asset({.kind = kind}));
  fetcher->adopt(asset, std::move(data));
  growing().asset_names.push_back({id, asset});
  return {};
}

Result<Index> Content::surface(std::string_view id) {
  const Index asset = DIORAMA_TRY(scene::asset_named(description, id));
  const AssetKind kind = description.assets[asset].kind;
  if (kind == AssetKind::material) {
    return asset;
  }
  if (kind != AssetKind::texture && kind != AssetKind::image) {
    return fail("the asset \"{}\" is no texture or material", id);
  }
  if (!surfaces_.contains(asset)) {
    const auto material = static_cast<Index>(description.materials.size());
    const Index made = DIORAMA_TRY(add_asset({.kind = AssetKind::material, .material = material}));
    growing().materials.push_back({.layers = {{asset}}});
    surfaces_[asset] = made;
  }
  return surfaces_[asset];
}

}  // namespace diorama::load
