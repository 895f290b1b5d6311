#include "physics/walker.h"

// clang-format off
#include "physics/space_jolt.h"
// clang-format on

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

constexpr float strength = 350;  // Newtons: slides a chest, and not a wardrobe.
constexpr float fastest_fall = 55;
/// Jolt keeps this gap round the capsule.
constexpr float padding = 0.02F;

using Response = CollisionRule::Response;

/// A thrown cup neither shoves a person nor carries one.
bool moves_walker(const JPH::Body& body) {
  constexpr float heavy = 40;
  return !body.IsDynamic() || body.GetMotionProperties()->GetInverseMass() < 1 / heavy;
}

struct StopsWalker final : JPH::BodyFilter {
  StopsWalker(const Space::Jolt& inside, BodyId walker) : space(inside), own(walker) {}

  bool ShouldCollide(const JPH::BodyID& id) const override {
    return id.GetIndex() != own && !space.lets_through(own, id.GetIndex());
  }
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return body.GetUserData() != data_for(std::nullopt);
  }

  const Space::Jolt& space;
  BodyId own;
};

/// How the walker and loose things treat each other.
struct LooseThings final : JPH::CharacterContactListener {
  explicit LooseThings(const Space::Jolt& inside) : space(inside) {}

  void OnContactAdded(const JPH::CharacterVirtual* /*walker*/, const JPH::BodyID& id,
                      const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/,
                      JPH::Vec3Arg /*normal*/, JPH::CharacterContactSettings& settings) override {
    settings.mCanPushCharacter = moves_walker(*space.bodies[id.GetIndex()]);
  }

  void OnContactPersisted(const JPH::CharacterVirtual* walker, const JPH::BodyID& id,
                          const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                          JPH::CharacterContactSettings& settings) override {
    OnContactAdded(walker, id, part, point, normal, settings);
  }

  void OnContactSolve(const JPH::CharacterVirtual* walker, const JPH::BodyID& id,
                      const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg normal,
                      JPH::Vec3Arg /*its_velocity*/, const JPH::PhysicsMaterial* /*material*/,
                      JPH::Vec3Arg velocity, JPH::Vec3& next) override {
    const JPH::Body& body = *space.bodies[id.GetIndex()];
    // Jolt gives the walker the speed of a thing that catches up with it, and counts that as none
    // if the thing may not push. One that leans on the walker from behind would hold it fast.
    if (!moves_walker(body) && velocity.Dot(normal) > 0) {
      next = velocity;
      return;
    }
    const JPH::uint64 response = body.GetUserData();
    if (response == data_for(Response::slide) || !walker->IsSlopeTooSteep(normal)) {
      return;
    }
    const bool slope = normal.GetY() > 0.1F;
    const bool still = (walker->GetLinearVelocity() * JPH::Vec3(1, 0, 1)).IsNearZero();
    if (response == data_for(Response::stop) || (slope && still)) {
      next = {0, slope ? 0 : next.GetY(), 0};
    }
  }

  /// Notes the things and walkers close by, which the walker should not step onto.
  void look_round(const JPH::CharacterVirtual& walker) {
    constexpr float immovable = 60;
    normals.clear();
    for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
      const JPH::Body* body = space.bodies[contact.mBodyB.GetIndex()];
      if (body != nullptr &&
          (body->GetObjectLayer() == walker_layer ||
           (body->IsDynamic() && body->GetMotionProperties()->GetInverseMass() > 1 / immovable))) {
        normals.push_back(from_jolt(contact.mContactNormal));
      }
    }
  }

  bool in_the_way(vec3 velocity) const {
    return std::ranges::any_of(normals,
                               [&](vec3 normal) { return glm::dot(normal, velocity) < 0; });
  }

  std::vector<vec3>
      normals;  ///< Of those. Jolt's saved state leaves out what is close and not touched.
  const Space::Jolt& space;
};

/// The radius of the curve from a walker's sole to its side.
float heel_of(const Build& build) {
  return std::min(build.radius, build.height / 2);
}

/// The upward speed that rolls the capsule over the edge of a step. Jolt steps up only at a steep
/// face, and an edge that is level with the capsule's widest part passes for the flat top.
float climb_over_edge(const JPH::CharacterVirtual& walker, const Build& build, vec3 velocity,
                      float step_height) {
  // Metres a second. The capsule's side is upright, and would be thrown up without a limit.
  constexpr float fastest = 1;
  // An edge gives support only while it is pressed, and Jolt overlooks 0.1 mm in a step.
  constexpr float pressing = 0.012F;
  const float touching = heel_of(build) + padding;
  float climb = 0;
  for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
    const vec3 normal = from_jolt(contact.mContactNormal);
    if (!contact.mHadCollision || contact.mWasDiscarded || glm::dot(normal, velocity) >= 0 ||
        !walker.IsSlopeTooSteep(contact.mContactNormal)) {
      continue;
    }
    // A steep facet that looks away is part of a rough edge: Jolt does not step up at it.
    if ((walker.IsSlopeTooSteep(contact.mSurfaceNormal) &&
         glm::dot(from_jolt(contact.mSurfaceNormal), normal * vec3(1, 0, 1)) > 0) ||
        contact.mPosition.GetY() - walker.GetPosition().GetY() > step_height) {
      return 0;
    }
    // The contact is as the last move found it, so the slope is measured from its point anew.
    const vec3 out = glm::normalize(normal * vec3(1, 0, 1));
    const vec3 apart = from_jolt(walker.GetPosition() - contact.mPosition) + y_axis * touching;
    const vec2 from_edge(glm::dot(apart, out) - (build.radius - heel_of(build)), apart.y);
    const float gap = std::max(0.0F, glm::length(from_edge) - touching) / scene::step_seconds;
    const float away = -glm::dot(out, velocity) * from_edge.x - (gap + pressing) * touching;
    climb = std::max(climb, away / std::max(from_edge.y, 0.003F));
  }
  return std::min(climb, fastest);
}

/// The level way straight into a steep face that has held the walker back from `wanted`.
std::optional<vec3> into_blocking_face(const JPH::CharacterVirtual& walker, vec3 wanted,
                                       vec3 gone) {
  constexpr float grazing = 0.26F;  // The cosine of 75 degrees.
  for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
    const vec3 into = -unit_or(from_jolt(contact.mContactNormal) * vec3(1, 0, 1), y_axis);
    if (contact.mHadCollision && walker.IsSlopeTooSteep(contact.mContactNormal) && into.y == 0 &&
        glm::dot(into, unit_or(wanted, y_axis)) > grazing &&
        glm::dot(into, gone) < glm::dot(into, wanted) / 4) {
      return into;
    }
  }
  return std::nullopt;
}

/// Whether a face carries on above the highest step. One ray is far cheaper than trying to climb
/// it.
bool is_wall(const StopsWalker& stops, const Build& build, vec3 feet, vec3 into) {
  const JPH::RRayCast ray(to_jolt(feet + y_axis * (build.step_height + padding)),
                          to_jolt(into * (build.radius + 3 * padding)));
  JPH::RayCastResult hit;
  return stops.space.system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, stops);
}

/// Jolt looks for a tread at one spot along the way of walking. At a slant that falls short of the
/// tread, and on rough stairs it may lie on the next riser.
void step_up(JPH::CharacterVirtual& walker, const StopsWalker& stops, vec3 into, float height) {
  // A wall that the walker brushes would stop the lift if it leans at all.
  const JPH::RVec3 start = walker.GetPosition();
  for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
    if (const vec3 out = from_jolt(contact.mContactNormal);
        contact.mHadCollision && std::abs(out.y) < 0.1F && std::abs(glm::dot(out, into)) < 0.7F) {
      walker.SetPosition(start + contact.mContactNormal * padding / 2);
    }
  }
  // How far to move, and how far ahead to look. The last ones hop over a rounded edge.
  for (const auto& [forward, ahead] : {std::pair{0.02F, 0.15F},
                                       {0.02F, 0.08F},
                                       {0.02F, 0.22F},
                                       {0.02F, 0.3F},
                                       {0.06F, 0.12F},
                                       {0.1F, 0.18F},
                                       {0.15F, 0.26F}}) {
    if (walker.WalkStairs(scene::step_seconds, {0, height, 0}, to_jolt(into * forward),
                          to_jolt(into * ahead), JPH::Vec3::sZero(), {}, {}, stops, {},
                          *stops.space.scratch)) {
      return;
    }
  }
  walker.SetPosition(start);
}

/// What has held the walker back from going the level way `wanted`, if anything has.
std::optional<Bump> bump_of(const JPH::CharacterVirtual& walker, vec3 wanted, vec3 gone) {
  // A brush that takes less than a twentieth of its pace is no bump.
  if (glm::dot(gone, wanted) >= 0.95F * glm::dot(wanted, wanted)) {
    return std::nullopt;
  }
  std::optional<Bump> bump;
  float most_square = 0;
  for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
    const float square = -glm::dot(from_jolt(contact.mContactNormal), wanted);
    const bool is_climbed = gone.y > 1e-3F && contact.mContactNormal.GetY() > 0.05F;
    if (contact.mHadCollision && square > most_square && !is_climbed &&
        walker.IsSlopeTooSteep(contact.mContactNormal)) {
      most_square = square;
      bump = {contact.mBodyB.GetIndex(), from_jolt(contact.mPosition)};
    }
  }
  return bump;
}

/// A thing that has fallen asleep against the walker would stay in the air when the walker left.
void wake_what_leans(Space::Jolt& space, const JPH::CharacterVirtual& walker, vec3 wanted) {
  for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
    const JPH::Body* body = space.bodies[contact.mBodyB.GetIndex()];
    if (wanted != vec3(0) && contact.mHadCollision && contact.mDistance < -padding / 2 &&
        body != nullptr && body->IsDynamic() && !body->IsActive()) {
      space.interface().ActivateBody(body->GetID());
    }
  }
}

/// Jolt takes a wall that holds the walker back for stairs, and adds a second move along it.
void keep_to_pace(JPH::CharacterVirtual& walker, vec3 wanted, vec3 gone) {
  const vec3 level = gone * vec3(1, 0, 1);
  const auto shoves = [](const JPH::CharacterVirtual::Contact& contact) {
    return contact.mDistance < -padding ||
           (contact.mCanPushCharacter && !contact.mLinearVelocity.IsNearZero());
  };
  // A step up needs all its way, to end on the tread.
  if (wanted != vec3(0) && glm::length(level) > 1.002F * glm::length(wanted) + 1e-5F &&
      std::abs(gone.y) < 0.02F && std::ranges::none_of(walker.GetActiveContacts(), shoves)) {
    walker.SetPosition(walker.GetPosition() -
                       to_jolt(level * (1 - glm::length(wanted) / glm::length(level))));
  }
}

}  // namespace

struct Walker::Character {
  LooseThings listener;
  StopsWalker stops;
  JPH::Ref<JPH::CharacterVirtual> jolt;
};

Walker::Walker(Space& space, BodyId own, vec3 feet, const Build& build, const Movement& movement)
    : space_(space),
      own_(own),
      movement_(movement),
      character_(new Character{LooseThings(space.jolt()), StopsWalker(space.jolt(), own)}) {
  rebuild(build);
  teleport(feet);
}

void Walker::rebuild(const Build& build) {
  build_ = build;
  JPH::CharacterVirtualSettings settings;
  // The shape without its offset is quicker to collide.
  const Shape standing = walker_shape(build.radius, build.height);
  settings.mShape = static_cast<const JPH::DecoratedShape&>(*standing.data().shape).GetInnerShape();
  settings.mCharacterPadding = padding;
  settings.mShapeOffset = {0, build.height / 2, 0};
  // A slope of exactly the limit must not be refused by rounding.
  settings.mMaxSlopeAngle = glm::radians(build.steepest_slope + 0.5F);
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -heel_of(build));
  settings.mMaxStrength = strength;
  settings.mEnhancedInternalEdgeRemoval = true;
  const JPH::Ref<JPH::CharacterVirtual> old = std::exchange(
      character_->jolt, new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(),
                                                  JPH::Quat::sIdentity(), &space_.jolt().system));
  character_->jolt->SetListener(&character_->listener);
  if (old != nullptr) {
    teleport(from_jolt(old->GetPosition()), from_jolt(old->GetLinearVelocity()));
  }
}

void Walker::bring_body() {
  character_->listener.look_round(*character_->jolt);
  if (!space_.has(own_) ||
      space_.jolt().bodies[own_]->GetPosition() == character_->jolt->GetPosition()) {
    return;
  }
  space_.jolt().interface().SetPosition(space_.jolt().bodies[own_]->GetID(),
                                        character_->jolt->GetPosition(),
                                        JPH::EActivation::DontActivate);
}

Walker::~Walker() = default;

Stride Walker::step(vec3 velocity, vec3 carried, bool jump, uint64_t number) {
  const Reserve::Loan loan = space_.jolt().reserve.open();
  JPH::CharacterVirtual& walker = *character_->jolt;
  const JPH::Vec3 pull(0, -movement_.gravity.value_or(-space_.jolt().system.GetGravity().GetY()),
                       0);
  const bool pushing = character_->listener.in_the_way(velocity * vec3(1, 0, 1));
  const vec3 wanted = velocity * vec3(1, 0, 1) * scene::step_seconds;
  wake_what_leans(space_.jolt(), walker, wanted);
  const float rising = walker.GetLinearVelocity().GetY();
  const float step_height = pushing ? 0 : build_.step_height;
  const float climb = on_ground() && !jump
                          ? climb_over_edge(walker, build_, velocity * vec3(1, 0, 1), step_height)
                          : 0;
  velocity += carried;
  velocity.y = std::clamp(rising + pull.GetY() * scene::step_seconds, -fastest_fall, fastest_fall);
  if (on_ground() && rising - carried.y <= movement_.jump_speed / 2) {
    // No gravity while standing, or the walker would creep down every slope.
    velocity.y = carried.y + (jump ? movement_.jump_speed : 0);
  }
  const vec3 before = feet();
  const vec3 way = velocity * scene::step_seconds;
  const JPH::Vec3 rounding =
      to_jolt(in_whole_steps(before, way, number) - way) / scene::step_seconds;
  const JPH::Vec3 this_step_only = rounding + JPH::Vec3(0, climb, 0);
  walker.SetLinearVelocity(to_jolt(velocity) + this_step_only);
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mWalkStairsStepUp = {0, step_height, 0};
  walker.ExtendedUpdate(scene::step_seconds, pull, settings, {}, {}, character_->stops, {},
                        *space_.jolt().scratch);
  walker.SetLinearVelocity(walker.GetLinearVelocity() - this_step_only);
  const vec3 drift = (carried + from_jolt(rounding)) * scene::step_seconds;
  const vec3 gone = feet() - before - drift;
  if (const auto into = into_blocking_face(walker, wanted, gone);
      into && step_height > 0 && walker.IsSupported() && gone.y < 1e-3F &&
      !is_wall(character_->stops, build_, feet(), *into)) {
    step_up(walker, character_->stops, *into, step_height);
  } else {
    keep_to_pace(walker, wanted, gone);
  }
  if (climb > 0 && !walker.IsSupported()) {
    // The edge was the foot of a wall, and gave nothing to stand on.
    walker.StickToFloor(settings.mStickToFloorStepDown, {}, {}, character_->stops, {},
                        *space_.jolt().scratch);
  }
  if (way.y > 0 && feet().y - before.y < (way.y + rounding.GetY() * scene::step_seconds) / 4) {
    // A ceiling ends the jump.
    walker.SetLinearVelocity(to_jolt(velocity * vec3(1, 0, 1)));
  }
  bring_body();
  vec3 moved = (feet() - before) / scene::step_seconds - from_jolt(rounding);
  // The lift onto a step takes no time, and is no speed.
  const float steepest = glm::length(vec2(moved.x, moved.z)) + std::abs(carried.y);
  moved.y = on_ground() ? std::clamp(moved.y, -steepest, steepest) : this->velocity().y;
  // The last bits of a position would show as noise in a steady walk.
  const float noise = (1e-5F + 2.4e-7F * glm::length(before)) / scene::step_seconds;
  return {glm::mix(moved, velocity, glm::lessThan(glm::abs(moved - velocity), vec3(noise))),
          bump_of(walker, wanted, feet() - before - drift)};
}

Motion Walker::ground_motion() {
  const JPH::Body* body = space_.jolt().bodies[ground()];
  if (body == nullptr || !body->IsActive() || !moves_walker(*body)) {
    return {};
  }
  character_->jolt->UpdateGroundVelocity();
  return {.velocity = from_jolt(character_->jolt->GetGroundVelocity()),
          .spin = from_jolt(body->GetAngularVelocity())};
}

void Walker::teleport(vec3 feet, vec3 velocity) {
  const Reserve::Loan loan = space_.jolt().reserve.open();
  character_->jolt->SetPosition(to_jolt(feet));
  character_->jolt->SetLinearVelocity(to_jolt(velocity));
  character_->jolt->RefreshContacts({}, {}, character_->stops, {}, *space_.jolt().scratch);
  bring_body();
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
  return record([&](JPH::StateRecorder& to) {
    character_->jolt->SaveState(to);
    const std::vector<vec3>& normals = character_->listener.normals;
    to.Write(static_cast<uint32_t>(normals.size()));
    to.WriteBytes(normals.data(), normals.size() * sizeof(vec3));
  });
}

void Walker::restore(ByteView saved) {
  replay(saved, [&](JPH::StateRecorder& from) {
    character_->jolt->RestoreState(from);
    uint32_t count = 0;  // It stays so for a block that ends here.
    from.Read(count);
    std::vector<vec3>& normals = character_->listener.normals;
    normals.resize(std::min<size_t>(count, saved.size()));
    from.ReadBytes(normals.data(), normals.size() * sizeof(vec3));
  });
}

}  // namespace diorama::physics
