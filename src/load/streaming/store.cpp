#include "load/streaming/store.h"

namespace diorama::load {

Store::Store(std::shared_ptr<Fetcher> fetcher, TaskQueue& tasks, Uploader& uploader)
    : fetcher_(std::move(fetcher)),
      tasks_(tasks),
      uploader_(uploader),
      slots_(fetcher_->description->assets.size()) {}

void Store::request(Index asset, Detail detail) {
  if (asset == no_index) {
    return;
  }
  Slot& slot = slots_[asset];
  const AssetKind kind = fetcher_->description->assets[asset].kind;
  detail = kind == AssetKind::model || kind == AssetKind::material ? detail : Detail::full;
  if (slot.error || !slot.settled() || (slot.detail >= detail && !slot.parked)) {
    return;
  }
  slot.coming = std::max(detail, slot.detail);
  if (slot.detail >= detail) {
    uploads_.push_back({asset, slot.data});
    return;
  }
  fetcher_->prefetch(asset);
  tasks_.send([fetcher = fetcher_, asset, detail] { return fetcher->fetch(asset, detail); },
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
  const AssetKind kind = fetcher_->description->assets[upload.asset].kind;
  const bool drawn = kind != AssetKind::shape && kind != AssetKind::texture;
  if (drawn && !DIORAMA_TRY(uploader_.upload(upload.data, deadline))) {
    return false;
  }
  if (!upload.data->ready) {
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
