// clang-format off
#include "physics/space_jolt.h"
// clang-format on

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>

#include <algorithm>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

/// Room for a heap in which every body touches its neighbours, up to what memory sensibly allows.
uint32_t contact_capacity(BodyId bodies) {
  return std::clamp(8 * bodies, 1024U, 262'144U);
}

/// What one step can ask of the heap: the broad phase's trees built anew, which takes under 200
/// bytes a body, and the lists of moving bodies that find no room in the scratch memory.
size_t reserve_for(BodyId bodies, BodyId moving) {
  return (size_t{2} << 20) + size_t{256} * bodies + size_t{256} * moving;
}

/// Jolt's default lets bodies sink 2 cm into each other, which shows on things the size of a cup.
constexpr float allowed_overlap = 0.004F;

struct ThingsOnly final : JPH::StateRecorderFilter {
  explicit ThingsOnly(BodyId first) : first_ground(first) {}
  bool ShouldSaveBody(const JPH::Body& body) const override {
    return body.GetID().GetIndex() < first_ground;
  }
  // Vehicles and ragdolls save their own, since a constraint's number depends on the order of
  // adding.
  bool ShouldSaveConstraint(const JPH::Constraint& /*constraint*/) const override { return false; }

  BodyId first_ground;
};

Pose pose_of(const JPH::Body& body) {
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

}  // namespace

Space::Jolt::Jolt(Workers& workers, BodyId body_count, BodyId first_ground_id, BodyId moving)
    : reserve(reserve_for(body_count, moving)),
      scratch((1U << 20) + 1024 * contact_capacity(moving)),
      jobs(workers, reserve),
      first_ground(first_ground_id),
      bodies(body_count),
      seams(body_count - first_ground_id) {
  for (const JPH::ObjectLayer layer : {still_layer, moving_layer, sleeping_layer}) {
    layers.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
    pairs.EnableCollision(moving_layer, layer);
    pairs.EnableCollision(sleeping_layer, layer);
  }
  const uint32_t contacts = contact_capacity(moving);
  // The broad phase sizes its pool of nodes from this, and needs spare ones while bodies are added.
  const uint32_t capacity = 2 * body_count + 256;
  system.Init(capacity, 0, 2 * contacts, contacts, layers,
              broad_pairs.emplace(layers, layer_count, pairs, layer_count), pairs);
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = allowed_overlap;
  system.SetPhysicsSettings(settings);

  system.SetBodyActivationListener(this);
  moved.reserve(moving);
}

void Space::Jolt::OnBodyDeactivated(const JPH::BodyID& id, JPH::uint64 /*data*/) {
  const std::scoped_lock lock(moved_mutex);
  moved.push_back({.body = id.GetIndex(), .awake = false});
}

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
                                 const JPH::ContactManifold& /*contact*/,
                                 JPH::ContactSettings& settings) {
  for (const MaterialPair& rule : rules) {
    if (std::minmax(rule.one, rule.other) ==
        std::minmax(materials[one.GetID().GetIndex()], materials[other.GetID().GetIndex()])) {
      settings.mCombinedFriction = rule.friction.value_or(settings.mCombinedFriction);
      settings.mCombinedRestitution = rule.restitution.value_or(settings.mCombinedRestitution);
    }
  }
}

Space::~Space() = default;

Space::Space(Workers& workers, BodyId bodies, BodyId first_ground, BodyId moving, vec3 pull,
             std::span<const MaterialPair> pairs, float drag) {
  start_jolt();
  jolt_ = std::make_unique<Jolt>(workers, bodies, first_ground, moving);
  jolt_->system.SetGravity(to_jolt(pull));
  jolt_->drag = drag;
  jolt_->rules.assign(pairs.begin(), pairs.end());
  if (!pairs.empty()) {
    jolt_->materials.resize(jolt_->bodies.size());
    jolt_->system.SetContactListener(jolt_.get());
  }
}

void Space::add(BodyId id, const BodyOptions& options) {
  const Reserve::Loan loan = jolt_->reserve.open();
  remove(id);
  const bool moves = options.mass > 0 || options.kinematic;
  const JPH::ObjectLayer layer = options.awake ? moving_layer : sleeping_layer;
  JPH::BodyCreationSettings settings(
      options.shape.data().shape, to_jolt(options.motion.pose.position),
      to_jolt(options.motion.pose.rotation),
      moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, moves ? layer : still_layer);
  settings.mUserData = data_for(options.response);
  settings.mFriction = options.surface.friction;
  settings.mRestitution = options.surface.restitution;
  if (options.kinematic) {
    settings.mMotionType = JPH::EMotionType::Kinematic;
    // Its shape may have no volume to work a mass out from.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
  } else if (moves) {
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = options.mass;
    // Scanned floors are one triangle thick, and a falling cup covers more than its size in a step.
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    // Stands in for rolling resistance, without which round things never come to rest.
    settings.mAngularDamping = 0.4F;
    settings.mLinearDamping = jolt_->drag;
  }
  JPH::Body* body =
      jolt_->interface().CreateBodyWithID(JPH::BodyID(id, options.generation), settings);
  if (moves) {
    body->SetLinearVelocityClamped(to_jolt(options.motion.velocity));
    body->SetAngularVelocityClamped(to_jolt(options.motion.spin));
  }
  jolt_->bodies[id] = body;
  if (!jolt_->rules.empty()) {
    jolt_->materials[id] = options.material;
  }
  if (options.seams) {
    jolt_->seams[id - jolt_->first_ground] = options.seams;
    jolt_->system.SetContactListener(jolt_.get());
  }
  jolt_->interface().AddBody(body->GetID(), moves && options.awake
                                                ? JPH::EActivation::Activate
                                                : JPH::EActivation::DontActivate);
}

void Space::remove(BodyId id) {
  if (const JPH::Body* body = std::exchange(jolt_->bodies[id], nullptr)) {
    const JPH::BodyID jolt_id = body->GetID();
    jolt_->interface().RemoveBody(jolt_id);
    jolt_->interface().DestroyBody(jolt_id);
  }
}

void Space::optimise() {
  const Reserve::Loan loan = jolt_->reserve.open();
  jolt_->system.OptimizeBroadPhase();
}

bool Space::has(BodyId id) const {
  return jolt_->bodies[id] != nullptr;
}

bool Space::is_awake(BodyId id) const {
  return has(id) && jolt_->bodies[id]->IsActive();
}

Motion Space::motion(BodyId id) const {
  const JPH::Body& body = *jolt_->bodies[id];
  return {pose_of(body), from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity())};
}

vec3 Space::velocity_at(BodyId id, vec3 point) const {
  return from_jolt(jolt_->bodies[id]->GetPointVelocity(to_jolt(point)));
}

void Space::push(BodyId id, vec3 impulse, std::optional<vec3> at) {
  const JPH::Body& body = *jolt_->bodies[id];
  jolt_->interface().AddImpulse(body.GetID(), to_jolt(impulse),
                                at ? to_jolt(*at) : body.GetCenterOfMassPosition());
}

void Space::set_velocity(BodyId id, vec3 velocity, vec3 spin) {
  jolt_->interface().SetLinearAndAngularVelocity(jolt_->bodies[id]->GetID(), to_jolt(velocity),
                                                 to_jolt(spin));
}

void Space::place(BodyId id, const Pose& pose) {
  jolt_->interface().SetPositionAndRotation(jolt_->bodies[id]->GetID(), to_jolt(pose.position),
                                            to_jolt(pose.rotation), JPH::EActivation::DontActivate);
}

void Space::wake(BodyId id) {
  jolt_->interface().ActivateBody(jolt_->bodies[id]->GetID());
}

void Space::wake_neighbours(BodyId id) {
  if (!has(id)) {
    return;
  }
  JPH::AABox around = jolt_->bodies[id]->GetWorldSpaceBounds();
  around.ExpandBy(JPH::Vec3::sReplicate(0.02F));
  jolt_->interface().ActivateBodiesInAABox(around, {}, {});
}

void Space::for_each_awake(const std::function<void(BodyId)>& visit) const {
  const JPH::PhysicsSystem& system = jolt_->system;
  for (const JPH::BodyID id : std::span(system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                                        system.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
    visit(id.GetIndex());
  }
}

std::span<const MovedBody> Space::step() {
  const Reserve::Loan loan = jolt_->reserve.open();
  std::vector<MovedBody>& moved = jolt_->moved;
  moved.clear();
  // Other threads work on its stack, so there is no leaving it half way.
  [&]() noexcept { jolt_->system.Update(scene::step_seconds, 1, &jolt_->scratch, &jolt_->jobs); }();
  jolt_->jobs.finish();
  for_each_awake([&](BodyId id) { moved.push_back({.body = id}); });
  // Jolt's order depends on which thread woke what.
  std::ranges::sort(moved, {}, &MovedBody::body);
  for (MovedBody& entry : moved) {
    const JPH::Body& body = *jolt_->bodies[entry.body];
    entry.pose = pose_of(body);
    if (body.GetObjectLayer() == sleeping_layer) {
      jolt_->interface().SetObjectLayer(body.GetID(), moving_layer);
    }
  }
  return moved;
}

Bytes Space::save() const {
  const Reserve::Loan loan = jolt_->reserve.open();
  const ThingsOnly filter(jolt_->first_ground);
  return record([&](JPH::StateRecorder& to) {
    jolt_->system.SaveState(to, JPH::EStateRecorderState::All, &filter);
  });
}

void Space::restore(ByteView saved) {
  const Reserve::Loan loan = jolt_->reserve.open();
  replay(saved, [&](JPH::StateRecorder& from) { jolt_->system.RestoreState(from); });
}

std::string Space::save_layout() {
  // The last number is for what the walker, the vehicles and the ragdolls add.
  return text("jolt {}.{}.{}/1", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
}

Bytes record(const std::function<void(JPH::StateRecorder&)>& write) {
  JPH::StateRecorderImpl recorder;
  write(recorder);
  if (recorder.IsFailed()) {
    // Its stream has swallowed this.
    throw std::bad_alloc();
  }
  const std::string data = recorder.GetData();
  return {data.begin(), data.end()};
}

void replay(ByteView saved, const std::function<void(JPH::StateRecorder&)>& read) {
  JPH::StateRecorderImpl recorder;
  recorder.WriteBytes(saved.data(), saved.size());
  recorder.Rewind();
  read(recorder);
}

}  // namespace diorama::physics
