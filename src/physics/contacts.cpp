// What a space changes about the contacts that Jolt finds. Any of a step's threads runs this.

#include "physics/space_jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>

namespace diorama::physics {
namespace {

/// Jolt's solver cannot hold up a body with one that is more than this many times lighter.
constexpr float bearable_ratio = 8;

float inverse_mass(const JPH::Body& body) {
  return body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
}

/// Whether a body cannot give way in a direction, because it lies against what is too heavy to
/// move, or against a row of light bodies that does.
bool is_backed(const Space::Jolt& space, const JPH::Body& light, const JPH::Body& heavy,
               JPH::Vec3 direction) {
  constexpr int longest_row = 16;
  constexpr float gap = 0.02F;
  const JPH::IgnoreSingleBodyFilter not_heavy(heavy.GetID());
  const JPH::Body* body = &light;
  for (int row = 0; row < longest_row; ++row) {
    const JPH::AABox box = body->GetShape()->GetLocalBounds();
    const JPH::Vec3 own = body->GetRotation().Conjugated() * direction;
    JPH::RayCastResult hit;
    if (!space.system.GetNarrowPhaseQueryNoLock().CastRay(
            {body->GetCenterOfMassPosition(), direction * (box.GetSupport(own).Dot(own) + gap)},
            hit, {}, {}, JPH::IgnoreSingleBodyFilterChained(body->GetID(), not_heavy))) {
      return false;
    }
    body = space.bodies[hit.mBodyID.GetIndex()];
    if (inverse_mass(*body) <= bearable_ratio * inverse_mass(heavy)) {
      return true;
    }
  }
  return false;
}

/// A light body that a heavy one presses against the ground meets it as if it were as heavy.
/// Otherwise it would be pressed through the ground.
void even_out_masses(const Space::Jolt& space, const JPH::Body& one, const JPH::Body& other,
                     JPH::Vec3 towards_other, JPH::ContactSettings& settings) {
  if (!one.IsDynamic() || !other.IsDynamic()) {
    return;
  }
  const float ratio = inverse_mass(other) / inverse_mass(one);
  if (ratio > bearable_ratio && is_backed(space, other, one, towards_other)) {
    settings.mInvMassScale2 = settings.mInvInertiaScale2 = 1 / ratio;
  } else if (ratio < 1 / bearable_ratio && is_backed(space, one, other, -towards_other)) {
    settings.mInvMassScale1 = settings.mInvInertiaScale1 = ratio;
  }
}

}  // namespace

JPH::ValidateResult Space::Jolt::OnContactValidate(const JPH::Body& /*moving*/,
                                                   const JPH::Body& ground, JPH::RVec3Arg origin,
                                                   const JPH::CollideShapeResult& contact) {
  const BodyId id = ground.GetID().GetIndex();
  const std::optional<Bounds> sides = id >= first_ground ? seams[id - first_ground] : std::nullopt;
  if (!sides) {
    return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
  }
  constexpr float seam_width = 0.01F;
  constexpr float same_direction = 0.99995F;
  const JPH::Vec3 point = origin + contact.mContactPointOn2;
  const vec3 gap =
      glm::min(glm::abs(from_jolt(point) - sides->min), glm::abs(from_jolt(point) - sides->max));
  const JPH::Vec3 face = ground.GetWorldSpaceSurfaceNormal(contact.mSubShapeID2, point);
  const bool on_face =
      std::abs(face.Dot(contact.mPenetrationAxis.NormalizedOr(face))) > same_direction;
  return on_face || std::min(gap.x, gap.z) > seam_width ? JPH::ValidateResult::AcceptContact
                                                        : JPH::ValidateResult::RejectContact;
}

void Space::Jolt::OnContactAdded(const JPH::Body& one, const JPH::Body& other,
                                 const JPH::ContactManifold& contact,
                                 JPH::ContactSettings& settings) {
  even_out_masses(*this, one, other, contact.mWorldSpaceNormal, settings);
  for (const MaterialPair& rule : rules) {
    if (std::minmax(rule.one, rule.other) ==
        std::minmax(materials[one.GetID().GetIndex()], materials[other.GetID().GetIndex()])) {
      settings.mCombinedFriction = rule.friction.value_or(settings.mCombinedFriction);
      settings.mCombinedRestitution = rule.restitution.value_or(settings.mCombinedRestitution);
    }
  }
}

}  // namespace diorama::physics
