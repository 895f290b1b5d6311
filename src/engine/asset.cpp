#include "load/files/asset.h"

#include <diorama/asset.h>

namespace diorama {

AssetHandle::AssetHandle(AssetKind kind, load::AssetRef data)
    : kind_(kind), data_(std::move(data)) {}

size_t AssetHandle::bytes() const {
  return data_->bytes;
}
std::optional<Error> AssetHandle::stands_in_for() const {
  return data_->stands_in_for;
}

size_t AssetHandle::points() const {
  const auto cloud = load::view_as<assets::SplatCloud>(data_);
  return cloud ? cloud->count : 0;
}

Box AssetHandle::bounds() const {
  if (const auto cloud = load::view_as<assets::SplatCloud>(data_)) {
    return to_public(cloud->bounds);
  }
  const auto model = load::view_as<assets::Model>(data_);
  return model ? to_public(model->bounds) : Box();
}

size_t AssetHandle::triangles() const {
  const auto model = load::view_as<assets::Model>(data_);
  return model ? model->triangles : 0;
}

std::shared_ptr<const Picture> AssetHandle::picture() const {
  auto texture = load::view_as<assets::Texture>(data_);
  if (const auto model = load::view_as<assets::Model>(data_)) {
    for (const assets::Material& material : model->materials) {
      texture = texture ? texture : material.maps[assets::Material::colour_map].texture;
    }
  }
  return texture ? std::shared_ptr<const Picture>(data_, texture->levels.data()) : nullptr;
}

std::string_view AssetHandle::text() const {
  const Bytes* bytes = std::get_if<Bytes>(&data_->value);
  return bytes != nullptr ? text_of(*bytes) : "";
}

double AssetHandle::seconds() const {
  const auto sound = load::view_as<assets::Sound>(data_);
  return sound ? static_cast<double>(sound->frames()) / sound->rate : 0;
}

}  // namespace diorama
