// clang-format off
#include "physics/jolt.h"
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
// clang-format on

namespace diorama::physics {
namespace {

Result<Shape> own_shape(const RigShape& shape) {
  using enum RigShape::Kind;
  const float half = shape.height / 2;
  const float top = shape.radius;
  const float bottom = shape.bottom_radius;
  switch (shape.kind) {
    case box:
      return create(JPH::BoxShapeSettings(to_jolt(to_glm(shape.size) / 2.0F),
                                          rounding_for({vec3(0), to_glm(shape.size)})));
    case sphere:
      return create(JPH::SphereShapeSettings(top));
    case capsule:
      return create(JPH::CapsuleShapeSettings(half - top, top));
    case cylinder:
      return create(
          JPH::CylinderShapeSettings(half, top, rounding_for({vec3(0), {top, half, top}})));
    case tapered_capsule:
      // Jolt's height is between the middles of the caps, and its origin half way between those.
      return create(JPH::TaperedCapsuleShapeSettings(half - (top + bottom) / 2, top, bottom))
          .and_then([&](const Shape& made) {
            return compound_shape({{{made, y_axis * (bottom - top) / 2.0F}}});
          });
    case tapered_cylinder:
      return create(JPH::TaperedCylinderShapeSettings(
          half, top, bottom, rounding_for({vec3(0), {top, half, bottom}})));
    case convex_hull:
      break;
  }
  std::vector<vec3> points(shape.points.size());
  std::ranges::transform(shape.points, points.begin(), [](Vec3 point) { return to_glm(point); });
  return hull_shape(points);
}

}  // namespace

Result<Shape> rig_shape(std::span<const RigShape> shapes) {
  start_jolt();
  JPH::StaticCompoundShapeSettings settings;
  for (const RigShape& shape : shapes) {
    const Result<Shape> made = own_shape(shape);
    if (!made) {
      return fail("the shape {} {}", shape.id, made.error().message);
    }
    settings.AddShape(to_jolt(to_glm(shape.position)), to_jolt(to_glm(shape.rotation)),
                      made->data().shape);
  }
  return create(settings);
}

}  // namespace diorama::physics
