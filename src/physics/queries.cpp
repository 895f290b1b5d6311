// What is where in a space.

#include "physics/space_jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <map>

namespace diorama::physics {
namespace {

struct Chosen final : JPH::BodyFilter {
  Chosen(const Space& space, const BodyTest& given) : unseen(space.spare_id()), test(given) {}
  bool ShouldCollide(const JPH::BodyID& id) const override {
    return id.GetIndex() != unseen && test(id.GetIndex());
  }

  BodyId unseen;
  const BodyTest& test;
};

struct Movers final : JPH::BroadPhaseLayerFilter {
  explicit Movers(bool every) : all(every) {}
  bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
    return all ? layer.GetValue() != still_layer : layer.GetValue() == walker_layer;
  }

  bool all;
};

}  // namespace

std::vector<BodyId> Space::movers_in(const Bounds& box, bool all) const {
  const JPH::AABox region(to_jolt(box.min), to_jolt(box.max));
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> hits;
  jolt_->system.GetBroadPhaseQuery().CollideAABox(region, hits, Movers(all));
  std::vector<BodyId> found;
  for (const JPH::BodyID id : hits.mHits) {
    // The broad phase's own boxes depend on where the bodies have been.
    if (jolt_->bodies[id.GetIndex()]->GetWorldSpaceBounds().Overlaps(region)) {
      found.push_back(id.GetIndex());
    }
  }
  std::ranges::sort(found);
  return found;
}

std::optional<RayHit> Space::cast(vec3 from, vec3 direction, float length,
                                  const BodyTest& counts) const {
  JPH::RayCastResult hit;
  if (!jolt_->system.GetNarrowPhaseQueryNoLock().CastRay(
          {to_jolt(from), to_jolt(direction * length)}, hit, {}, {}, Chosen(*this, counts))) {
    return std::nullopt;
  }
  const vec3 point = from + direction * (length * hit.mFraction);
  const BodyId body = hit.mBodyID.GetIndex();
  const vec3 normal =
      from_jolt(jolt_->bodies[body]->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, to_jolt(point)));
  return RayHit{point, glm::faceforward(normal, direction, normal), length * hit.mFraction, body};
}

std::optional<RayHit> Space::sweep(vec3 from, float radius, vec3 way, const BodyTest& counts,
                                   float drawn_out) const {
  const JPH::RefConst<JPH::Shape> ball =
      drawn_out > 0 ? static_cast<JPH::Shape*>(new JPH::CapsuleShape(drawn_out / 2, radius))
                    : new JPH::SphereShape(radius);
  from.y += drawn_out / 2;
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
  jolt_->system.GetNarrowPhaseQueryNoLock().CastShape(
      {ball, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(to_jolt(from)), to_jolt(way)}, {},
      JPH::RVec3::sZero(), first, {}, {}, Chosen(*this, counts));
  if (!first.HadHit()) {
    return std::nullopt;
  }
  const JPH::ShapeCastResult& hit = first.mHit;
  return RayHit{from_jolt(hit.mContactPointOn2), -unit_or(from_jolt(hit.mPenetrationAxis), -y_axis),
                hit.mFraction * glm::length(way), hit.mBodyID2.GetIndex()};
}

std::vector<Overlap> Space::overlaps(const Shape& shape, const Pose& pose,
                                     const BodyTest& counts) const {
  const Reserve::Loan loan = jolt_->reserve.open();
  const JPH::Shape* solid = shape.data().shape;
  const JPH::RMat44 placed =
      JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
  JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> hits;
  jolt_->system.GetNarrowPhaseQueryNoLock().CollideShape(
      solid, JPH::Vec3::sOne(), placed.PreTranslated(solid->GetCenterOfMass()), {},
      JPH::RVec3::sZero(), hits, {}, {}, Chosen(*this, counts));
  std::map<BodyId, float> depths;
  for (const JPH::CollideShapeResult& hit : hits.mHits) {
    float& depth = depths[hit.mBodyID2.GetIndex()];
    depth = std::max(depth, hit.mPenetrationDepth);
  }
  return {depths.begin(), depths.end()};
}

}  // namespace diorama::physics
