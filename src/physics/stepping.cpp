// One step of a space, and what is put right after Jolt has taken it.

#include "physics/space_jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

#include <algorithm>
#include <cmath>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

/// A point well inside a body. The centre of mass of a table or a ring is not.
JPH::Vec3 core_of(const JPH::Body& body) {
  const JPH::Shape* shape = body.GetShape();
  if (shape->GetType() != JPH::EShapeType::Compound) {
    return body.GetCenterOfMassPosition();
  }
  const auto& parts = static_cast<const JPH::CompoundShape*>(shape)->GetSubShapes();
  const auto* thickest = std::ranges::max_element(
      parts, {}, [](const auto& part) { return part.mShape->GetInnerRadius(); });
  return body.GetCenterOfMassTransform() * thickest->GetPositionCOM();
}

/// Notes where a body is before the step moves it, and sets its damping for the step.
void start_moving(Space::Jolt& space, JPH::BodyID id, bool woken) {
  JPH::Body& body = *space.bodies[id.GetIndex()];
  space.starts.push_back({&body, id.GetIndex(), motion_of(body), from_jolt(core_of(body)), woken});
  // Rolling resistance does not grow with speed, so a fast spin loses a smaller share of itself.
  constexpr float full_up_to = 15;  // rad/s
  body.GetMotionProperties()->SetAngularDamping(
      spin_damping * full_up_to / std::max(full_up_to, body.GetAngularVelocity().Length()));
}

/// The ground is a surface with no inside. Whatever presses a body into it, the body's core is
/// never let through, so that the ground goes on pushing it back out on the side that it came from.
void keep_out_of_ground(Space::Jolt& space, const Space::Jolt::Start& start) {
  JPH::Body& body = *start.body;
  const JPH::RRayCast way(to_jolt(start.core), core_of(body) - to_jolt(start.core));
  JPH::RayCastSettings entering;
  entering.mTreatConvexAsSolid = false;
  JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> first;
  space.system.GetNarrowPhaseQueryNoLock().CastRay(
      way, entering, first, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(still_layer)));
  if (!first.HadHit()) {
    return;
  }
  const JPH::Vec3 normal = space.bodies[first.mHit.mBodyID.GetIndex()]->GetWorldSpaceSurfaceNormal(
      first.mHit.mSubShapeID2, way.GetPointOnRay(first.mHit.mFraction));
  space.interface().SetPosition(body.GetID(), body.GetPosition() - way.mDirection,
                                JPH::EActivation::DontActivate);
  const JPH::Vec3 velocity = body.GetLinearVelocity();
  body.SetLinearVelocityClamped(velocity - normal * std::min(0.0F, velocity.Dot(normal)));
}

/// Makes up for what rounding has done to a body's move, far from the origin.
void keep_pace(Space::Jolt& space, const JPH::Body& body, uint64_t number) {
  // Setting its position would keep a resting body awake.
  if (body.IsDynamic() && body.GetLinearVelocity().Length() <
                              space.system.GetPhysicsSettings().mPointVelocitySleepThreshold) {
    return;
  }
  const vec3 centre = from_jolt(body.GetCenterOfMassPosition());
  const vec3 way = from_jolt(body.GetLinearVelocity()) * scene::step_seconds;
  if (const vec3 steps = in_whole_steps(centre, way, number); steps != way) {
    const vec3 rounded = glm::mix(way, (centre + way) - centre, glm::notEqual(steps, way));
    space.interface().SetPosition(body.GetID(), body.GetPosition() + to_jolt(steps - rounded),
                                  JPH::EActivation::DontActivate);
  }
}

}  // namespace

vec3 in_whole_steps(vec3 position, vec3 way, uint64_t number) {
  // Nearer than this, a step is 0.06 mm or less.
  constexpr float far = 1024;
  for (int axis = 0; axis < 3; ++axis) {
    if (const float out = std::abs(position[axis]); out > far) {
      // Multiples of the golden ratio spread evenly between 0 and 1.
      const float offset = static_cast<float>((number * 0x9e3779b97f4a7c15) >> 40) * 0x1p-24F;
      const float step = std::nextafter(out, infinity) - out;
      way[axis] = step * std::floor(way[axis] / step + offset);
    }
  }
  return way;
}

void Space::Jolt::OnBodyActivated(const JPH::BodyID& id, JPH::uint64 /*data*/) {
  const std::scoped_lock lock(starts_mutex);
  if (updating) {
    start_moving(*this, id, true);
  }
}

bool Space::Jolt::update() {
  const Reserve::Loan loan = reserve.open();
  listen_if_needed();
  starts.clear();
  for (const JPH::BodyID id : awake()) {
    start_moving(*this, id, false);
  }
  updating = true;
  // Other threads work on its stack, so there is no leaving it half way.
  const JPH::EPhysicsUpdateError errors = [&]() noexcept {
    return system.Update(scene::step_seconds, 1, scratch.get(), &jobs);
  }();
  jobs.finish();
  updating = false;
  if (errors == JPH::EPhysicsUpdateError::None) {
    return true;
  }
  for (const auto& [body, id, motion, core, woken] : starts) {
    interface().SetPositionAndRotation(body->GetID(), to_jolt(motion.pose.position),
                                       to_jolt(motion.pose.rotation), JPH::EActivation::Activate);
    body->SetLinearVelocityClamped(to_jolt(motion.velocity));
    body->SetAngularVelocityClamped(to_jolt(motion.spin));
    if (woken) {
      interface().DeactivateBody(body->GetID());
    }
  }
  return false;
}

Result<std::span<const MovedBody>> Space::step(uint64_t number) {
  Jolt& space = *jolt_;
  space.fit_contacts();
  while (!space.update()) {
    // Which contacts found room depends on the threads, so none is remembered.
    const uint32_t room = space.contact_room;
    space.make_room(std::min(4 * room, most_contacts));
    if (room == most_contacts) {
      return fail(
          "the bodies touch in more places than the limit of {} contacts in one step: "
          "remove some, or move them apart",
          most_contacts);
    }
  }
  const Reserve::Loan loan(space.reserve);
  // Jolt's order depends on which thread woke what.
  std::ranges::sort(space.starts, {}, &Jolt::Start::id);
  space.moved.clear();
  for (const Jolt::Start& start : space.starts) {
    const JPH::Body& body = *start.body;
    keep_pace(space, body, number);
    if (body.IsDynamic()) {
      keep_out_of_ground(space, start);
    }
    space.moved.push_back({start.id, pose_of(body), body.IsActive()});
    if (body.GetObjectLayer() == sleeping_layer) {
      space.interface().SetObjectLayer(body.GetID(), moving_layer);
    }
  }
  return space.moved;
}

}  // namespace diorama::physics
