#include "physics/space_jolt.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace diorama::physics {
namespace {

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

bool is_within_limits(const JPH::Body& body) {
  constexpr float nearly = 0.9999F;
  if (body.IsStatic()) {
    return true;
  }
  const JPH::MotionProperties& motion = *body.GetMotionProperties();
  return body.GetLinearVelocity().Length() < nearly * motion.GetMaxLinearVelocity() &&
         body.GetAngularVelocity().Length() < nearly * motion.GetMaxAngularVelocity();
}

}  // namespace

Space::Jolt::Jolt(Workers& workers, BodyId body_count, BodyId first_ground_id, BodyId moving)
    : reserve(reserve_for(body_count, moving)),
      jobs(workers, reserve),
      first_ground(first_ground_id),
      bodies(body_count + 1),
      seams(bodies.size() - first_ground_id) {
  for (const JPH::ObjectLayer layer : {still_layer, moving_layer, sleeping_layer, walker_layer}) {
    layers.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
    pairs.EnableCollision(moving_layer, layer);
    pairs.EnableCollision(sleeping_layer, layer);
  }
  // The broad phase sizes its pool of nodes from this, and needs spare ones while bodies are added.
  const uint32_t capacity = 2 * body_count + 256;
  system.Init(capacity, 0, 4, 4, layers,
              broad_pairs.emplace(layers, layer_count, pairs, layer_count), pairs);
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = allowed_overlap;
  system.SetPhysicsSettings(settings);

  system.SetBodyActivationListener(this);
  fit_contacts();
  moved.reserve(moving);
  starts.reserve(moving);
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
  }
}

BodyId Space::spare_id() const {
  return jolt_->bodies.size() - 1;
}

void Space::add(BodyId id, const BodyOptions& options) {
  remove(id);
  jolt_->fit_contacts();
  const Reserve::Loan loan = jolt_->reserve.open();
  const bool moves = options.mass > 0 || options.kinematic;
  const JPH::ObjectLayer layer = options.awake ? moving_layer : sleeping_layer;
  const JPH::ObjectLayer if_still = options.of_walker ? walker_layer : still_layer;
  JPH::BodyCreationSettings settings(
      options.shape.data().shape, to_jolt(options.motion.pose.position),
      to_jolt(options.motion.pose.rotation),
      moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, moves ? layer : if_still);
  settings.mUserData = data_for(options.response);
  settings.mFriction = options.surface.friction;
  settings.mRestitution = options.surface.restitution;
  settings.mMaxLinearVelocity = fastest;
  // Jolt's own limit is 47 rad/s, at which a pool ball rolls at walking pace.
  settings.mMaxAngularVelocity =
      std::max(settings.mMaxAngularVelocity,
               fastest / options.shape.data().shape->GetLocalBounds().GetExtent().Length());
  if (options.kinematic) {
    // Asleep, one that moves at less than 3 cm/s would stop.
    settings.mAllowSleeping = options.motion.velocity == vec3(0) && options.motion.spin == vec3(0);
    settings.mMotionType = JPH::EMotionType::Kinematic;
    // Its shape may have no volume to work a mass out from.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
  } else if (moves) {
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    // Jolt takes an inertia below a millionth for none, and puts a huge one in its place, so that
    // a marble could not roll. It is worked out for a heavy body, and scaled down below.
    settings.mMassPropertiesOverride.mMass = 1e6F;
    // Scanned floors are one triangle thick, and a falling cup covers more than its size in a step.
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mAngularDamping = spin_damping;
    settings.mLinearDamping = jolt_->drag;
  }
  JPH::Body* body =
      jolt_->interface().CreateBodyWithID(JPH::BodyID(id, options.generation), settings);
  if (body == nullptr) {
    throw std::logic_error(text("Jolt has no room for body {}", id));
  }
  if (body->IsDynamic()) {
    body->GetMotionProperties()->ScaleToMass(options.mass);
    ++jolt_->dynamic_bodies;
    jolt_->lightest = std::min(jolt_->lightest, options.mass);
    jolt_->heaviest = std::max(jolt_->heaviest, options.mass);
  }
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
    jolt_->has_seams = true;
  }
  jolt_->interface().AddBody(body->GetID(), moves && options.awake
                                                ? JPH::EActivation::Activate
                                                : JPH::EActivation::DontActivate);
}

void Space::remove(BodyId id) {
  if (const JPH::Body* body = std::exchange(jolt_->bodies[id], nullptr)) {
    const JPH::BodyID jolt_id = body->GetID();
    jolt_->dynamic_bodies -= size_t{body->IsDynamic()};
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
  return motion_of(*jolt_->bodies[id]);
}

vec3 Space::velocity_at(BodyId id, vec3 point) const {
  return from_jolt(jolt_->bodies[id]->GetPointVelocity(to_jolt(point)));
}

bool Space::push(BodyId id, vec3 impulse, std::optional<vec3> at) {
  const JPH::Body& body = *jolt_->bodies[id];
  jolt_->interface().AddImpulse(body.GetID(), to_jolt(impulse),
                                at ? to_jolt(*at) : body.GetCenterOfMassPosition());
  return is_within_limits(body);
}

bool Space::set_velocity(BodyId id, vec3 velocity, vec3 spin) {
  JPH::Body& body = *jolt_->bodies[id];
  if (body.IsKinematic()) {
    body.SetAllowSleeping(velocity == vec3(0) && spin == vec3(0));
  }
  jolt_->interface().SetLinearAndAngularVelocity(body.GetID(), to_jolt(velocity), to_jolt(spin));
  return is_within_limits(body);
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

void Space::let_through(BodyId walker, std::optional<BodyId> body) {
  jolt_->let_through.erase(walker);
  if (body) {
    jolt_->let_through[walker] = *body;
  }
}

bool Space::is_let_through(BodyId body) const {
  return std::ranges::contains(std::views::values(jolt_->let_through), body);
}

void Space::for_each_awake(const std::function<void(BodyId)>& visit) const {
  for (const JPH::BodyID id : jolt_->awake()) {
    visit(id.GetIndex());
  }
}

Bytes Space::save() const {
  jolt_->fit_contacts();
  const Reserve::Loan loan = jolt_->reserve.open();
  const ThingsOnly filter(jolt_->first_ground);
  return record([&](JPH::StateRecorder& to) {
    jolt_->system.SaveState(to, JPH::EStateRecorderState::All, &filter);
  });
}

bool Space::restore(ByteView saved) {
  jolt_->fit_contacts();
  const Reserve::Loan loan = jolt_->reserve.open();
  bool fits = false;
  replay(saved, [&](JPH::StateRecorder& from) { fits = jolt_->system.RestoreState(from); });
  if (!fits) {
    jolt_->make_room(jolt_->contact_room);
  }
  return fits;
}

std::string Space::save_layout() {
  // The last number is for what the walker, the vehicles and the ragdolls add. Raising it would
  // cost stored states their wheels' speeds, so add to the end of a block instead.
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
