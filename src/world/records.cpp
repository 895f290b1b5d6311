#include "world/records.h"

#include "load/files/materials.h"
#include "scene/rules.h"

namespace diorama::world {

Description& Records::own() {
  if (!own_) {
    auto copy = std::make_unique<Description>(*shared_);
    const auto make_room = [&](auto&... lists) { (lists.reserve(lists.size() + room_), ...); };
    make_room(copy->things, copy->rigs, copy->assets, copy->materials);
    own_ = std::move(copy);
  }
  return *own_;
}

Result<Index> Records::add_asset(load::Store& store, Asset asset, load::AssetRef data) {
  if (own().assets.size() - shared_->assets.size() == room_) {
    return fail("the world has no room for more assets: raise the load's room_to_spawn");
  }
  store.add(asset.kind, std::move(data));
  own_->assets.push_back(std::move(asset));
  return static_cast<Index>(own_->assets.size() - 1);
}

Result<> Records::adopt(load::Store& store, const std::string& id, AssetKind kind,
                        load::AssetRef data) {
  if (id.empty() || scene::asset_named(**this, id)) {
    return fail("an adopted asset needs an id of its own, which \"{}\" is not", id);
  }
  const Index asset = DIORAMA_TRY(add_asset(store, {.kind = kind}, std::move(data)));
  own_->asset_names.push_back({id, asset});
  return {};
}

Result<Index> Records::surface(const load::Scene& scene, load::Store& store, std::string_view id) {
  const Index asset = DIORAMA_TRY(scene::asset_named(**this, id));
  const AssetKind kind = (*this)->assets[asset].kind;
  if (kind == AssetKind::material) {
    return asset;
  }
  if (kind != AssetKind::texture && kind != AssetKind::image) {
    return fail("the asset \"{}\" is no texture or material", id);
  }
  if (!surfaces_.contains(asset)) {
    const Material material{.layers = {{asset}}};
    const load::AssetRef data = DIORAMA_TRY(scene.fetcher->account({DIORAMA_TRY(
        load::make_material(material, [&](Index texture) { return store.fetch(texture); }))}));
    const Asset made{.kind = AssetKind::material,
                     .material = static_cast<Index>(own().materials.size())};
    const Index index = DIORAMA_TRY(add_asset(store, made, data));
    own_->materials.push_back(material);
    surfaces_[asset] = index;
  }
  return surfaces_[asset];
}

}  // namespace diorama::world
