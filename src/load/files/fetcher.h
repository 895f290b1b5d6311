#pragma once

#include <diorama/rules.h>

#include <atomic>

#include "io/source.h"
#include "load/files/asset_cache.h"

namespace diorama::load {

enum class Detail : uint8_t { none, small, full };

/// The side of a model's textures at `Detail::small`.
inline constexpr uint32_t small_texture_side = 64;

/// Reads and decodes the files of one world. Any thread may use it.
struct Fetcher {
  AssetCache& cache;
  std::shared_ptr<const io::Source> source;
  /// Its lists of things, rigs, assets and materials have room to grow without moving.
  std::shared_ptr<Description> description;
  uint32_t largest_texture_side = 8192;
  size_t most_points = desk_places_budget;  ///< Picks the level of a streamed SOG.
  bool placeholders = false;
  io::CancelFlag cancelled = std::make_shared<std::atomic<bool>>();
  Problems problems;
  std::mutex adopting;
  std::map<Index, AssetRef> adopted;  ///< Assets that have no file here.

  void adopt(Index asset, AssetRef data);
  /// Call it on asking for a `fetch` that will wait for a worker. `no_index` is ignored.
  void prefetch(Index asset) const;

  Result<AssetRef> fetch(Index asset, Detail detail = Detail::full);
  /// A model for its triangles alone, whatever kind the description gives it.
  Result<std::shared_ptr<const assets::Model>> fetch_shape(Index asset);
  /// A model with its textures cut down to `small_texture_side`.
  Result<AssetRef> shrink(const AssetRef& model);

  /// Names the asset's file in an error that names none.
  template <class T>
  Result<T> about(Index asset, Result<T> result) const {
    return in_file(source->name_of(description->assets[asset].file), std::move(result));
  }

 private:
  Result<AssetRef> fetch_as(Index index, AssetKind kind, Detail detail);
  Result<AssetRef> read(const Asset& asset, AssetKind kind, uint32_t texture_side);
  Result<AssetData> decode(Bytes bytes, const io::Source& beside, const std::string& file,
                           AssetKind kind, uint32_t texture_side);
  Result<AssetRef> account(AssetData data) const;
};

}  // namespace diorama::load
