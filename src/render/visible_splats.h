#pragma once

#include <span>

#include "assets/splat_cloud.h"
#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

// The maths of a splat on screen, which both back ends follow.

/// Splats whose centres are nearer than this are not drawn, metres.
inline constexpr float splat_near = 0.1F;
/// Added to a splat's variance on screen, pixels², so that none is thinner than a pixel.
inline constexpr float screen_blur = 0.3F;
/// Beyond this many times the edge of the view, a splat's stretch with perspective stops growing.
inline constexpr float stretch_limit = 1.3F;

/// The camera in one object's own frame, so that nothing of a splat has to be turned.
struct ObjectView {
  const scene::SplatObject* object = nullptr;
  vec3 eye;
  vec3 right;
  vec3 down;
  vec3 ahead;
  uint32_t first_chunk = 0;  ///< In `VisibleSplats::chunks`.
  uint32_t chunk_count = 0;
};

/// As the GPU reads it.
struct VisibleChunk {
  vec3 origin;
  float step;
  uint32_t first;
  uint32_t count;
  uint32_t slot;  ///< Where its splats' results start. Slots decide between equal depths.
  uint32_t object;
};

/// The chunks of a frame that may reach into the view.
struct VisibleSplats {
  std::vector<ObjectView> objects;
  std::vector<VisibleChunk> chunks;
  uint32_t slots = 0;

  void find(std::span<const scene::SplatObject> splats, const View& view);
};

}  // namespace diorama::render
