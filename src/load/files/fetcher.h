#pragma once

#include <diorama/rules.h>

#include <atomic>

#include "io/source.h"
#include "load/files/asset_cache.h"

namespace diorama::load {

enum class Detail : uint8_t { none, small, full };

/// The side of a model's textures at `Detail::small`.
inline constexpr uint32_t small_texture_side = 64;

/// Reads and decodes the files of one scene. Any thread may use it.
struct Fetcher {
  AssetCache& cache;
  std::shared_ptr<const io::Source> source;
  std::shared_ptr<const Description> description;
  uint32_t largest_texture_side = 8192;
  size_t most_points = desk_places_budget;  ///< Picks the level of a streamed SOG.
  bool placeholders = false;
  io::CancelFlag cancelled = std::make_shared<std::atomic<bool>>();
  Problems problems;

  /// Call it on asking for a `fetch` that will wait for a worker. `no_index` is ignored.
  void prefetch(Index asset) const;

  Result<AssetRef> fetch(Index asset, Detail detail = Detail::full);
  /// A model for its triangles alone, whatever kind the description gives it.
  Result<std::shared_ptr<const assets::Model>> fetch_shape(Index asset);
  /// A model with its textures cut down to `small_texture_side`.
  Result<AssetRef> shrink(const AssetRef& model) const;

  /// Counts it against the limit on decoded bytes.
  Result<AssetRef> account(AssetData data) const;

  /// Names the asset's file in an error that names none. An asset that a world has added has none.
  template <class T>
  Result<T> about(Index asset, Result<T> result) const {
    const bool has_file = std::cmp_less(asset, description->assets.size());
    return in_file(has_file ? source->name_of(description->assets[asset].file) : "",
                   std::move(result));
  }

 private:
  Result<AssetRef> fetch_as(Index index, AssetKind kind, Detail detail);
  Result<AssetRef> read(const Asset& asset, AssetKind kind, uint32_t texture_side);
  Result<AssetData> decode(Bytes bytes, const io::Source& beside, const std::string& file,
                           AssetKind kind, uint32_t texture_side);
};

}  // namespace diorama::load
