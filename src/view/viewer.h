#pragma once

#include <diorama/picture.h>

#include "view/figure.h"
#include "view/outlines.h"
#include "view/terrain_patches.h"
#include "world/world.h"

namespace diorama::view {

/// Describes what a world looks like now, and tells its streaming what is looked at.
class Viewer {
 public:
  explicit Viewer(world::World& world);

  /// The options' camera, or else their character's, or one that holds all of a bare file.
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
  std::vector<Mark> marks;
  std::vector<bool> kept_loaded;  ///< For each thing.

 private:
  void add_layer(const Layer& layer, Index asset, scene::Frame& frame) const;
  void add_thing(Index thing, float share, scene::Frame& frame);
  void add_things(const Camera& camera, const RenderOptions& options, float share,
                  scene::Frame& frame);
  /// Null if the options name no character.
  [[nodiscard]] const world::Character* character_of(const RenderOptions& options) const;
  /// Null if no model is drawn for it.
  [[nodiscard]] Result<std::shared_ptr<const assets::Model>> model_of(
      const world::Character& who) const;
  const Figure& figure_of(const std::shared_ptr<const assets::Model>& model,
                          const CharacterClips& clips);
  Result<> add_characters(const Camera& camera, float share, scene::Frame& frame);
  [[nodiscard]] const Viewpoint* viewpoint_of(const RenderOptions& options) const;
  /// Sets its nodes and weights, unless they are at rest.
  void pose_model(Index thing, const mat4& fit, float share, scene::ModelObject& object) const;
  Result<> stream(const Camera& camera, const RenderOptions& options);
  void list_wants();
  static load::Vantage vantage_of(const Camera& camera);

  const world::World& world_;
  const world::Things& things_;
  const load::Scene& scene_;
  load::Streaming& streaming_;
  world::Navigation& navigation_;  ///< It builds the tiles that are drawn.
  std::vector<TerrainPatches> patches_;
  Outlines outlines_;
  std::map<std::pair<const assets::Model*, std::string>, Figure> figures_;  ///< By model and clips.
  std::vector<Index> shown_;  ///< The asset that each thing was last drawn from.
  std::vector<bool> large_enough_;
  load::Vantage viewpoint_;
  std::optional<load::Vantage> preloading_;
  Stopwatch since_picture_;
};

}  // namespace diorama::view
