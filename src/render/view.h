#pragma once

#include <diorama/picture.h>

#include <array>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/math.h"

namespace diorama::render {

/// Meshes are drawn from this near to no far limit at all, with depth reversed.
inline constexpr float mesh_near = 0.002F;
/// The side of the squares that the CPU blends. Every plane of pixels is padded to whole ones.
inline constexpr uint32_t tile_side = 32;

/// Splats blend against the opaque meshes, the translucent ones, and the nearest of those.
inline constexpr size_t mesh_layers = 3;

/// Pixels from `min` up to, and not including, `max`.
struct Rect {
  glm::uvec2 min{0};
  glm::uvec2 max{0};

  [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
  [[nodiscard]] bool holds(glm::uvec2 pixel) const {
    return pixel.x >= min.x && pixel.y >= min.y && pixel.x < max.x && pixel.y < max.y;
  }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return !Rect{glm::max(min, other.min), glm::min(max, other.max)}.empty();
  }
  void add(const Rect& other);
};

/// A camera as the renderer uses it.
struct View {
  /// `camera` has been checked: it looks somewhere, through a sensible angle.
  View(const Camera& camera, uint32_t picture_width, uint32_t picture_height);

  View(const Camera& camera, const RenderOptions& options);

  [[nodiscard]] mat4 projection() const;
  /// The whole tiles that a box in the world may touch; empty if it is out of sight.
  [[nodiscard]] Rect tiles_under(const Bounds& box) const;
  [[nodiscard]] glm::uvec2 padded() const {
    return {divide_up(width, tile_side) * tile_side, divide_up(height, tile_side) * tile_side};
  }
  [[nodiscard]] size_t plane_size() const { return size_t{padded().x} * padded().y; }

  uint32_t width;
  uint32_t height;
  vec3 eye;
  vec3 ahead;
  vec3 right;
  vec3 down;
  vec2 tangent;                       ///< Of half the angle of view, across and down.
  float focal;                        ///< Pixels.
  float near = RenderOptions().near;  ///< Of splats, metres.
  bool flattens =
      false;  ///< Nearer splats are drawn as if they lay on that plane, and not left out.
  /// The shares of a cloud's blur that are added to its splats, and that are taken to be part of
  /// them. The rest makes a splat fainter as it makes it wider.
  vec2 blur_shares{1};
  /// The CPU may leave out the parts of splats whose alpha is under 2 to this power, over 255, and
  /// those behind pixels that have less than this share of their light left.
  float faintest = 0;
  float last_light = 0;
};

/// The top left of a plane whose rows are `stride` pixels long.
Picture cropped(ByteView plane, size_t stride, glm::uvec2 size);

/// The side of the map of shadows on meshes, in texels. A small picture has a coarser one.
uint32_t shadow_side(const View& view, uint32_t largest);

}  // namespace diorama::render
