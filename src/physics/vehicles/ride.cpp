#include "physics/vehicles/riding.h"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

#include <algorithm>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

constexpr float reverse_speed = 3;       // m/s
constexpr float coasting_brake = 0.06F;  // Rolling resistance, as a share of the brakes.
constexpr float walking_pace = 0.4F;     // Below it a rider with no throttle holds the brake.
constexpr float steering_rate = 4;       // Full locks a second.
constexpr float lean_gain = 7;           // Per second.
constexpr float fastest_roll = 2.5F;     // rad/s

/// The most that the vehicle leans, radians.
float greatest_lean(const Vehicle& vehicle) {
  constexpr float monowheel_lean = 47;
  const bool motorbike = vehicle.kind == Vehicle::Kind::motorbike;
  const float stated = vehicle.lean > 0 ? vehicle.lean : monowheel_lean;
  // A wide flat tyre resists rolling onto its shoulder: half a metre of tread leans 12 degrees.
  const float flat = vehicle.wheels.back().width * vehicle.tread;
  const float by_tyre = (motorbike ? 6.6F : 9) / flat;
  // It bends towards the stated limit without meeting it, so a narrower tread always leans further.
  const float knee = 0.6F * stated;
  const float over = std::max(0.0F, by_tyre - knee);
  return glm::radians(std::min(by_tyre, knee) + (stated - knee) * over / (over + stated - knee));
}

}  // namespace

Pedals pedals_for(const RideInput& input, float speed) {
  const Drive& drive = input.drive;
  const float direction = drive.throttle < 0 ? -1 : 1;
  const float going = speed * direction;
  if (drive.throttle == 0 || !input.balanced) {
    return {0, std::max(drive.brake, std::abs(speed) < walking_pace ? 1 : coasting_brake)};
  }
  if (going < -walking_pace) {
    return {0, std::max(drive.brake, std::abs(drive.throttle))};
  }
  const float top = direction > 0 ? input.top_speed : std::min(input.top_speed, reverse_speed);
  // The throttle closes over the last third of a metre a second, and downhill the brakes take over.
  const float open = std::min(std::abs(drive.throttle), std::max(0.0F, 3 * (top - going)));
  const float too_fast = std::clamp((going - top - 0.1F) / 4, 0.0F, 0.5F);
  return {direction * open * (1 - drive.brake), std::max(drive.brake, too_fast)};
}

float lean_for(const Vehicle& vehicle, float sideways) {
  const float share = JPH::ATan(sideways / gravity) / JPH::ATan(hardest_turn / gravity);
  return greatest_lean(vehicle) * std::clamp(share, -1.0F, 1.0F);
}

float lean_of(const JPH::Body& body) {
  return JPH::ATan2(body.GetRotation().RotateAxisX().GetY(),
                    body.GetRotation().RotateAxisY().GetY());
}

void hold_lean(JPH::Body& body, float lean) {
  const JPH::Vec3 front = body.GetRotation().RotateAxisZ();
  const JPH::Vec3 spin = body.GetAngularVelocity();
  // Turning on a slope has a part about the front that is not roll, so roll is measured level.
  const JPH::Vec3 level = (front * JPH::Vec3(1, 0, 1)).NormalizedOr(front);
  const float roll = std::clamp(lean_gain * (lean - lean_of(body)), -fastest_roll, fastest_roll);
  body.SetAngularVelocityClamped(spin + front * (roll - spin.Dot(level)));
}

void let_fall(JPH::Body& body) {
  // Its weight is put low for riding, which would stand it up again. This is the turn that the
  // weight would give it from the middle of its shape.
  const JPH::Vec3 middle = body.GetRotation() * body.GetShape()->GetLocalBounds().GetCenter();
  body.AddTorque(middle.Cross({0, -gravity / body.GetMotionProperties()->GetInverseMass(), 0}));

  const float lean = lean_of(body);
  constexpr float past_saving = 0.5F;  // radians
  if (std::abs(lean) < past_saving) {
    constexpr float tip = 3;  // rad/s²
    const JPH::Vec3 front = body.GetRotation().RotateAxisZ();
    body.SetAngularVelocityClamped(body.GetAngularVelocity() +
                                   front * std::copysign(tip * scene::step_seconds, lean));
  }
}

bool steer(Space& space, BodyId body, const RideInput& input, float& steering) {
  const bool upright = std::abs(lean_of(*space.jolt().bodies[body])) < 0.2F;
  if ((input.balanced && input.drive.throttle != 0) || input.drive.right != steering ||
      input.balanced != upright) {
    space.wake(body);
  }
  if (!space.is_awake(body)) {
    return false;
  }
  const float most = steering_rate * scene::step_seconds;
  const float wanted = input.drive.right;
  steering = std::abs(wanted - steering) <= most
                 ? wanted
                 : steering + std::copysign(most, wanted - steering);
  return true;
}

Shape ride_shape(std::vector<vec3> points, const Vehicle& vehicle) {
  const Wheel& wheel = vehicle.wheels.back();
  const float ground = wheel.axle.y - wheel.radius;
  const float clearance = wheel.up + 0.3F * wheel.radius;
  const float slope = std::tan(greatest_lean(vehicle));
  for (vec3& point : points) {
    point.y = std::max(point.y, ground + clearance + std::abs(point.x - wheel.axle.x) * slope);
  }
  const Shape hull = hull_shape(points);
  // Low enough that full brakes do not lift the back wheel, nor a hard turn tip it over.
  vec3 weight = (to_glm(vehicle.wheels.front().axle) + to_glm(wheel.axle)) / 2.0F;
  const bool motorbike = vehicle.kind == Vehicle::Kind::motorbike;
  weight.y = ground + std::min(wheel.radius, motorbike ? vehicle.wheelbase / 5 : wheel.radius / 2);
  const JPH::Shape* inner = hull.data().shape;
  return Shape(
      {new JPH::OffsetCenterOfMassShape(inner, to_jolt(weight) - inner->GetCenterOfMass())});
}

std::unique_ptr<Ride> make_ride(Space& space, BodyId body, const Vehicle& vehicle) {
  const Reserve::Loan loan = space.jolt().reserve.open();
  JPH::MotionProperties& motion = *space.jolt().bodies[body]->GetMotionProperties();
  const float length = vehicle.wheelbase + vehicle.wheels.back().radius;
  const float inertia = vehicle.mass * std::max(0.05F, length * length / 10);
  motion.SetInverseInertia(JPH::Vec3::sReplicate(1 / inertia), JPH::Quat::sIdentity());
  motion.SetLinearDamping(0);
  motion.SetAngularDamping(0.05F);
  return vehicle.kind == Vehicle::Kind::motorbike ? make_motorbike(space, body, vehicle)
                                                  : make_monowheel(space, body, vehicle);
}

}  // namespace diorama::physics
