#include "load/files/fetcher.h"

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/models/legacy_model.h"
#include "assets/models/model.h"
#include "assets/splat_files/splat_files.h"
#include "load/files/materials.h"
#include "nav/tile.h"

namespace diorama::load {

Result<AssetData> Fetcher::decode(Bytes bytes, const io::Source& beside, const std::string& file,
                                  AssetKind kind, uint32_t texture_side) {
  switch (kind) {
    case AssetKind::splats:
      return AssetData{DIORAMA_TRY(assets::decode_splats(std::move(bytes), beside, file,
                                                         cache.workers, problems, most_points))};
    case AssetKind::model:
    case AssetKind::shape:
      return AssetData{DIORAMA_TRY(assets::decode_model(
          bytes, beside, file,
          {kind == AssetKind::model, texture_side, cache.memory->limit(Holding::decoded)},
          cache.workers, problems))};
    case AssetKind::relief:
      return AssetData{DIORAMA_TRY(assets::decode_relief(bytes))};
    case AssetKind::texture:
    case AssetKind::image:
      return AssetData{
          assets::make_texture(DIORAMA_TRY(assets::decode_image(bytes)), true, texture_side)};
    case AssetKind::sound:
    case AssetKind::effect:
      return AssetData{
          DIORAMA_TRY(assets::load_sound(std::move(bytes), kind == AssetKind::effect))};
    case AssetKind::navmesh:
      // Its layout is Diorama's own, so one from another tool is no fault.
      if (const Result<nav::TileSet> set = nav::decode_tile_set(bytes); !set) {
        problems.add({beside.name_of(file), "", set.error().message + ", so a navmesh is built"},
                     Severity::warning);
      }
      break;
    case AssetKind::material:
    case AssetKind::bytes:
    case AssetKind::heights:
      break;
  }
  return AssetData{std::move(bytes)};
}

Result<AssetRef> Fetcher::account(AssetData data) const {
  data.bytes = std::visit(
      []<class Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, Bytes>) {
          return value.size();
        } else {
          return value.bytes();
        }
      },
      data.value);
  data.charge = DIORAMA_TRY(cache.memory->take(Holding::decoded, data.bytes));
  return std::make_shared<const AssetData>(std::move(data));
}

Result<AssetRef> Fetcher::read(const Asset& asset, AssetKind kind, uint32_t texture_side) {
  if (asset.primitive) {
    return account({assets::primitive_model(*asset.primitive)});
  }
  if (kind == AssetKind::material) {
    const Detail detail = texture_side <= small_texture_side ? Detail::small : Detail::full;
    return account(
        {DIORAMA_TRY(make_material(description->materials[asset.material],
                                   [&](Index texture) { return fetch(texture, detail); }))});
  }
  MemoryBudget::Charge held;
  Result<Bytes> bytes = source->read(asset.file, problems, cache.memory->admit_into(held));
  if (!bytes) {
    const Error named{description->record, asset.named_at, bytes.error().text()};
    return std::unexpected(asset.named_at.empty() ? bytes.error() : named);
  }
  const bool levelled = kind == AssetKind::splats && assets::is_streamed(asset.file);
  // The content is part of the key, so a file that has changed is decoded again.
  const std::string key =
      text("{} {} {} {} {} {}", levelled ? most_points : 0, fingerprint_of(*bytes), bytes->size(),
           std::to_underlying(kind), texture_side, source->name_of(asset.file));
  const auto decode_anew = [&]() -> Result<AssetRef> {
    if (*cancelled) {
      return fail("the load was cancelled");
    }
    const size_t file_bytes = bytes->size();
    SideFileReader beside(*source, *cache.memory);
    AssetData data = DIORAMA_TRY(decode(*std::move(bytes), beside, asset.file, kind, texture_side));
    data.file_bytes = file_bytes;
    data.side_files = DIORAMA_TRY(beside.take());
    return account(std::move(data));
  };
  return cache.decoded.get(key, decode_anew, [&](const AssetData& known) {
    return are_unchanged(known.side_files, *source, *cache.memory);
  });
}

Result<AssetRef> Fetcher::fetch_as(Index index, AssetKind kind, Detail detail) {
  const Asset& asset = description->assets[index];
  uint32_t side = kind == AssetKind::image ? 8192 : 0;
  if (kind == AssetKind::model || kind == AssetKind::material || kind == AssetKind::texture) {
    side = std::min(largest_texture_side,
                    detail == Detail::small ? small_texture_side : largest_texture_side);
  }
  Result<AssetRef> fetched =
      in_file(source->name_of(asset.file), guarded([&] { return read(asset, kind, side); }));
  if (fetched || !placeholders || *cancelled) {
    return fetched;
  }
  problems.add(fetched.error(), Severity::warning);
  AssetData stand_in = placeholder(kind);
  stand_in.stands_in_for = fetched.error();
  return account(std::move(stand_in));
}

void Fetcher::prefetch(Index asset) const {
  if (asset != no_index && description->assets[asset].kind != AssetKind::material &&
      !description->assets[asset].file.empty()) {
    source->prefetch(description->assets[asset].file);
  }
}

Result<AssetRef> Fetcher::fetch(Index asset, Detail detail) {
  return fetch_as(asset, description->assets[asset].kind, detail);
}

Result<std::shared_ptr<const assets::Model>> Fetcher::fetch_shape(Index asset) {
  return view_as<assets::Model>(DIORAMA_TRY(fetch_as(asset, AssetKind::shape, Detail::full)));
}

Result<AssetRef> Fetcher::shrink(const AssetRef& model) const {
  assets::Model copy = std::get<assets::Model>(model->value);
  assets::shrink_textures(copy, small_texture_side);
  return account({std::move(copy)});
}

}  // namespace diorama::load
