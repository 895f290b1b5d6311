#pragma once

#include <diorama/picture.h>

#include "world/characters/player.h"
#include "world/environment/navigation.h"
#include "world/environment/zones.h"
#include "world/outlines.h"
#include "world/rig_models.h"
#include "world/terrain_patches.h"
#include "world/things/animations.h"

namespace diorama::world {

/// Describes what a world looks like now, and tells its streaming what is looked at.
class Viewer {
 public:
  Viewer(load::Content& content, const Things& things, const Player& player, const Zones& zones,
         const Animations& animations, std::deque<LiveTerrain>& terrains, Navigation& navigation);

  /// The options' camera, or else the player's, or one that holds all of a bare file.
  [[nodiscard]] Camera camera_for(const RenderOptions& options, float share) const;
  /// `share` is how far through the last step.
  Result<> fill(const Camera& camera, const RenderOptions& options, float share,
                scene::Frame& frame);
  /// Of the place and the things as drawn.
  [[nodiscard]] Bounds bounds() const;

  /// Keeps what a camera there would need loading, until it is in.
  void preload(const Camera& camera);
  /// Carries streaming on between pictures.
  void keep_streaming();
  [[nodiscard]] bool preloading() const { return preloading_.has_value(); }

  float light_gain = 1;
  std::vector<bool> kept_loaded;  ///< For each thing.

 private:
  void add_layer(const Layer& layer, Index asset, scene::Frame& frame) const;
  void add_thing(Index thing, float share, scene::Frame& frame);
  void add_things(const Camera& camera, const RenderOptions& options, float share,
                  scene::Frame& frame);
  [[nodiscard]] const Viewpoint* viewpoint_of(const RenderOptions& options) const;
  /// Sets its nodes and weights, unless they are at rest.
  void pose_model(Index thing, const mat4& fit, float share, scene::ModelObject& object) const;
  Result<> stream(const Camera& camera, const RenderOptions& options);
  void list_wants();
  static load::Vantage vantage_of(const Camera& camera);

  load::Content& content_;
  const Things& things_;
  const Player& player_;
  const Zones& zones_;
  const Animations& animations_;
  std::deque<LiveTerrain>& terrains_;
  Navigation& navigation_;
  std::vector<TerrainPatches> patches_;
  RigModels rig_models_;
  Outlines outlines_;
  std::vector<Index> shown_;  ///< The asset that each thing was last drawn from.
  std::vector<bool> large_enough_;
  load::Vantage viewpoint_;
  std::optional<load::Vantage> preloading_;
  Stopwatch since_picture_;
};

}  // namespace diorama::world
