#pragma once

#include "load/solids/bodies.h"
#include "nav/tile_cache.h"

namespace diorama::load {

/// What streams in or is built late for a scene, made once for all its worlds. Any thread may use
/// it.
class SceneCache {
 public:
  explicit SceneCache(const std::shared_ptr<Fetcher>& files)
      : fetcher(files), maker_(files, false) {}

  /// It stays for as long as some world holds it.
  Result<AssetRef> asset(Index asset, Detail detail);
  /// A solid that the scene was loaded without. If its file cannot be read, that is a problem, and
  /// its box stands in.
  std::shared_ptr<const Solid> solid(Index thing);

  const std::shared_ptr<Fetcher> fetcher;
  WeakCache<uint32_t, physics::Shape> ground;  ///< By piece.
  nav::TileCache navmesh_tiles;

 private:
  WeakCache<std::pair<Index, Detail>, AssetData> assets_;
  BodyMaker maker_;
  std::mutex mutex_;
  std::map<Index, std::shared_ptr<const Solid>> solids_;
};

}  // namespace diorama::load
