#pragma once

#include "load/solids/bodies.h"
#include "load/solids/floor_check.h"
#include "load/streaming/late_bodies.h"
#include "load/streaming/places.h"
#include "load/streaming/streamer.h"

namespace diorama::load {

/// All that one world has loaded or is loading. A worker makes it, which starts the loading; from
/// then on one thread at a time uses it.
class Content {
 public:
  Content(std::shared_ptr<Fetcher> files, LoadOptions given, Uploader& uploader, Stopwatch started);
  ~Content();
  Content(const Content&) = delete;
  Content& operator=(const Content&) = delete;

  /// Takes in finished work and uploads it, until the deadline.
  void update(Deadline deadline);
  /// Blocks until `update` has something to do, or nothing is on its way.
  void wait_for_work();
  /// Blocks until all that is on its way is in. Sounds that cannot be read do not make it fail,
  /// nor do optional assets that nothing in the world uses.
  Result<> finish();
  /// Blocks until the places that the budget has room for are in.
  Result<> finish_places();

  /// True once all that the first frame needs is in; an error if some of that never will be.
  [[nodiscard]] Result<bool> playable() const;
  /// From 0 to 1, until it is playable.
  [[nodiscard]] float progress() const;
  /// What the load is waiting for.
  [[nodiscard]] std::string_view stage() const;
  [[nodiscard]] bool busy() const;
  [[nodiscard]] LoadStatus status() const;
  /// Records the time of a stage and tells `on_progress`.
  void announce(std::string stage, size_t done = 1, size_t total = 1, std::string place = "");

  /// The file from which the place, or a thing, is drawn; `no_index` if there is none.
  [[nodiscard]] Index place_asset() const;
  [[nodiscard]] Index drawn_asset(const Thing& thing) const;
  /// Starts it if it is not in. Null if it has not come, which only a patient world waits for.
  std::shared_ptr<const assets::Sound> sound(Index asset);
  [[nodiscard]] bool lite_things() const;
  [[nodiscard]] bool streams() const {
    return options.streaming.enabled || options.streaming.stress;
  }
  /// Whether a thing's shape is left to `late_bodies`.
  [[nodiscard]] bool has_late_body(const Thing& thing) const;
  /// For adding things and rigs, up to `most_things`.
  Description& growing() { return *fetcher->description; }
  /// Adds an asset that is decoded already.
  Result<> adopt(const std::string& id, AssetKind kind, AssetRef data);
  /// The material asset with this id, or one that shows the texture with it.
  Result<Index> surface(std::string_view id);
  /// Starts bringing in the files that this form needs.
  void draw_things_as(ThingsForm form);

  std::shared_ptr<Fetcher> fetcher;
  const Description& description;
  LoadOptions options;
  Stopwatch since_start;
  TaskQueue tasks;
  Store store;
  Ground ground;
  Places places;
  Streamer streamer;

  Footing footing;
  std::vector<Solid> solids;  ///< Of each thing, once it has come.
  size_t most_things;         ///< With those that can be spawned.
  LateBodies late_bodies;
  std::vector<Index> arrivals;        ///< Things that have come and that the world has not taken.
  std::vector<LoadProgress> timings;  ///< The last word of each stage.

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
  void start_streaming();
  void take_solid(Index thing, const Solid& solid);
  void check_assets();
  void check_things();
  void fail_with(const Error& error);
  Result<Index> add_asset(Asset asset);

  std::vector<Awaited> awaited_;
  std::vector<Index> sounds_;
  std::vector<ComingThing> coming_;
  std::vector<Index> later_;  ///< Things that wait for the world to be playable.
  std::vector<bool> has_body_;
  size_t assets_added_ = 0;
  std::map<Index, Index> surfaces_;  ///< The material that was made of each texture.
  bool ground_in_ = false;
  bool announced_record_ = false;
  size_t gates_ = 0;
  size_t gates_open_ = 0;
  size_t things_in_ = 0;
  size_t loose_things_ = 0;
  size_t checked_at_ = SIZE_MAX;
  size_t bodies_made_ = 0;
  Result<> outcome_;
};

}  // namespace diorama::load
