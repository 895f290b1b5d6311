#pragma once

#include <diorama/editing.h>

#include "make/cutting/points.h"

namespace diorama::make::cutting {

/// A box that is turned about the vertical.
struct Region {
  static Region of(const TurnedBox& box);

  [[nodiscard]] vec3 local(vec3 point) const { return (point - pose.position) * axes; }
  /// Above 0 outside, and below 0 inside.
  [[nodiscard]] float beyond(vec3 point) const {
    const vec3 out = glm::abs(local(point)) - half;
    return std::max({out.x, out.y, out.z});
  }
  [[nodiscard]] Bounds bounds(float margin) const {
    return Bounds{-half - margin, half + margin}.transformed(pose.matrix());
  }
  [[nodiscard]] float longest() const { return 2 * std::max({half.x, half.y, half.z}); }

  Pose pose;  ///< Of its middle.
  vec3 half;
  mat3 axes = glm::mat3_cast(pose.rotation);
};

/// A floor or a wall, as a plane. Its normal points into the room.
struct Plane {
  [[nodiscard]] float height(vec3 point) const { return glm::dot(point, normal) - offset; }
  [[nodiscard]] vec3 foot_of(vec3 point) const { return point - normal * height(point); }
  /// Two directions within it, and then the normal.
  [[nodiscard]] mat3 axes() const;

  vec3 normal = y_axis;
  float offset = 0;
  float thickness = 0;  ///< Its own splats lie within this of it.
};

/// What a thing in a box stands on and leans against: the flat surfaces that go on outside the box.
struct Surfaces {
  /// They are looked for this far round the box.
  static constexpr float margin = 0.25F;

  static Surfaces round(const Region& region, std::span<const Splat> sample);

  /// The floor, if there is one, and then the walls.
  [[nodiscard]] std::vector<Plane> all() const;
  /// How far a point is in front of the nearest of their splats.
  [[nodiscard]] float clearance(vec3 point) const;

  std::optional<Plane> floor;
  std::vector<Plane> walls;
};

/// The area that a splat stands for. One vast splat is no surface, so it counts as a large one.
float weight_of(const Splat& splat);

}  // namespace diorama::make::cutting
