#pragma once

#include "load/streaming/places.h"
#include "load/streaming/streamer.h"

namespace diorama::load {

class Loader;

inline bool is_sound(const Asset& asset) {
  return asset.kind == AssetKind::sound || asset.kind == AssetKind::effect;
}

/// What one world holds of its scene's assets and ground, and what it is waiting for. One thread at
/// a time may use it.
class Streaming {
 public:
  Streaming(std::shared_ptr<const Scene> of, Uploader& uploader, Stopwatch started);

  /// In place of a loader, for a scene that is whole: every thing has come.
  void start_loaded(std::vector<LoadProgress> of_load);
  /// After `finish`: a scene whose worlds start with the assets that this one holds.
  [[nodiscard]] std::shared_ptr<const Scene> scene_as_held() const;
  /// Takes in finished work and uploads it, until the deadline.
  void update(Deadline deadline);
  /// Blocks until all that is on its way is in. Sounds that cannot be read do not make it fail,
  /// nor do optional assets that nothing in the world uses.
  Result<> finish();
  /// Blocks until the places that the budget has room for are in.
  Result<> finish_places();
  [[nodiscard]] bool busy() const;
  [[nodiscard]] LoadStatus status() const;
  /// Records the time of a stage and tells `on_progress`.
  void announce(std::string stage, size_t done = 1, size_t total = 1, std::string place = "");

  /// The file from which a thing is drawn; `no_index` if there is none.
  [[nodiscard]] Index drawn_asset(const Thing& thing) const;
  /// The assets that belong to some thing, and so have a place by which to stream them.
  [[nodiscard]] std::set<Index> placed_assets() const;
  /// Starts it if it is not in. Null if it has not come, which only a patient world waits for.
  std::shared_ptr<const assets::Sound> sound(Index asset);
  /// Starts bringing in the files that this form needs.
  void draw_things_as(ThingsForm form);

  std::shared_ptr<const Scene> scene;
  const Description& description;  ///< The scene's.
  ThingsForm things_as;
  Stopwatch since_start;
  TaskQueue tasks;
  Store store;
  Ground ground;
  Places places;
  Streamer streamer;
  std::shared_ptr<Loader> loader;     ///< Only a scene's first world has one, until all is loaded.
  std::vector<Index> arrivals;        ///< Things that have come and that the world has not taken.
  std::vector<LoadProgress> timings;  ///< The last word of each stage.

 private:
  /// Tells the streamer of each thing where its record has it.
  void want_things();
  /// Blocks until `update` has something to do, or nothing is on its way.
  void wait_for_work();

  size_t checked_at_ = SIZE_MAX;
};

}  // namespace diorama::load
