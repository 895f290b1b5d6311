#include "bare_jolt.h"

// clang-format off
#include "physics/jolt.h"
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
// clang-format on

#include "diorama/rules.h"

namespace diorama::benchmark {
namespace {

struct Counter final : JPH::ContactListener {
  void OnContactAdded(const JPH::Body& /*one*/, const JPH::Body& /*other*/,
                      const JPH::ContactManifold& /*manifold*/,
                      JPH::ContactSettings& /*settings*/) override {
    ++count;
  }
  void OnContactPersisted(const JPH::Body& one, const JPH::Body& other,
                          const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(one, other, manifold, settings);
  }

  std::atomic<size_t> count = 0;
};

struct Bare {
  Bare(unsigned cubes, unsigned threads)
      : scratch(size_t{32} * 1024 * cubes),
        jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {
    for (const uint8_t layer : {0, 1}) {
      layers.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
      pairs.EnableCollision(1, layer);
    }
    system.Init(cubes + 1, 0, 16 * cubes, 8 * cubes, layers,
                broad_pairs.emplace(layers, 2, pairs, 2), pairs);
  }

  JPH::BroadPhaseLayerInterfaceTable layers{2, 2};
  JPH::ObjectLayerPairFilterTable pairs{2};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs;
  JPH::TempAllocatorImpl scratch;
  JPH::JobSystemThreadPool jobs;
  Counter counter;
  JPH::PhysicsSystem system;
};

}  // namespace

BareJolt bare_jolt(std::span<const Pose> middles, float side, unsigned threads, bool counts) {
  physics::start_jolt();
  const auto bare = std::make_shared<Bare>(middles.size(), threads);
  bare->system.SetContactListener(counts ? &bare->counter : nullptr);
  // The overlap, damping and motion quality are those that Diorama gives its things.
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = 0.004F;
  bare->system.SetPhysicsSettings(settings);
  JPH::BodyInterface& bodies = bare->system.GetBodyInterface();
  JPH::BodyCreationSettings floor(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)),
                                  JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                  JPH::EMotionType::Static, 0);
  floor.mFriction = 0.6F;
  bodies.CreateAndAddBody(floor, JPH::EActivation::DontActivate);

  const JPH::RefConst<JPH::Shape> shape =
      new JPH::BoxShape(JPH::Vec3::sReplicate(side / 2), 0.05F * side);
  for (const Pose& middle : middles) {
    JPH::BodyCreationSettings cube(shape, physics::to_jolt(middle.position),
                                   physics::to_jolt(middle.rotation), JPH::EMotionType::Dynamic, 1);
    cube.mFriction = material_of("wood").friction;
    cube.mRestitution = material_of("wood").restitution;
    cube.mAngularDamping = 0.4F;
    cube.mMotionQuality = JPH::EMotionQuality::LinearCast;
    cube.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    cube.mMassPropertiesOverride.mMass = 1;
    bodies.CreateAndAddBody(cube, JPH::EActivation::Activate);
  }
  bare->system.OptimizeBroadPhase();
  return {[bare] {
            if (bare->system.Update(1.0F / 60, 1, &bare->scratch, &bare->jobs) !=
                JPH::EPhysicsUpdateError::None) {
              throw std::runtime_error("bare Jolt has no room for its contacts");
            }
          },
          [bare] { return bare->counter.count.load(); }};
}

std::function<void()> bare_characters(const TriangleMesh& ground, std::span<const vec3> places) {
  physics::start_jolt();
  const auto bare = std::make_shared<Bare>(64, 1);
  bare->system.GetBodyInterface().CreateAndAddBody(
      {physics::mesh_shape(ground).value().data().shape, JPH::RVec3::sZero(),
       JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
      JPH::EActivation::DontActivate);
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::CapsuleShape(0.55F, 0.3F);
  settings.mShapeOffset = {0, 0.85F, 0};
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -0.3F);
  std::vector<JPH::Ref<JPH::CharacterVirtual>> all;
  for (const vec3 place : places) {
    all.emplace_back(new JPH::CharacterVirtual(&settings, physics::to_jolt(place),
                                               JPH::Quat::sIdentity(), &bare->system));
  }
  // The characters have to go before the system does.
  return [both = std::pair(bare, all), heading = 0.0F]() mutable {
    heading += 1;
    for (const JPH::Ref<JPH::CharacterVirtual>& one : both.second) {
      one->SetLinearVelocity(
          physics::to_jolt(yaw_turn(heading) * vec3(0, one->IsSupported() ? 0 : -1, 2.2F)));
      one->ExtendedUpdate(1.0F / 60, {0, -gravity, 0}, {}, {}, {}, {}, {}, both.first->scratch);
    }
  };
}

}  // namespace diorama::benchmark
