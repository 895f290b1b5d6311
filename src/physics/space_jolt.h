#pragma once

#include "physics/job_system.h"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <mutex>

#include "physics/space.h"

namespace diorama::physics {

inline constexpr JPH::ObjectLayer still_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;
/// For things that have slept since they were added. Jolt rebuilds the tree of a layer in each step
/// in which one of its bodies moves, and this keeps the sleepers out of that.
inline constexpr JPH::ObjectLayer sleeping_layer = 2;
/// For the bodies that stand in for walkers, which no step moves.
inline constexpr JPH::ObjectLayer walker_layer = 3;
inline constexpr JPH::ObjectLayer layer_count = 4;

/// A body's user data holds its response to the walker.
inline JPH::uint64 data_for(std::optional<CollisionRule::Response> response) {
  return response ? 1 + std::to_underlying(*response) : 0;
}

/// The inside of a space, for the walker and the vehicles.
struct Space::Jolt final : JPH::BodyActivationListener, JPH::ContactListener {
  Jolt(Workers& workers, BodyId body_count, BodyId first_ground_id, BodyId moving);

  // stepping.cpp

  void OnBodyActivated(const JPH::BodyID& id, JPH::uint64 /*data*/) override;
  void OnBodyDeactivated(const JPH::BodyID& /*id*/, JPH::uint64 /*data*/) override {}

  /// Steps the system. False if it ran out of room for contacts, and then all is as it was.
  bool update();

  // contacts.cpp

  /// Makes room for as many contacts as the dynamic bodies are likely to have at the most.
  void fit_contacts();
  /// `kept` is what Jolt saved of the contacts that it is to remember.
  void make_room(uint32_t contacts, ByteView kept = {});

  /// Has Jolt call the functions below only if they could change a contact. Its calls, and its
  /// search for contacts that have ended, add a few percent to a step.
  void listen_if_needed();

  /// Drops the contacts with the cut edges of pieces of ground, which would be bumps, and those
  /// of a walker with what it lets through.
  JPH::ValidateResult OnContactValidate(const JPH::Body& moving, const JPH::Body& ground,
                                        JPH::RVec3Arg origin,
                                        const JPH::CollideShapeResult& contact) override;

  /// Applies the rule for the two bodies' materials, and lets a light body bear a heavy one.
  void OnContactAdded(const JPH::Body& one, const JPH::Body& other,
                      const JPH::ContactManifold& contact, JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& one, const JPH::Body& other,
                          const JPH::ContactManifold& contact,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(one, other, contact, settings);
  }

  [[nodiscard]] bool lets_through(BodyId walker, BodyId body) const {
    const auto found = let_through.find(walker);
    return found != let_through.end() && found->second == body;
  }

  JPH::BodyInterface& interface() { return system.GetBodyInterfaceNoLock(); }
  [[nodiscard]] std::span<const JPH::BodyID> awake() const {
    return {system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
            system.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
  }

  JPH::BroadPhaseLayerInterfaceTable layers{layer_count, layer_count};
  JPH::ObjectLayerPairFilterTable pairs{layer_count};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_pairs;
  Reserve reserve;
  std::unique_ptr<JPH::TempAllocatorImplWithMallocFallback> scratch;
  JobSystem jobs;
  JPH::PhysicsSystem system;

  BodyId first_ground;
  std::vector<JPH::Body*> bodies;
  std::vector<std::optional<Bounds>> seams;  ///< From `first_ground` on.
  std::vector<MaterialPair> rules;
  std::vector<std::string> materials;    ///< Of each body, if there are rules.
  std::map<BodyId, BodyId> let_through;  ///< By walker.
  float drag = 0;
  size_t dynamic_bodies = 0;
  float lightest = infinity;  ///< Of all the dynamic bodies that it has had, kilograms.
  float heaviest = 0;
  bool has_seams = false;
  uint32_t contact_room = 0;  ///< 0 after memory for it ran out.

  /// A body as it was before this step moved it.
  struct Start {
    JPH::Body* body;
    BodyId id;
    Motion motion;
    vec3 core;
    bool woken;
  };
  bool updating = false;
  std::mutex starts_mutex;
  std::vector<Start> starts;
  std::vector<MovedBody> moved;
};

inline Pose pose_of(const JPH::Body& body) {
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

inline Motion motion_of(const JPH::Body& body) {
  return {pose_of(body), from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity())};
}

/// Stands in for rolling resistance, without which round things never come to rest.
inline constexpr float spin_damping = 0.4F;

/// Far from the origin, a float's steps are so coarse that rounding would change a speed. This
/// gives the whole steps to take in place of `way`, which over many `number`s come to the same.
vec3 in_whole_steps(vec3 position, vec3 way, uint64_t number);

/// What `write` puts into a recorder.
Bytes record(const std::function<void(JPH::StateRecorder&)>& write);
void replay(ByteView saved, const std::function<void(JPH::StateRecorder&)>& read);

}  // namespace diorama::physics
