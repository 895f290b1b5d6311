#pragma once

#include "load/streaming/store.h"

namespace diorama::world {

/// One world's description: its scene's, until the world adds things or assets to a copy of its
/// own.
class Records {
 public:
  explicit Records(const load::Scene& scene)
      : shared_(scene.fetcher->description), room_(scene.options.room_to_spawn) {}

  const Description& operator*() const { return own_ ? *own_ : *shared_; }
  const Description* operator->() const { return &**this; }
  /// The world's own copy. Its lists have room to grow without moving.
  Description& own();

  /// Adds an asset that is decoded already.
  Result<> adopt(load::Store& store, const std::string& id, AssetKind kind, load::AssetRef data);
  /// The material asset with this id, or one that shows the texture with it.
  Result<Index> surface(const load::Scene& scene, load::Store& store, std::string_view id);

 private:
  Result<Index> add_asset(load::Store& store, Asset asset, load::AssetRef data);

  std::shared_ptr<const Description> shared_;
  std::unique_ptr<Description> own_;
  size_t room_;
  std::map<Index, Index> surfaces_;  ///< The material that was made of each texture.
};

}  // namespace diorama::world
