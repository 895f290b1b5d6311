#pragma once

#include "physics/space_jolt.h"
#include "physics/vehicles/ride.h"

// What the two kinds of vehicle share: how a rider works throttle and brake, and holds a lean.
namespace diorama::physics {

// As accelerations, so that pull and brakes grow with mass and wheel size. All m/s².
inline constexpr float pull = 5;
inline constexpr float braking = 8;
inline constexpr float hardest_turn = 7;

/// Shares of the full pull (negative for backwards) and of the full brakes.
struct Pedals {
  float pull = 0;
  float brake = 0;
};

Pedals pedals_for(const RideInput& input, float speed);

/// The lean, positive to the right, for a turn that pulls this hard to the right.
float lean_for(const Vehicle& vehicle, float sideways);
float lean_of(const JPH::Body& body);
/// Rolls the body towards `lean`. It sets a speed, not a torque, so any weight is held alike.
void hold_lean(JPH::Body& body, float lean);
/// Starts the fall of a vehicle that nobody holds up.
void let_fall(JPH::Body& body);

/// Wakes the body if the rider asks for anything new, and returns whether it is awake. If it is,
/// `steering` goes one step on towards what is asked, as fast as hands move.
bool steer(Space& space, BodyId body, const RideInput& input, float& steering);

std::unique_ptr<Ride> make_motorbike(Space& space, BodyId body, const Vehicle& vehicle);
std::unique_ptr<Ride> make_monowheel(Space& space, BodyId body, const Vehicle& vehicle);

}  // namespace diorama::physics
