#include "physics/walker.h"

// clang-format off
#include "physics/space_jolt.h"
// clang-format on

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

constexpr float strength = 350;  // Newtons: slides a chest, and not a wardrobe.
constexpr float fastest_fall = 55;
/// Jolt keeps this gap round the capsule.
constexpr float padding = 0.02F;

using Response = CollisionRule::Response;

struct StopsWalker final : JPH::BodyFilter {
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return body.GetUserData() != data_for(std::nullopt);
  }
};

/// How the walker and loose things treat each other.
struct LooseThings final : JPH::CharacterContactListener {
  explicit LooseThings(const Space::Jolt& inside) : space(inside) {}

  void OnContactAdded(const JPH::CharacterVirtual* /*walker*/, const JPH::BodyID& id,
                      const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/,
                      JPH::Vec3Arg /*normal*/, JPH::CharacterContactSettings& settings) override {
    // A thrown cup does not shove a person.
    constexpr float heavy = 40;
    const JPH::Body& body = *space.bodies[id.GetIndex()];
    settings.mCanPushCharacter =
        !body.IsDynamic() || body.GetMotionProperties()->GetInverseMass() < 1 / heavy;
  }

  void OnContactPersisted(const JPH::CharacterVirtual* walker, const JPH::BodyID& id,
                          const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                          JPH::CharacterContactSettings& settings) override {
    OnContactAdded(walker, id, part, point, normal, settings);
  }

  void OnContactSolve(const JPH::CharacterVirtual* walker, const JPH::BodyID& id,
                      const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg normal,
                      JPH::Vec3Arg /*its_velocity*/, const JPH::PhysicsMaterial* /*material*/,
                      JPH::Vec3Arg /*velocity*/, JPH::Vec3& next) override {
    const JPH::uint64 response = space.bodies[id.GetIndex()]->GetUserData();
    if (response == data_for(Response::slide) || !walker->IsSlopeTooSteep(normal)) {
      return;
    }
    const bool slope = normal.GetY() > 0.1F;
    const bool still = (walker->GetLinearVelocity() * JPH::Vec3(1, 0, 1)).IsNearZero();
    if (response == data_for(Response::stop) || (slope && still)) {
      next = {0, slope ? 0 : next.GetY(), 0};
    }
  }

  /// Whether a thing is ahead that the walker should push instead of stepping onto.
  bool in_the_way(const JPH::CharacterVirtual& walker, vec3 velocity) const {
    constexpr float immovable = 60;
    return std::ranges::any_of(walker.GetActiveContacts(), [&](const auto& contact) {
      const JPH::Body* body = space.bodies[contact.mBodyB.GetIndex()];
      return body != nullptr && body->IsDynamic() &&
             body->GetMotionProperties()->GetInverseMass() > 1 / immovable &&
             glm::dot(from_jolt(contact.mContactNormal), velocity) < 0;
    });
  }

  const Space::Jolt& space;
};

}  // namespace

struct Walker::Character {
  LooseThings listener;
  JPH::Ref<JPH::CharacterVirtual> jolt;
};

Walker::Walker(Space& space, vec3 feet, float height, const Movement& movement)
    : space_(space), movement_(movement) {
  height = std::max(height, 2 * radius + 0.1F);
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::CapsuleShape(height / 2 - radius, radius);
  settings.mCharacterPadding = padding;
  settings.mShapeOffset = {0, height / 2, 0};
  // A slope of exactly the limit must not be refused by rounding.
  settings.mMaxSlopeAngle = glm::radians(movement.steepest_slope + 0.5F);
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  settings.mMaxStrength = strength;
  settings.mEnhancedInternalEdgeRemoval = true;
  character_ = std::make_unique<Character>(
      LooseThings(space.jolt()),
      new JPH::CharacterVirtual(&settings, to_jolt(feet), JPH::Quat::sIdentity(),
                                &space.jolt().system));
  character_->jolt->SetListener(&character_->listener);
  teleport(feet);
}

Walker::~Walker() = default;

void Walker::step(vec3 velocity, bool jump) {
  const Reserve::Loan loan = space_.jolt().reserve.open();
  JPH::CharacterVirtual& walker = *character_->jolt;
  const JPH::Vec3 pull(0, -movement_.gravity.value_or(-space_.jolt().system.GetGravity().GetY()),
                       0);
  const float rising = walker.GetLinearVelocity().GetY();
  velocity.y = std::clamp(rising + pull.GetY() * scene::step_seconds, -fastest_fall, fastest_fall);
  if (on_ground() && rising <= movement_.jump_speed / 2) {
    // No gravity while standing, or the walker would creep down every slope.
    velocity.y = jump ? movement_.jump_speed : 0;
  }
  walker.SetLinearVelocity(to_jolt(velocity));
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  const bool pushing = character_->listener.in_the_way(walker, velocity);
  settings.mWalkStairsStepUp = {0, pushing ? 0 : movement_.step_height, 0};
  const float before = walker.GetPosition().GetY();
  walker.ExtendedUpdate(scene::step_seconds, pull, settings, {}, {}, StopsWalker(), {},
                        space_.jolt().scratch);
  if (velocity.y > 0 &&
      walker.GetPosition().GetY() - before < velocity.y * scene::step_seconds / 4) {
    // A ceiling ends the jump.
    walker.SetLinearVelocity(to_jolt(velocity * vec3(1, 0, 1)));
  }
}

void Walker::teleport(vec3 feet, vec3 velocity) {
  const Reserve::Loan loan = space_.jolt().reserve.open();
  character_->jolt->SetPosition(to_jolt(feet));
  character_->jolt->SetLinearVelocity(to_jolt(velocity));
  character_->jolt->RefreshContacts({}, {}, StopsWalker(), {}, space_.jolt().scratch);
}

vec3 Walker::feet() const {
  return from_jolt(character_->jolt->GetPosition());
}

vec3 Walker::velocity() const {
  return from_jolt(character_->jolt->GetLinearVelocity());
}

bool Walker::on_ground() const {
  using enum JPH::CharacterBase::EGroundState;
  const JPH::CharacterVirtual& walker = *character_->jolt;
  if (walker.GetGroundState() != OnSteepGround) {
    return walker.GetGroundState() == OnGround;
  }
  // The walker's own copy of the body's data is not part of its saved state.
  const JPH::Body* slope = space_.jolt().bodies[ground()];
  return slope != nullptr && slope->GetUserData() != data_for(Response::slide) &&
         walker.GetGroundNormal().GetY() > 0.1F;
}

BodyId Walker::ground() const {
  return character_->jolt->GetGroundBodyID().GetIndex();
}

Bytes Walker::save() const {
  return record([&](JPH::StateRecorder& to) { character_->jolt->SaveState(to); });
}

void Walker::restore(ByteView saved) {
  replay(saved, [&](JPH::StateRecorder& from) { character_->jolt->RestoreState(from); });
}

}  // namespace diorama::physics
