#pragma once

#include "load/scene.h"
#include "load/task_queue.h"

namespace diorama::load {

/// How loads reach the GPU. Any thread that uses a world may call it.
class Uploader {
 public:
  virtual ~Uploader() = default;

  /// Carries the asset's upload on until the deadline. True once it is whole, or needs none.
  virtual Result<bool> upload(const AssetRef& asset, Deadline deadline) = 0;
  /// Frees the GPU's copy.
  virtual void park(const AssetRef& asset) = 0;
};

/// The assets of one world: brings them in through the workers and the GPU, and lets them go.
class Store {
 public:
  Store(const Scene& scene, TaskQueue& tasks, Uploader& uploader);

  const Slot& operator[](Index asset) const { return slots_[asset]; }
  [[nodiscard]] size_t size() const { return slots_.size(); }
  /// Gives the next slot to an asset that the scene does not have.
  void add(AssetKind kind, AssetRef data);
  /// Reads an asset on the spot, and leaves its slot as it is.
  [[nodiscard]] Result<AssetRef> fetch(Index asset) const;
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }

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

  [[nodiscard]] AssetKind kind_of(Index asset) const;
  void receive(Index asset, Result<AssetRef> fetched);
  Result<bool> carry_on(const Upload& upload, Deadline deadline);

  std::shared_ptr<SceneCache> cache_;
  std::shared_ptr<Fetcher> fetcher_;
  TaskQueue& tasks_;
  Uploader& uploader_;
  std::vector<Slot> slots_;
  std::map<Index, std::pair<AssetKind, AssetRef>> added_;
  std::deque<Upload> uploads_;
  size_t changes_ = 0;
};

}  // namespace diorama::load
