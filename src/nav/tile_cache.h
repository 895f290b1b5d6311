#pragma once

#include <atomic>
#include <mutex>

#include "nav/pathfinder.h"

namespace diorama::nav {

/// One tile of a navmesh, which is built by the first thread that needs it.
struct SharedTile {
  /// A second caller waits for the first.
  const Result<Bytes>& get(const std::function<Result<Bytes>()>& build);

  uint64_t key = 0;
  std::shared_ptr<const void> held;  ///< See `Fingerprint`.
  std::mutex mutex;
  Result<Bytes> data;
  std::atomic<bool> built = false;
  std::atomic<bool> sent = false;  ///< To a worker.
};

/// Tiles that are joined up. It keeps them, so that their keys go on meaning the same.
struct JoinedTiles {
  Pathfinder finder;
  std::vector<TileKey> keys;
  std::vector<std::shared_ptr<SharedTile>> tiles;
};

/// The tiles of all the navmeshes of a scene, by what they were built from. Any thread may use it.
class TileCache {
 public:
  std::shared_ptr<SharedTile> tile(Fingerprint made_of);
  /// Null unless they have been joined lately.
  std::shared_ptr<const JoinedTiles> joined(uint64_t key);
  void keep(uint64_t key, std::shared_ptr<const JoinedTiles> tiles);

 private:
  std::mutex mutex_;
  std::map<uint64_t, std::weak_ptr<SharedTile>> tiles_;
  /// The last one that was used comes last.
  std::vector<std::pair<uint64_t, std::shared_ptr<const JoinedTiles>>> joined_;
};

}  // namespace diorama::nav
