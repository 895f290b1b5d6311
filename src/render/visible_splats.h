#pragma once

#include <span>

#include "render/details.h"
#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

// The maths of a splat on screen, which both back ends follow.

/// Beyond this many times the edge of the view, a splat's stretch with perspective stops growing.
inline constexpr float stretch_limit = 1.3F;
/// An opaque splat fades to 1/255 at this many standard deviations.
inline constexpr float reach_in_sizes = 3.33F;

/// The camera in one object's own frame, so that nothing of a splat has to be turned.
struct ObjectView {
  const scene::SplatObject* object = nullptr;
  vec3 eye;
  vec3 right;
  vec3 down;
  vec3 ahead;
  uint32_t first_chunk = 0;  ///< In `VisibleSplats::chunks`.
  uint32_t chunk_count = 0;
  std::shared_ptr<const assets::SplatCloud> cloud;  ///< The object's own, or its tree's.

  [[nodiscard]] bool takes_shadow() const { return object->lit && !object->casts_shadow; }
};

struct VisibleChunk {
  vec3 origin;
  float step;
  uint32_t first;
  uint32_t count;
  uint32_t slot;  ///< Where its splats' results start. Slots decide between equal depths.
  uint32_t object;
};

/// Where a chunk lies, in metres right, down and ahead from the eye.
struct ChunkReach {
  Bounds box;  ///< Of its centres.
  float size;

  /// All that its splats may touch.
  [[nodiscard]] Rect pixels(const View& view) const;
};

/// How far level of detail may go.
struct Budget {
  size_t splats = SIZE_MAX;
  float most_error = infinity;  ///< Pixels. It wins over the count.
  bool wait = false;            ///< For trees that are not built yet.
};

/// Unless the options set a budget, a large picture gets `detail` times as many splats as on the
/// CPU.
Budget budget_for(const RenderOptions& options, bool wait, float detail = 1);

/// The chunks of a frame that may reach into the view.
struct VisibleSplats {
  std::vector<ObjectView> objects;
  std::vector<VisibleChunk> chunks;
  std::vector<ChunkReach> reaches;
  uint32_t slots = 0;

  void find(std::span<const scene::SplatObject> splats, const View& view, const Budget& budget,
            Details& details);
  /// The thing whose splat has this slot.
  [[nodiscard]] Index thing_at(uint32_t slot) const {
    const auto first_slot = [&](const ObjectView& object) {
      return chunks[object.first_chunk].slot;
    };
    return std::prev(std::ranges::upper_bound(objects, slot, {}, first_slot))->object->thing;
  }

 private:
  void add(ObjectView object, std::span<const uint32_t> chosen);
};

}  // namespace diorama::render
