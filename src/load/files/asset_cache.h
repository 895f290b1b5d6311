#pragma once

#include <map>

#include "core/workers.h"
#include "load/files/asset.h"

namespace diorama::load {

/// What all the loads of one engine share. It outlives their work.
class AssetCache {
 public:
  AssetCache(unsigned threads, const LoadLimits& limits)
      : memory(std::make_shared<MemoryBudget>(limits)), workers(threads) {}

  /// The asset with this key if something still holds it and `source` has the same side files, or
  /// else what `decode` gives. A second caller with the same key waits for the first.
  Result<AssetRef> share(const std::string& key, const io::Source& source,
                         const std::function<Result<AssetRef>()>& decode);

  std::shared_ptr<MemoryBudget> memory;

 private:
  struct Shared {
    std::mutex decoding;
    std::weak_ptr<const AssetData> asset;
  };

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Shared>> shared_;
  size_t sweep_at_ = 0;

 public:
  /// Last, so that its tasks have ended before the rest goes.
  Workers workers;
};

}  // namespace diorama::load
