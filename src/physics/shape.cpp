#include "physics/jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>
#include <cmath>

namespace diorama::physics {
namespace {

/// The least side of a solid, metres. Thinner ones have too little inertia to simulate.
constexpr float thinnest = 0.01F;

Result<Shape> create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (!result.IsValid()) {
    return fail("cannot be made solid: {}", result.GetError().c_str());
  }
  return Shape({result.Get()});
}

/// Jolt rounds corners by this much, which must stay small beside the shape.
float rounding_for(const Bounds& box) {
  const vec3 size = box.size();
  return std::min(JPH::cDefaultConvexRadius, 0.05F * std::min({size.x, size.y, size.z}));
}

Result<Shape> solid_hull(const JPH::Array<JPH::Vec3>& points, const Bounds& box) {
  JPH::ConvexHullShapeSettings settings(points, rounding_for(box));
  const float across = glm::length(box.size());
  settings.mHullTolerance = std::max(1e-4F, 1e-3F * across);
  Shape hull = DIORAMA_TRY(create(settings));
  if (!(hull.data().shape->GetVolume() > 0.1F * thinnest * thinnest * across) ||
      hull.data().shape->GetInnerRadius() < 0.2F * thinnest) {
    return fail("encloses no volume");
  }
  return hull;
}

JPH::TransformedShape at_origin(const JPH::Shape& shape) {
  return {shape.GetCenterOfMass(), JPH::Quat::sIdentity(), &shape, JPH::BodyID()};
}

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

bool can_scale(const Shape& shape, vec3 scale) {
  return !shape || shape.data().shape->IsValidScale(to_jolt(scale));
}

Shape scaled_shape(const Shape& shape, vec3 scale) {
  return scale == vec3(1) || !shape
             ? shape
             : Shape({new JPH::ScaledShape(shape.data().shape, to_jolt(scale))});
}

Shape::Shape(Data data) : data_(std::make_shared<Data>(std::move(data))) {}

float Shape::lowest(quat turn) const {
  const JPH::Shape& shape = *data_->shape;
  const JPH::Mat44 place =
      JPH::Mat44::sRotation(to_jolt(turn)).PreTranslated(shape.GetCenterOfMass());
  return shape.GetWorldSpaceBounds(place, JPH::Vec3::sOne()).mMin.GetY();
}

Bounds Shape::bounds() const {
  const JPH::AABox box = at_origin(*data_->shape).GetWorldSpaceBounds();
  return {from_jolt(box.mMin), from_jolt(box.mMax)};
}

std::optional<RayHit> Shape::cast(vec3 from, vec3 direction, float length) const {
  const JPH::TransformedShape placed = at_origin(*data_->shape);
  JPH::RayCastResult hit;
  if (!placed.CastRay({to_jolt(from), to_jolt(direction * length)}, hit)) {
    return std::nullopt;
  }
  const vec3 point = from + direction * (length * hit.mFraction);
  const vec3 normal =
      from_jolt(placed.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, to_jolt(point)));
  return RayHit{point, glm::faceforward(normal, direction, normal), length * hit.mFraction};
}

std::vector<vec3> Shape::triangles(const Bounds& region, size_t most) const {
  const JPH::AABox box(to_jolt(region.min), to_jolt(region.max));
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  at_origin(*data_->shape).CollectTransformedShapes(box, leaves);
  constexpr int batch = 256;
  std::vector<JPH::Float3> corners(size_t{3} * batch);
  std::vector<vec3> all;
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, box, JPH::Vec3::sZero());
    while (const size_t count =
               all.size() < most ? leaf.GetTrianglesNext(context, batch, corners.data()) : 0) {
      for (const JPH::Float3& corner : std::span(corners).first(3 * count)) {
        all.emplace_back(corner.x, corner.y, corner.z);
      }
    }
  }
  return all;
}

Shape walker_shape(float radius, float height) {
  const JPH::RefConst<JPH::Shape> centred =
      height > 2 * radius
          ? static_cast<JPH::Shape*>(new JPH::CapsuleShape(height / 2 - radius, radius))
          : new JPH::CylinderShape(height / 2, radius, 0.495F * height);
  return Shape(
      {new JPH::RotatedTranslatedShape({0, height / 2, 0}, JPH::Quat::sIdentity(), centred)});
}

Shape box_shape(const Bounds& box) {
  start_jolt();
  const vec3 half = glm::max(box.size(), thinnest) / 2.0F;
  const auto* centred = new JPH::BoxShape(to_jolt(half), rounding_for({-half, half}));
  return Shape(
      {new JPH::RotatedTranslatedShape(to_jolt(box.centre()), JPH::Quat::sIdentity(), centred)});
}

Shape hull_shape(std::span<const vec3> points) {
  start_jolt();
  const Bounds box = Bounds::of(points);
  JPH::Array<JPH::Vec3> corners;
  for (const vec3 point : points) {
    corners.push_back(to_jolt(point));
  }
  if (const Result<Shape> hull = solid_hull(corners, box)) {
    return *hull;
  }
  corners.clear();
  for (const vec3 point : points) {
    const Bounds padded{point - thinnest / 2, point + thinnest / 2};
    for (int corner = 0; corner < 8; ++corner) {
      corners.push_back(to_jolt(padded.corner(corner)));
    }
  }
  return solid_hull(corners, box).value_or(box_shape(box));
}

Result<Shape> compound_shape(std::span<const PlacedShape> parts) {
  JPH::StaticCompoundShapeSettings settings;
  for (const PlacedShape& part : parts) {
    settings.AddShape(to_jolt(part.offset), JPH::Quat::sIdentity(), part.shape.data().shape);
  }
  return create(settings);
}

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

Result<Shape> mesh_shape(const TriangleMesh& mesh) {
  const Shape shape = DIORAMA_TRY(mesh_shape_if_any(mesh));
  return shape ? Result<Shape>(shape) : fail("holds no triangles to be solid");
}

Result<Shape> mesh_shape_if_any(const TriangleMesh& mesh) {
  start_jolt();
  if (!std::ranges::all_of(mesh.positions, within_reach)) {
    return fail("reaches more than a million metres from the origin");
  }
  // From a plain list Jolt joins the corners that coincide, and so knows the flat inner edges
  // that a sliding body must not catch on.
  JPH::TriangleList triangles;
  for (size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
    const auto corner = [&](size_t which) {
      return to_jolt(mesh.positions[mesh.indices[at + which]]);
    };
    triangles.emplace_back(corner(0), corner(1), corner(2));
  }
  JPH::MeshShapeSettings settings(triangles);
  // Which triangles are too small depends on the bounds of those that are left.
  for (size_t count = 0; count != settings.mIndexedTriangles.size();) {
    count = settings.mIndexedTriangles.size();
    settings.Sanitize();
  }
  if (settings.mIndexedTriangles.empty()) {
    return Shape();
  }
  // Jolt's triangles have one side. Both windings in one mesh would make every edge look sharp.
  const Shape front = DIORAMA_TRY(create(settings));
  settings.ClearCachedResult();
  for (JPH::IndexedTriangle& triangle : settings.mIndexedTriangles) {
    // The first corner stays, so that rounding finds the same area.
    std::swap(triangle.mIdx[1], triangle.mIdx[2]);
  }
  const Shape back = DIORAMA_TRY(create(settings));
  return compound_shape(std::array{PlacedShape{front}, PlacedShape{back}});
}

Result<Shape> heights_shape(std::span<const float> heights, const HeightGrid& grid,
                            std::optional<float> cell_z) {
  start_jolt();
  // Jolt's map is square, so the rest of the square is holes.
  const size_t side = std::max({grid.columns, grid.rows, size_t{4}});
  JPH::HeightFieldShapeSettings settings;
  settings.mOffset = to_jolt(to_glm(grid.origin));
  settings.mScale = {grid.cell, 1, cell_z.value_or(grid.cell)};
  settings.mSampleCount = side;
  settings.mHeightSamples.resize(side * side, JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (size_t at = 0; at < grid.columns * grid.rows; ++at) {
    if (std::isfinite(heights[at])) {
      settings.mHeightSamples[at / grid.columns * side + at % grid.columns] = heights[at];
    }
  }
  return create(settings);
}

Shape plane_shape(float height) {
  start_jolt();
  return Shape(
      {new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), -height), nullptr, world_reach)});
}

}  // namespace diorama::physics
