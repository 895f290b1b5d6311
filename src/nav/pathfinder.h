#pragma once

#include <memory>

#include "core/random.h"
#include "nav/polygons.h"
#include "nav/tile.h"

namespace diorama::nav {

struct Way {
  std::vector<vec3> points;  ///< Its corners. None if the start is off the navmesh.
  bool complete = false;     ///< Otherwise it ends as near as the tiles allow.
  float short_by = 0;        ///< Metres from its end to the goal.
  bool is_clear = true;      ///< Whether it passes all that it was asked to go round.

  [[nodiscard]] float length() const;
};

/// What a way has to go round, and what it should if it can.
struct Hindrances {
  std::vector<Hull> firm;
  std::vector<Hull> light;
};

/// The floor as seen from above, row by row along +z.
struct FloorPlan {
  vec3 origin{0};
  glm::ivec2 size{0};
  std::vector<bool> floor;
};

/// Some tiles, joined up. Any thread may use it.
class Pathfinder {
 public:
  static Result<Pathfinder> make(TileSet set);

  /// `slack` is how far off the mesh, level, an end still counts as reached.
  [[nodiscard]] Way find(vec3 from, vec3 to, float slack, const Hindrances& hindrances = {}) const;

  // Each of these is about the floor that can be walked to from `from`.

  /// Nothing if none of it is within `reach`.
  [[nodiscard]] std::optional<vec3> nearest(vec3 from, vec3 point, float reach) const;
  /// Each part of it is as likely as any other of the same area.
  [[nodiscard]] std::optional<vec3> random_point(vec3 from, Random& random) const;
  [[nodiscard]] Result<FloorPlan> plan(vec3 from, float cell) const;
  [[nodiscard]] std::span<const TileKey> tiles_reached(vec3 from) const;

  /// The polygons' edges, two points each.
  [[nodiscard]] std::vector<vec3> edges() const;

 private:
  struct Mesh;
  std::shared_ptr<const Mesh> mesh_;
};

}  // namespace diorama::nav
