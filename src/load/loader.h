#pragma once

#include "load/streaming/streaming.h"

namespace diorama::load {

/// Fills in a scene, through the streaming of its first world, and says when that world can be
/// played. Making it starts the work.
class Loader {
 public:
  Loader(std::shared_ptr<Scene> scene, Streaming& streaming);

  /// Looks at what has come. Returns true once it has no more to do.
  bool update();
  /// Starts the things that `LoadOptions::things_first` has put off.
  void start_later_things();

  /// True once all that the first frame needs is in; an error if some of that never will be.
  [[nodiscard]] Result<bool> playable() const;
  /// From 0 to 1, until it is playable.
  [[nodiscard]] float progress() const;
  /// What the load is waiting for.
  [[nodiscard]] std::string_view stage() const;
  [[nodiscard]] bool has_all_things() const { return things_in_ == loose_things_; }

 private:
  /// An asset that a stage waits for.
  struct Awaited {
    Index asset;
    std::string_view stage;
  };
  struct ComingThing {
    Index thing;
    bool gates;  ///< The world is not playable without it.
  };

  void await(Index asset, std::string_view stage);
  void start_ground();
  void start_things(std::vector<Index> things, bool gate);
  void start_assets();
  void take_solid(Index thing, const Solid& solid);
  void check_assets();
  void check_things();
  void fail_with(const Error& error);

  std::shared_ptr<Scene> scene_;
  const Description& description_;
  Streaming& streaming_;
  Store& store_;
  std::vector<Awaited> awaited_;
  std::vector<Index> sounds_;
  std::vector<ComingThing> coming_;
  std::vector<Index> later_;  ///< Things that wait for the world to be playable.
  std::vector<bool> has_body_;
  bool ground_in_ = false;
  size_t gates_ = 0;
  size_t gates_open_ = 0;
  size_t things_in_ = 0;
  size_t loose_things_ = 0;
  size_t checked_at_ = SIZE_MAX;
  size_t bodies_made_ = 0;
  Result<> outcome_;
};

}  // namespace diorama::load
