#pragma once

#include "render/cpu/triangles.h"

namespace diorama::render::cpu {

/// A map of the shadows on splats, which is kept for as long as nothing in it moves.
struct SplatShadowMap {
  /// For each tile of the picture, whether the map reaches into it.
  [[nodiscard]] Bytes tiles_shadowed(const View& view) const;

  ShadowKey key;
  std::vector<ShadowTexel> texels;
  std::vector<Bounds> volumes;  ///< Round the shadows of each tile, in the world.
};

/// The shadows that things cast on splats, for both back ends. The CPU draws what casts them, and
/// follows the sun's rays on from there to the first surface of the place.
class SplatShadows {
 public:
  SplatShadows(Workers& workers, Details& details) : workers_(workers), details_(details) {}

  /// Adds the frame's shadows to its shading. Returns whether the map had to be drawn anew.
  bool draw(const scene::Frame& frame, const DrawList& list, const Light& light, const View& view,
            Shading& shading, SplatShadowMap& map);

 private:
  struct Receiver {
    std::shared_ptr<const Density> density;
    const scene::SplatObject* object;
  };

  /// Gives a square of the map its texels, from the casters that have been drawn.
  /// Returns the box of its shadow, in texels and their depths.
  Bounds finish_square(glm::ivec2 corner, std::span<const Receiver> receivers,
                       std::span<ShadowTexel> texels) const;
  void redraw(const DrawList& list, std::span<Draw> casters, const ShadowBox& box,
              std::span<const Receiver> receivers, SplatShadowMap& map);
  [[nodiscard]] float reach_from(vec3 texel, std::span<const Receiver> receivers) const;

  Workers& workers_;
  Details& details_;
  Poser poser_;
  Triangles triangles_;

  int side_ = 0;
  mat4 to_world_{1};       ///< From texels and depths.
  float depth_scale_ = 1;  ///< From the casters' depths to those of the texels.
  bool blurs_ = false;
  std::vector<bool> used_;  ///< For each tile: whether it holds any caster.
  std::vector<uint8_t> covered_;
  std::vector<float> nearness_;
};

/// What draws casters into a square map, with nearness as one less their depth.
Target target_of(const ShadowBox& shadow, uint32_t side);

}  // namespace diorama::render::cpu
