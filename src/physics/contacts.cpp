// What a space changes about the contacts that Jolt finds, on any of a step's threads, and the room
// for them. Jolt drops those that do not fit, and bodies then fall through each other.

#include "physics/space_jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>
#include <bit>

namespace diorama::physics {
namespace {

constexpr size_t fewest_contacts = 8192;
/// What Jolt takes from the scratch memory for each contact that there is room for.
constexpr size_t scratch_a_contact = 1024;

// Jolt sizes its contact manager once, and room for the worst case would cost every world 700 MB
// of address space. An explicit instantiation may name a private member, which is the way in.
using ManagerOf = JPH::ContactConstraintManager JPH::PhysicsSystem::*;
ManagerOf contact_manager();
template <ManagerOf Member>
struct Exposed {
  friend ManagerOf contact_manager() { return Member; }
};
template struct Exposed<&JPH::PhysicsSystem::mContactManager>;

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

void Space::Jolt::listen_if_needed() {
  // The margin is for the rounding of masses in Jolt.
  const bool uneven = heaviest > 0.99F * bearable_ratio * lightest;
  const bool needed = uneven || has_seams || !rules.empty() || !let_through.empty();
  system.SetContactListener(needed ? this : nullptr);
}

JPH::ValidateResult Space::Jolt::OnContactValidate(const JPH::Body& moving, const JPH::Body& ground,
                                                   JPH::RVec3Arg origin,
                                                   const JPH::CollideShapeResult& contact) {
  const BodyId id = ground.GetID().GetIndex();
  if (ground.GetObjectLayer() == walker_layer && lets_through(id, moving.GetID().GetIndex())) {
    return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
  }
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

void Space::Jolt::fit_contacts() {
  // Each body may touch half of the others, as in a stack of crossed battens, and much ground.
  constexpr size_t with_ground = 64;
  const size_t wanted = std::clamp<size_t>(dynamic_bodies * (dynamic_bodies / 2 + with_ground),
                                           fewest_contacts, most_contacts);
  if (wanted > contact_room) {
    const auto save = [&](JPH::StateRecorder& to) {
      system.SaveState(to, JPH::EStateRecorderState::Contacts);
    };
    make_room(std::bit_ceil(wanted), contact_room != 0 ? record(save) : Bytes());
  }
}

void Space::Jolt::make_room(uint32_t contacts, ByteView kept) {
  // Memory that no contact reaches is never touched.
  scratch = std::make_unique<JPH::TempAllocatorImplWithMallocFallback>(
      (size_t{1} << 20) + scratch_a_contact * contacts);
  contact_room = 0;
  JPH::ContactConstraintManager& manager = system.*contact_manager();
  std::destroy_at(&manager);
  std::construct_at(&manager, system.GetPhysicsSettings());
  manager.Init(2 * contacts, contacts);
  contact_room = contacts;
  if (!kept.empty()) {
    replay(kept, [&](JPH::StateRecorder& from) {
      if (!system.RestoreState(from)) {
        throw std::logic_error("Jolt's contacts do not fit in more room than they had");
      }
    });
  }
}

}  // namespace diorama::physics
