#pragma once

#include "render/cpu/mesh_tiles.h"
#include "render/cpu/splat_shadows.h"
#include "render/cpu/splats.h"

namespace diorama::render::cpu {

/// Draws whole frames on the CPU. One thread at a time may use it.
class Frames {
 public:
  Frames(Workers& workers, Details& details)
      : workers_(workers), details_(details), splat_shadows_(workers, details), splats_(workers) {}

  /// Draws what `sensors` asks for. Depth and things go into `images`, and colour into `picture`.
  void draw(const scene::Frame& frame, const View& view, const RenderOptions& options,
            Sensors sensors, Images& images, Stages& stages);
  /// RGBA8, as a padded plane.
  [[nodiscard]] std::span<const uint32_t> picture() const { return picture_; }

 private:
  /// Returns the box of the map that meshes look their shadows up in.
  ShadowBox draw_shadows(const scene::Frame& frame, const View& view, const Light& light,
                         bool exact);
  void draw_meshes(const View& view, const MeshLight* light, Survey survey);

  Workers& workers_;
  Details& details_;
  DrawList list_;
  Poser poser_;
  std::array<Triangles, 2> triangles_;
  std::vector<MeshTile> tiles_;
  ShadowKey shadow_key_;
  uint32_t shadow_side_ = 0;
  std::vector<float> shadow_map_;
  std::vector<uint8_t> shadow_tiles_;  ///< Whether each holds any caster.
  SplatShadows splat_shadows_;
  VisibleSplats visible_;
  Splats splats_;
  std::vector<uint32_t> picture_;
};

}  // namespace diorama::render::cpu
