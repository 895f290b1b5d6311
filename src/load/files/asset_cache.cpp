#include "load/files/asset_cache.h"

namespace diorama::load {

Result<AssetRef> AssetCache::share(const std::string& key, const io::Source& source,
                                   const std::function<Result<AssetRef>()>& decode) {
  std::unique_lock lock(mutex_);
  if (shared_.size() > sweep_at_) {
    std::erase_if(shared_, [](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->asset.expired();
    });
    sweep_at_ = 2 * shared_.size() + 16;
  }
  const std::shared_ptr<Shared> shared =
      shared_.try_emplace(key, std::make_shared<Shared>()).first->second;
  lock.unlock();

  const std::scoped_lock decoding(shared->decoding);
  AssetRef asset = shared->asset.lock();
  if (!asset || !are_unchanged(asset->side_files, source, *memory)) {
    asset = DIORAMA_TRY(decode());
    lock.lock();
    shared->asset = asset;
  }
  return asset;
}

}  // namespace diorama::load
