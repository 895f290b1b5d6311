#pragma once

#include <diorama/description.h>

#include <memory>
#include <span>

#include "core/error.h"
#include "core/math.h"

namespace diorama::physics {

struct RayHit {
  vec3 point{0};
  vec3 normal{0};  ///< On the side that the ray came from.
  float distance = 0;
  uint32_t body = 0;
};

/// A solid in its own frame. Cheap to copy, and any thread may make or read one.
class Shape {
 public:
  struct Data;

  Shape() = default;
  explicit Shape(Data data);

  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] const Data& data() const { return *data_; }

  [[nodiscard]] Bounds bounds() const;
  /// How low it reaches when it is turned about its origin. A hull may end a little above that.
  [[nodiscard]] float lowest(quat turn) const;
  /// `direction` has length 1.
  [[nodiscard]] std::optional<RayHit> cast(vec3 from, vec3 direction, float length) const;
  /// The corners of the triangles that reach into `region`, three by three.
  [[nodiscard]] std::vector<vec3> triangles(const Bounds& region, size_t most = SIZE_MAX) const;

 private:
  std::shared_ptr<const Data> data_;
};

Shape box_shape(const Bounds& box);
/// A capsule that stands on the origin, or a round-edged disc if it is too low to be one.
Shape walker_shape(float radius, float height);
/// Points that enclose no volume are given some thickness.
Shape hull_shape(std::span<const vec3> points);

struct PlacedShape {
  Shape shape;
  vec3 offset{0};
};

/// `parts` is not empty. Jolt numbers a shape's triangles and parts with 32 bits in all.
Result<Shape> compound_shape(std::span<const PlacedShape> parts);

/// The shapes have been checked, and are not none.
Result<Shape> rig_shape(std::span<const RigShape> shapes);

/// Whether it can be stretched so. A round shape can only be scaled evenly.
bool can_scale(const Shape& shape, vec3 scale);
Shape scaled_shape(const Shape& shape, vec3 scale);

// These are for bodies that no force moves.

/// Solid from both sides. Triangles with no area are dropped.
Result<Shape> mesh_shape(const TriangleMesh& mesh);
/// The same, but a mesh that is left with no triangle gives no shape and no error.
Result<Shape> mesh_shape_if_any(const TriangleMesh& mesh);
/// NaN heights are holes. `cell_z` is for cells that are not square.
Result<Shape> heights_shape(std::span<const float> heights, const HeightGrid& grid,
                            std::optional<float> cell_z = {});
/// Level, and as wide as the world can be.
Shape plane_shape(float height);

}  // namespace diorama::physics
