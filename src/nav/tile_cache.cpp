#include "nav/tile_cache.h"

#include <algorithm>

namespace diorama::nav {

const Result<Bytes>& SharedTile::get(const std::function<Result<Bytes>()>& build) {
  const std::scoped_lock lock(mutex);
  if (!built) {
    data = guarded(build);
    built = true;
  }
  return data;
}

std::shared_ptr<SharedTile> TileCache::tile(Fingerprint made_of) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<SharedTile> found = tiles_[made_of.hash].lock();
  if (!found) {
    tiles_[made_of.hash] = found =
        std::make_shared<SharedTile>(made_of.hash, std::move(made_of.held));
  }
  return found;
}

std::shared_ptr<const JoinedTiles> TileCache::joined(uint64_t key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(joined_, key, [](const auto& entry) { return entry.first; });
  if (found == joined_.end()) {
    return nullptr;
  }
  std::rotate(found, found + 1, joined_.end());
  return joined_.back().second;
}

void TileCache::keep(uint64_t key, std::shared_ptr<const JoinedTiles> tiles) {
  constexpr size_t most_tiles_kept = 2048;
  constexpr size_t most_sets_kept = 256;
  const std::scoped_lock lock(mutex_);
  size_t kept = tiles->keys.size();
  for (const auto& entry : joined_) {
    kept += entry.second->keys.size();
  }
  while (!joined_.empty() && (kept > most_tiles_kept || joined_.size() >= most_sets_kept)) {
    kept -= joined_.front().second->keys.size();
    joined_.erase(joined_.begin());
  }
  joined_.emplace_back(key, std::move(tiles));
  std::erase_if(tiles_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace diorama::nav
