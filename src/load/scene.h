#pragma once

#include "load/scene_cache.h"
#include "load/solids/floor_check.h"

namespace diorama::load {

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

/// The lighter copy if it is wanted and there is one.
const Copy& copy_of(const Form& form, bool lite);

/// What all the worlds of one load share. A `Loader` fills it in, and nothing changes it
/// afterwards.
struct Scene {
  Scene(std::shared_ptr<Fetcher> files, LoadOptions given);

  /// The file from which the place is drawn; `no_index` if there is none.
  [[nodiscard]] Index place_asset() const;
  [[nodiscard]] bool lite_things() const;
  [[nodiscard]] bool streams() const {
    return options.streaming.enabled || options.streaming.stress;
  }
  /// Whether a thing's shape is left to the cache, until something comes near it.
  [[nodiscard]] bool has_late_body(const Thing& thing) const;
  /// With those that can be spawned.
  [[nodiscard]] size_t most_things() const { return solids.size() + options.room_to_spawn; }
  [[nodiscard]] Workers& workers() const { return fetcher->cache.workers; }

  std::shared_ptr<Fetcher> fetcher;
  std::shared_ptr<SceneCache> cache;
  const Description& description;
  LoadOptions options;
  std::vector<GroundPiece> ground;
  Footing footing;
  std::vector<Solid> solids;  ///< Of each thing.
  std::vector<Slot> assets;   ///< What a new world starts with.
};

}  // namespace diorama::load
