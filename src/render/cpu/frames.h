#pragma once

#include "render/cpu/mesh_tiles.h"
#include "render/cpu/splat_shadows.h"
#include "render/cpu/splats.h"

namespace diorama::render::cpu {

/// The shadow maps of a frame, which are kept for as long as nothing in them moves.
struct ShadowMaps {
  ShadowKey key;
  uint32_t side = 0;
  std::vector<float> on_meshes;
  std::vector<uint8_t> tiles;  ///< Whether each holds any caster.
  SplatShadowMap on_splats;
};

/// Draws whole frames on the CPU. One thread at a time may use it.
class Frames {
 public:
  Frames(Workers& workers, Details& details)
      : workers_(workers), details_(details), splat_shadows_(workers, details), splats_(workers) {}

  /// Draws what `sensors` asks for. Depth and things go into `images`, and colour into `picture`.
  /// A small picture uses the maps of its world, if it is given them, since many worlds take turns.
  void draw(const scene::Frame& frame, const View& view, const RenderOptions& options,
            Sensors sensors, Images& images, Stages& stages, ShadowMaps* of_world);
  /// RGBA8, as a padded plane.
  [[nodiscard]] std::span<const uint32_t> picture() const { return picture_; }

 private:
  /// Returns the box of the map that meshes look their shadows up in.
  ShadowBox draw_shadows(const scene::Frame& frame, const View& view, const Light& light,
                         bool exact, ShadowMaps& maps);
  void draw_meshes(const View& view, const MeshLight* light, Survey survey);

  Workers& workers_;
  Details& details_;
  DrawList list_;
  Poser poser_;
  std::array<Triangles, 2> triangles_;
  std::vector<MeshTile> tiles_;
  ShadowMaps maps_;
  SplatShadows splat_shadows_;
  VisibleSplats visible_;
  Splats splats_;
  std::vector<uint32_t> picture_;
};

}  // namespace diorama::render::cpu
