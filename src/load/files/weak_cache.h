#pragma once

#include <map>
#include <mutex>

#include "core/error.h"

namespace diorama::load {

/// Shares values by key for as long as something holds them. Any thread may use it.
template <class Key, class Value>
class WeakCache {
 public:
  using Ref = std::shared_ptr<const Value>;

  /// The value with this key, or else what `make` gives. A second caller with the same key waits
  /// for the first.
  Result<Ref> get(const Key& key, const std::function<Result<Ref>()>& make,
                  const std::function<bool(const Value&)>& is_current = {}) {
    std::unique_lock lock(mutex_);
    if (entries_.size() > sweep_at_) {
      std::erase_if(entries_, [](const auto& entry) {
        return entry.second.use_count() == 1 && entry.second->value.expired();
      });
      sweep_at_ = 2 * entries_.size() + 16;
    }
    const std::shared_ptr<Entry> entry =
        entries_.try_emplace(key, std::make_shared<Entry>()).first->second;
    lock.unlock();
    const std::scoped_lock making(entry->making);
    Ref value = entry->value.lock();
    if (!value || (is_current && !is_current(*value))) {
      value = DIORAMA_TRY(make());
      lock.lock();
      entry->value = value;
    }
    return value;
  }

 private:
  struct Entry {
    std::mutex making;
    std::weak_ptr<const Value> value;
  };

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> entries_;
  size_t sweep_at_ = 0;
};

}  // namespace diorama::load
