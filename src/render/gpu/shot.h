#pragma once

#include "render/cpu/splat_shadows.h"
#include "render/visible_splats.h"

namespace diorama::render {

/// How the pictures of several views lie in one image, row by row. One picture fills it exactly.
struct Atlas {
  Atlas(glm::uvec2 picture_size, size_t count);
  /// How many pictures of this size one atlas may have.
  static size_t room_for(glm::uvec2 picture_size, uint32_t shadow_side);

  [[nodiscard]] glm::uvec2 corner_of(size_t view) const {
    return glm::uvec2(view % columns, view / columns) * cell;
  }

  glm::uvec2 picture;
  glm::uvec2 cell;  ///< Padded to whole tiles.
  uint32_t columns;
  glm::uvec2 size;
};

/// What the views of one frame have in common.
struct ShotOptions {
  Sensors sensors;
  size_t usual_triangles = 0;  ///< As for `DrawList::gather`.
  uint32_t shadow_side = 0;
  Budget budget;

  [[nodiscard]] bool surveys() const { return sensors.depth || sensors.things; }
};

/// What the CPU works out for one view before the GPU draws it. It is kept from frame to frame,
/// with its shadows. Different ones can be prepared at the same time.
struct Shot {
  void prepare(const scene::Frame& given, const View& seen, const ShotOptions& options,
               Details& details, cpu::SplatShadows& shadows);
  /// Lets go of the frame's assets.
  void clear();
  [[nodiscard]] bool has_sky() const { return frame->panorama || frame->sky; }

  const scene::Frame* frame = nullptr;
  View view{Camera(), 1, 1};
  Light light;
  ShadingUniform shading;
  VisibleSplats visible;
  DrawList list;
  /// Where there are opaque meshes, translucent ones, and a nearest translucent one to keep apart.
  std::array<Rect, mesh_layers> drawn;

  ShadowBox shadow;
  std::vector<Draw> casters;
  ShadowKey shadow_key;
  bool shadow_changed = false;  ///< Set here, and cleared by whatever brings the GPU up to date.
  cpu::SplatShadowMap on_splats;
  bool on_splats_changed = false;  ///< The same.
};

}  // namespace diorama::render
