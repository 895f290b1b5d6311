#include "load/streaming/store.h"

namespace diorama::load {

Store::Store(const Scene& scene, TaskQueue& tasks, Uploader& uploader)
    : cache_(scene.cache),
      fetcher_(scene.fetcher),
      tasks_(tasks),
      uploader_(uploader),
      slots_(scene.assets) {}

void Store::add(AssetKind kind, AssetRef data) {
  added_[static_cast<Index>(size())] = {kind, std::move(data)};
  slots_.emplace_back();
}

AssetKind Store::kind_of(Index asset) const {
  return added_.contains(asset) ? added_.at(asset).first
                                : fetcher_->description->assets[asset].kind;
}

Result<AssetRef> Store::fetch(Index asset) const {
  return added_.contains(asset) ? added_.at(asset).second : cache_->asset(asset, Detail::full);
}

void Store::request(Index asset, Detail detail) {
  if (asset == no_index) {
    return;
  }
  Slot& slot = slots_[asset];
  const AssetKind kind = kind_of(asset);
  detail = kind == AssetKind::model || kind == AssetKind::material ? detail : Detail::full;
  if (slot.error || !slot.settled() || (slot.detail >= detail && !slot.parked)) {
    return;
  }
  slot.coming = std::max(detail, slot.detail);
  if (slot.detail >= detail || added_.contains(asset)) {
    uploads_.push_back({asset, slot.detail >= detail ? slot.data : added_[asset].second});
    return;
  }
  fetcher_->prefetch(asset);
  tasks_.send([cache = cache_, asset, detail] { return cache->asset(asset, detail); },
              [this, asset](Result<AssetRef> fetched) { receive(asset, std::move(fetched)); });
}

void Store::receive(Index asset, Result<AssetRef> fetched) {
  if (fetched) {
    uploads_.push_back({asset, *std::move(fetched)});
    return;
  }
  fetcher_->problems.add(fetched.error());
  slots_[asset].error = fetched.error();
  slots_[asset].coming = Detail::none;
  ++changes_;
}

Result<AssetRef> Store::need(Index asset, Detail detail, Deadline deadline) {
  const Slot& slot = slots_[asset];
  for (request(asset, detail); !slot.settled() && Clock::now() < deadline; request(asset, detail)) {
    if (!uploading()) {
      tasks_.wait(deadline);
    }
    tasks_.collect(deadline);
    commit(deadline);
  }
  if (slot.error) {
    return std::unexpected(*slot.error);
  }
  return slot.data;
}

void Store::park(Index asset) {
  Slot& slot = slots_[asset];
  if (slot.data && slot.settled() && !slot.parked) {
    uploader_.park(slot.data);
    slot.parked = true;
    ++changes_;
  }
}

void Store::shrink(Index asset) {
  Slot& slot = slots_[asset];
  if (slot.detail == Detail::full && slot.settled() && get<assets::Model>(asset)) {
    slot.coming = Detail::small;
    tasks_.send([fetcher = fetcher_, model = slot.data] { return fetcher->shrink(model); },
                [this, asset](Result<AssetRef> made) { receive(asset, std::move(made)); });
  }
}

void Store::unload(Index asset) {
  Slot& slot = slots_[asset];
  if (slot.data && slot.settled()) {
    tasks_.discard(std::move(slot.data));
    slot = {};
    ++changes_;
  }
}

Result<bool> Store::carry_on(const Upload& upload, Deadline deadline) {
  const AssetKind kind = kind_of(upload.asset);
  const bool drawn = kind != AssetKind::shape && kind != AssetKind::texture;
  if (drawn && !DIORAMA_TRY(uploader_.upload(upload.data, deadline))) {
    return false;
  }
  if (const std::scoped_lock lock(fetcher_->cache.readying); !upload.data->ready) {
    upload.data->charge =
        DIORAMA_TRY(fetcher_->cache.memory->take(Holding::ready, upload.data->bytes));
    upload.data->ready = true;
  }
  return true;
}

void Store::commit(Deadline deadline) {
  for (bool first = true; uploading() && (first || Clock::now() < deadline); first = false) {
    const Index asset = uploads_.front().asset;
    const Result<bool> whole =
        fetcher_->about(asset, guarded([&] { return carry_on(uploads_.front(), deadline); }));
    if (whole && !*whole) {
      return;
    }
    AssetRef data = std::move(uploads_.front().data);
    uploads_.pop_front();
    Slot& slot = slots_[asset];
    if (whole) {
      slot.arrived = slot.data && !slot.parked ? slot.arrived : Clock::now();
      slot.detail = std::exchange(slot.coming, Detail::none);
      slot.parked = false;
      std::swap(slot.data, data);
      ++changes_;
    } else {
      receive(asset, std::unexpected(whole.error()));
    }
    tasks_.discard(std::move(data));
  }
}

}  // namespace diorama::load
