#pragma once

#include <memory>

#include "nav/tile.h"

namespace diorama::nav {

struct Way {
  std::vector<vec3> points;  ///< Its corners. None if the start is off the navmesh.
  bool complete = false;     ///< Otherwise it ends as near as the tiles allow.
};

/// Some tiles, joined up. One thread at a time may use it.
class Pathfinder {
 public:
  static Result<Pathfinder> make(TileSet set);

  /// `slack` is how far off the mesh, level, an end still counts as reached.
  [[nodiscard]] Way find(vec3 from, vec3 to, float slack) const;
  /// The tiles that can be walked to from a point.
  [[nodiscard]] std::vector<TileKey> tiles_reached(vec3 point) const;
  /// The polygons' edges, two points each.
  [[nodiscard]] std::vector<vec3> edges() const;

 private:
  struct Detour;
  std::shared_ptr<Detour> detour_;
};

}  // namespace diorama::nav
