#pragma once

#include <map>

#include "scene/frame.h"
#include "world/environment/terrains.h"

namespace diorama::view {

/// Draws a terrain as patches that are coarser with distance, after Strugar's "Continuous
/// Distance-Dependent Level of Detail". Towards the end of its range each odd vertex of a patch
/// slides onto an even one, so that where two levels meet they have the same edge.
class TerrainPatches {
 public:
  /// `object` has the terrain's material. `exact` draws every cell within 1,024 of the eye.
  void add(const world::LiveTerrain& terrain, scene::ModelObject object, vec3 eye, bool exact,
           scene::Frame& frame);

 private:
  struct Patch {
    std::shared_ptr<const assets::Model> model;
    uint64_t used = 0;
  };
  /// Its level, then its first cell along x and z.
  using Key = std::array<int, 3>;

  void forget_stale(const world::LiveTerrain& terrain);

  std::map<Key, Patch> patches_;
  uint64_t frames_ = 0;
  uint64_t edits_seen_ = 0;
};

}  // namespace diorama::view
