#pragma once

#include <optional>
#include <unordered_set>

#include "make/scan/collision/ground.h"
#include "scene/frame.h"

namespace diorama::make {

/// What is drawn of a place. It needs no world, so it can be made while the world is searched.
class Drawn {
 public:
  /// `is_room` as for a world's kind. `spawn` is on the floor.
  Drawn(const scene::Frame& frame, vec3 spawn, bool is_room, Workers& workers);

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  /// Whether something is drawn there, to within a hand's height.
  [[nodiscard]] bool is_near(vec3 point) const;

  vec3 origin;                         ///< Of the two below, in the world.
  std::optional<scan::Volume> volume;  ///< Of its splats, if it has any.
  scan::Ground ground;

 private:
  void add(const assets::Splat& splat);

  std::unordered_set<uint64_t> cells_;
};

}  // namespace diorama::make
