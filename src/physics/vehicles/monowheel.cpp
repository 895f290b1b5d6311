#include "physics/vehicles/riding.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>

#include "scene/rules.h"

namespace diorama::physics {
namespace {

using scene::step_seconds;

constexpr float give = 0.04F;  // How far the tyre sinks under the weight, metres.
constexpr float ring_grip = 1.4F;
constexpr float fastest_turn = 1.3F;  // rad/s
constexpr float full_turn_speed = 3;  // It steers by leaning, which does nothing at a standstill.
constexpr float swing_per_pull = 0.02F;  // Radians that the frame swings for each m/s².
constexpr float swing_gain = 5;          // Per second.

/// Where the wheel meets the ground.
struct Contact {
  JPH::Vec3 normal;
  float pressed = 0;  ///< Metres by which the tyre is pressed in, from where it would hang free.
  JPH::Vec3 ground_velocity;
};

/// One wheel cast under the body, with a rider's sense of balance. It works on the body's
/// velocities before each step, so its behaviour does not depend on the weight.
class Monowheel final : public Ride {
 public:
  Monowheel(Space& space, BodyId id, const Vehicle& vehicle)
      : space_(space), id_(id), body_(*space.jolt().bodies[id]), vehicle_(vehicle) {
    const float half_width = std::min(ring().width * vehicle.tread / 2, ring().radius / 2);
    tyre_ = new JPH::CylinderShape(half_width, ring().radius, half_width);
  }

  void control(const RideInput& input) override {
    if (!steer(space_, id_, input, state_.steering)) {
      return;
    }
    const std::optional<Contact> contact = find_ground();
    const float speed = body_.GetLinearVelocity().Dot(body_.GetRotation().RotateAxisZ());
    const float turn_rate = state_.steering * std::clamp(speed / full_turn_speed, -1.0F, 1.0F) *
                            std::min(fastest_turn, hardest_turn / std::max(std::abs(speed), 0.1F));
    const float gained = contact ? roll(*contact, pedals_for(input, speed)) : 0;
    state_.rise = contact ? contact->pressed - give : -give;
    state_.spin =
        std::fmod(state_.spin + glm::degrees(speed * step_seconds / ring().radius) + 360, 360.0F);
    if (input.balanced) {
      balance(turn_rate, gained / step_seconds);
      hold_lean(body_, lean_for(vehicle_, speed * turn_rate));
    } else {
      let_fall(body_);
    }
  }

  WheelPose wheel(size_t /*index*/) const override { return {state_.spin, state_.rise, 0}; }

  Bytes save() const override {
    return record([&](JPH::StateRecorder& to) { to.Write(state_); });
  }

  void restore(ByteView saved) override {
    replay(saved, [&](JPH::StateRecorder& from) { from.Read(state_); });
  }

 private:
  const Wheel& ring() const { return vehicle_.wheels.front(); }

  std::optional<Contact> find_ground() const {
    const float lift = 0.3F * ring().radius;
    const JPH::Vec3 axle = body_.GetWorldTransform() * to_jolt(to_glm(ring().axle));
    // Jolt's cylinder stands along y, and the wheel's axis is x.
    const JPH::Quat turn = body_.GetRotation() * JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), pi / 2);
    const JPH::RShapeCast cast(
        tyre_, JPH::Vec3::sOne(),
        JPH::RMat44::sRotationTranslation(turn, axle + JPH::Vec3(0, lift, 0)),
        {0, -lift - give, 0});
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    Floors floors;
    space_.jolt().system.GetNarrowPhaseQueryNoLock().CastShape(
        cast, settings, axle, floors, {}, {}, JPH::IgnoreSingleBodyFilter(body_.GetID()));
    if (!floors.HadHit() || std::abs(lean_of(body_)) > 1.2F) {
      return std::nullopt;
    }
    const JPH::ShapeCastResult& hit = floors.mHit;
    const JPH::Body& ground = *space_.jolt().bodies[hit.mBodyID2.GetIndex()];
    return Contact{-hit.mPenetrationAxis.Normalized(), (1 - hit.mFraction) * (lift + give),
                   ground.GetPointVelocity(axle + hit.mContactPointOn2)};
  }

  /// The tyre's spring, grip, pull and brake. Returns the speed gained.
  float roll(const Contact& contact, Pedals pedals) {
    const JPH::Vec3 falling(0, -gravity * step_seconds, 0);
    const JPH::Vec3 coming = body_.GetLinearVelocity() + falling - contact.ground_velocity;
    const JPH::Vec3 side = body_.GetRotation().RotateAxisX();
    const JPH::Vec3 ahead = side.Cross(contact.normal).NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 across = contact.normal.Cross(ahead);

    const float stiffness = gravity / give;
    const float sinking = -(coming - falling).Dot(contact.normal);
    const float support = std::max(
        0.0F, (stiffness * contact.pressed + 2 * std::sqrt(stiffness) * sinking) * step_seconds);
    const float traction = ring_grip * support;
    const float pulled = pedals.pull * pull * step_seconds;
    const float most_braked = pedals.brake * braking * step_seconds;
    const float braked = std::clamp(-coming.Dot(ahead) - pulled, -most_braked, most_braked);
    const float gained = std::clamp(pulled + braked, -traction, traction);
    body_.SetLinearVelocityClamped(body_.GetLinearVelocity() + contact.normal * support +
                                   ahead * gained +
                                   across * std::clamp(-coming.Dot(across), -traction, traction));
    return gained + falling.Dot(ahead);
  }

  /// Turns at the rate asked for and keeps level front to back, but for a swing under power.
  void balance(float turn_rate, float acceleration) {
    const JPH::Vec3 front = body_.GetRotation().RotateAxisZ();
    const JPH::Vec3 level_left = JPH::Vec3::sAxisY().Cross(front).NormalizedOr(JPH::Vec3::sAxisX());
    const float nose_down = -JPH::ASin(front.GetY());
    const float pitch_rate = swing_gain * (-swing_per_pull * acceleration - nose_down);
    body_.SetAngularVelocityClamped(JPH::Vec3(0, -turn_rate, 0) + level_left * pitch_rate);
  }

  /// The nearest hit that is ground to ride on, not a wall.
  struct Floors final : JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> {
    void AddHit(const JPH::ShapeCastResult& hit) override {
      if (-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).GetY() > 0.5F) {
        ClosestHitCollisionCollector::AddHit(hit);
      }
    }
  };

  struct State {
    float steering = 0;
    float spin = 0;
    float rise = 0;
  };

  Space& space_;
  BodyId id_;
  JPH::Body& body_;
  const Vehicle& vehicle_;
  JPH::RefConst<JPH::Shape> tyre_;
  State state_;
};

}  // namespace

std::unique_ptr<Ride> make_monowheel(Space& space, BodyId body, const Vehicle& vehicle) {
  return std::make_unique<Monowheel>(space, body, vehicle);
}

}  // namespace diorama::physics
