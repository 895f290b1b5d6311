#pragma once

#include "load/files/fetcher.h"
#include "load/task_queue.h"

namespace diorama::load {

/// How loads reach the GPU. Called on the engine's calling thread.
class Uploader {
 public:
  virtual ~Uploader() = default;

  /// Carries the asset's upload on until the deadline. True once it is whole, or needs none.
  virtual Result<bool> upload(const AssetRef& asset, Deadline deadline) = 0;
  /// Frees the GPU's copy.
  virtual void park(const AssetRef& asset) = 0;
};

/// Where one asset of a world stands.
struct Slot {
  AssetRef data;
  Detail detail = Detail::none;  ///< Of `data`.
  Detail coming = Detail::none;  ///< What is being decoded or uploaded.
  bool parked = false;
  std::optional<Error> error;  ///< Once set, it is not tried again.
  Clock::time_point arrived;   ///< When it last came to be drawn, after not being.

  [[nodiscard]] bool settled() const { return coming == Detail::none; }
};

/// The assets of one world: brings them in through the workers and the GPU, and lets them go.
class Store {
 public:
  Store(std::shared_ptr<Fetcher> fetcher, TaskQueue& tasks, Uploader& uploader);

  const Slot& operator[](Index asset) const { return slots_[asset]; }
  [[nodiscard]] size_t size() const { return slots_.size(); }
  /// Gives a slot to each asset that the description has gained.
  void take_new() { slots_.resize(fetcher_->description->assets.size()); }
  /// Null for `no_index`, and for an asset that is not in.
  template <class T>
  [[nodiscard]] std::shared_ptr<const T> get(Index asset) const {
    return asset == no_index ? nullptr : view_as<T>(slots_[asset].data);
  }

  /// Starts bringing the asset in, unless it is in at this detail or is on its way.
  void request(Index asset, Detail detail = Detail::full);
  /// Brings it in on the spot. Past the deadline it gives what there is, which may be nothing.
  Result<AssetRef> need(Index asset, Detail detail = Detail::full, Deadline deadline = no_deadline);

  void park(Index asset);
  /// Swaps a model for a copy with small textures, once that is made.
  void shrink(Index asset);
  void unload(Index asset);

  /// Uploads what has been decoded, until the deadline.
  void commit(Deadline deadline);
  [[nodiscard]] bool uploading() const { return !uploads_.empty(); }
  /// Rises whenever a slot changes.
  [[nodiscard]] size_t changes() const { return changes_; }

 private:
  struct Upload {
    Index asset;
    AssetRef data;
  };

  void receive(Index asset, Result<AssetRef> fetched);
  Result<bool> carry_on(const Upload& upload, Deadline deadline);

  std::shared_ptr<Fetcher> fetcher_;
  TaskQueue& tasks_;
  Uploader& uploader_;
  std::vector<Slot> slots_;
  std::deque<Upload> uploads_;
  size_t changes_ = 0;
};

}  // namespace diorama::load
