#pragma once

#include "core/workers.h"
#include "load/files/asset.h"
#include "load/files/weak_cache.h"

namespace diorama::load {

/// What all the loads of one engine share. It outlives their work.
struct AssetCache {
  AssetCache(unsigned threads, const LoadLimits& limits)
      : memory(std::make_shared<MemoryBudget>(limits)), workers(threads) {}

  std::shared_ptr<MemoryBudget> memory;
  WeakCache<std::string, AssetData> decoded;  ///< By a file's name and content.
  std::mutex readying;                        ///< Guards every asset's `charge` and `ready`.
  Workers workers;  ///< Last, so that its tasks have ended before the rest goes.
};

}  // namespace diorama::load
