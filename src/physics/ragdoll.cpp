#include "physics/ragdoll.h"

#include "physics/space_jolt.h"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>

namespace diorama::physics {

struct Ragdoll::Joints {
  std::vector<JPH::Ref<JPH::Constraint>> all;
};

// Jolt's own `Ragdoll` numbers its bodies itself, so this makes the same of Jolt's settings with
// the bodies that the space has numbered.
Ragdoll::Ragdoll(Space& space, std::span<const BodyId> bodies, std::span<const RigBone> bones)
    : space_(space), joints_(std::make_unique<Joints>()) {
  const Reserve::Loan loan = space.jolt().reserve.open();
  const auto body = [&](size_t bone) -> JPH::Body& { return *space.jolt().bodies[bodies[bone]]; };
  JPH::RagdollSettings settings;
  settings.mSkeleton = new JPH::Skeleton;
  for (size_t bone = 0; bone < bones.size(); ++bone) {
    settings.mSkeleton->AddJoint(bones[bone].name, bones[bone].parent);
    settings.mParts.emplace_back().SetShape(space.has(bodies[bone]) ? body(bone).GetShape()
                                                                    : new JPH::EmptyShape);
  }
  // Bones that are joined, or that overlap at rest, pass through each other.
  const std::vector rest(bones.size(), JPH::Mat44::sIdentity());
  settings.DisableParentChildCollisions(rest.data());

  for (size_t bone = 0; bone < bones.size(); ++bone) {
    if (!space.has(bodies[bone])) {
      continue;
    }
    JPH::CollisionGroup group = settings.mParts[bone].mCollisionGroup;
    group.SetGroupID(bodies[0]);
    body(bone).SetCollisionGroup(group);
    const RigBone& given = bones[bone];
    if (given.parent == no_index || !space.has(bodies[given.parent]) || !body(bone).IsDynamic()) {
      continue;
    }
    const JPH::Vec3 at = to_jolt(to_glm(given.joint));
    const JPH::Vec3 along =
        (body(bone).GetShape()->GetCenterOfMass() - at).NormalizedOr(JPH::Vec3::sAxisY());
    JPH::SwingTwistConstraintSettings joint;
    joint.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    joint.mPosition1 = at - body(given.parent).GetShape()->GetCenterOfMass();
    joint.mPosition2 = at - body(bone).GetShape()->GetCenterOfMass();
    joint.mTwistAxis1 = joint.mTwistAxis2 = along;
    joint.mPlaneAxis1 = joint.mPlaneAxis2 = along.GetNormalizedPerpendicular();
    joint.mNormalHalfConeAngle = joint.mPlaneHalfConeAngle = glm::radians(given.swing);
    joint.mTwistMaxAngle = glm::radians(given.twist);
    joint.mTwistMinAngle = -joint.mTwistMaxAngle;
    // A little friction, without which light limbs swing for a long time.
    joint.mMaxFrictionTorque = 0.05F / body(bone).GetMotionProperties()->GetInverseMass();
    joint.mConstraintPriority = bodies[bone];
    joint.mNumPositionStepsOverride = 8;
    space.jolt().system.AddConstraint(
        joints_->all.emplace_back(joint.Create(body(given.parent), body(bone))));
  }
}

Ragdoll::~Ragdoll() {
  for (JPH::Constraint* joint : joints_->all) {
    space_.jolt().system.RemoveConstraint(joint);
  }
}

Bytes Ragdoll::save() const {
  return record([&](JPH::StateRecorder& to) {
    for (const JPH::Constraint* joint : joints_->all) {
      joint->SaveState(to);
    }
  });
}

void Ragdoll::restore(ByteView saved) {
  replay(saved, [&](JPH::StateRecorder& from) {
    for (JPH::Constraint* joint : joints_->all) {
      joint->RestoreState(from);
    }
  });
}

}  // namespace diorama::physics
