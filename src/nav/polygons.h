#pragma once

#include <map>

#include "core/math.h"

namespace diorama::nav {

/// A stretch of a polygon's edge that leads into another. The polygon lies on the side of the line
/// from `right` to `left` on which `turn_of` is positive.
struct Portal {
  vec3 right;
  vec3 left;
  uint32_t to = 0;
};

/// A convex piece of floor.
struct Polygon {
  /// As seen from above. It is negative inside.
  [[nodiscard]] float distance_outside(vec3 point) const;

  std::vector<vec3> corners;
  std::vector<Portal> portals;
  Bounds box;
};

/// Twice the signed area of a triangle, as seen from above.
inline double turn_of(vec3 a, vec3 b, vec3 c) {
  return (double{b.x} - a.x) * (double{c.z} - a.z) - (double{b.z} - a.z) * (double{c.x} - a.x);
}

inline float level_distance(vec3 a, vec3 b) {
  return glm::length(vec2(a.x - b.x, a.z - b.z));
}

/// The floor that something in the way takes up: an upright prism with eight sides.
struct Hull {
  /// `box` is in the frame of `pose`. A walker of this radius and height keeps out of the hull.
  static Hull round_box(const Bounds& box, const Pose& pose, float radius, float height);
  static Hull round_post(vec3 foot, float radius, float height);

  [[nodiscard]] bool holds(vec3 point) const { return is_crossed(point, point); }
  /// By more than a graze.
  [[nodiscard]] bool is_crossed(vec3 from, vec3 to) const;
  /// Draws in the nearest side, so that a point which was inside is just outside.
  void leave_out(vec3 point);

  struct Side {
    /// Positive outside.
    [[nodiscard]] float distance(vec3 point) const { return glm::dot(point - through, outward); }

    vec3 through;
    vec3 outward;
  };
  std::array<Side, 8> sides{};
  Bounds box;
};

/// Polygons with hulls cut out of them. The originals are not changed.
class CutPolygons {
 public:
  explicit CutPolygons(std::span<const Polygon> whole) : whole_(whole), count_(whole.size()) {}

  void cut_out(const Hull& hull);
  /// The piece of an original polygon that a point lies in, or is nearest to.
  [[nodiscard]] uint32_t piece_at(uint32_t original, vec3 point) const;
  [[nodiscard]] bool are_joined(uint32_t one, uint32_t other) const;

  const Polygon& operator[](uint32_t index) const;

 private:
  struct Piece {
    Polygon polygon;
    uint32_t original;
  };

  Polygon& change(uint32_t index);
  /// The polygon keeps what lies inside the side, and a new one gets the rest.
  void split(uint32_t index, const Hull::Side& side);

  std::span<const Polygon> whole_;
  std::map<uint32_t, Piece> changed_;
  uint32_t count_;
};

/// The corners of the shortest way between two points, each of which lies in the polygon given with
/// it. None if there is no way.
std::vector<vec3> shortest_way(const CutPolygons& polygons, uint32_t first, vec3 from,
                               uint32_t last, vec3 to);

}  // namespace diorama::nav
