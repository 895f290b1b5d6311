#include "physics/vehicles/riding.h"

#include <Jolt/Physics/Vehicle/MotorcycleController.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

#include <algorithm>

namespace diorama::physics {
namespace {

constexpr float least_give = 0.01F;  // Even a rigid bike's tyres give this much.
constexpr float strut = 0.1F;        // Above the axle's highest place, where its cast starts.
constexpr float grip = 1.6F;

float rise_limit(const Wheel& wheel) {
  return wheel.travel == no_index ? least_give : std::max(wheel.up, least_give);
}

JPH::LinearCurve level_curve(float value) {
  JPH::LinearCurve curve;
  curve.AddPoint(0, value);
  return curve;
}

JPH::Ref<JPH::WheelSettings> wheel_settings(const Vehicle& vehicle, const Wheel& wheel) {
  const float up = rise_limit(wheel);
  const float down = wheel.travel == no_index ? least_give : std::max(wheel.down, least_give);
  const float load = vehicle.mass / 2;
  // The spring is preloaded so that the bike's weight brings the axle exactly to its place at rest.
  const float sag = std::max(down, up);
  const float stiffness = load * gravity / sag;
  JPH::Ref settings = new JPH::WheelSettingsWV;
  settings->mPosition = to_jolt(to_glm(wheel.axle) + y_axis * (strut + up));
  settings->mSuspensionMinLength = strut;
  settings->mSuspensionMaxLength = strut + up + down;
  settings->mSuspensionPreloadLength = sag - down;
  settings->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, stiffness,
                                 1.4F * std::sqrt(stiffness * load)};
  settings->mRadius = wheel.radius;
  settings->mWidth = wheel.width * vehicle.tread;
  settings->mInertia = 0.02F * vehicle.mass * wheel.radius * wheel.radius;
  settings->mAngularDamping = 0;
  settings->mMaxSteerAngle =
      &wheel == vehicle.wheels.data() ? glm::radians(vehicle.steering_limit) : 0;
  settings->mMaxBrakeTorque = load * braking * wheel.radius;
  settings->mLongitudinalFriction = level_curve(grip);
  settings->mLateralFriction = level_curve(grip);
  return settings.GetPtr();
}

JPH::Ref<JPH::VehicleControllerSettings> controller_settings(const Vehicle& vehicle) {
  JPH::Ref settings = new JPH::MotorcycleControllerSettings;
  const float radius = vehicle.wheels.back().radius;
  // One direct gear and a level torque curve: the format gives no engine to imitate.
  settings->mEngine.mMaxTorque = vehicle.mass * pull * radius;
  settings->mEngine.mNormalizedTorque = level_curve(1);
  settings->mEngine.mMinRPM = 0;
  settings->mEngine.mMaxRPM = 1e5F;
  settings->mEngine.mInertia = 0.005F * vehicle.mass * radius * radius;
  settings->mEngine.mAngularDamping = 0;
  settings->mTransmission.mMode = JPH::ETransmissionMode::Manual;
  settings->mTransmission.mGearRatios = {1};
  settings->mTransmission.mReverseGearRatios = {-1};
  settings->mTransmission.mClutchStrength = 10 * vehicle.mass * radius * radius;
  const auto driven = std::ranges::count(vehicle.wheels, true, &Wheel::driven);
  for (int index = 0; index < 2; ++index) {
    if (vehicle.wheels[index].driven) {
      JPH::VehicleDifferentialSettings differential;
      differential.mRightWheel = index;
      differential.mDifferentialRatio = 1;
      differential.mEngineTorqueRatio = 1.0F / driven;
      settings->mDifferentials.push_back(differential);
    }
  }
  return settings.GetPtr();
}

/// Jolt's motorcycle controller gives the springs, tyres, engine and brakes. The lean is ours:
/// its lean spring needs tuning for each weight, and leans a heavy bike out of its turns.
class Motorbike final : public Ride {
 public:
  Motorbike(Space& space, BodyId id, const Vehicle& vehicle)
      : space_(space), id_(id), body_(*space.jolt().bodies[id]), vehicle_(vehicle) {
    JPH::VehicleConstraintSettings settings;
    settings.mConstraintPriority = id;
    settings.mController = controller_settings(vehicle);
    for (const Wheel& wheel : vehicle.wheels) {
      settings.mWheels.push_back(wheel_settings(vehicle, wheel));
    }
    constraint_ = new JPH::VehicleConstraint(body_, settings);
    constraint_->SetVehicleCollisionTester(
        new JPH::VehicleCollisionTesterCastCylinder(moving_layer, 1));
    // A scanned floor has no material, so the tyre's grip stands alone.
    constraint_->SetCombineFriction(
        [](JPH::uint, float&, float&, const JPH::Body&, const JPH::SubShapeID&) {});
    controller().EnableLeanController(false);
    controller().EnableLeanSteeringLimit(false);
    space.jolt().system.AddConstraint(constraint_);
    space.jolt().system.AddStepListener(constraint_);
  }

  ~Motorbike() override {
    space_.jolt().system.RemoveStepListener(constraint_);
    space_.jolt().system.RemoveConstraint(constraint_);
  }

  Motorbike(const Motorbike&) = delete;
  Motorbike& operator=(const Motorbike&) = delete;

  void control(const RideInput& input) override {
    if (!steer(space_, id_, input, steering_)) {
      return;
    }
    const float speed = body_.GetLinearVelocity().Dot(body_.GetRotation().RotateAxisZ());
    // At speed, full lock is as far as the tyres can hold.
    const float limit = glm::radians(vehicle_.steering_limit);
    const float holdable =
        JPH::ATan(hardest_turn * vehicle_.wheelbase / std::max(speed * speed, 0.01F));
    const float angle = steering_ * std::min(limit, holdable);
    const float lean = lean_for(vehicle_, speed * speed * JPH::Tan(angle) / vehicle_.wheelbase);

    const Pedals pedals = pedals_for(input, speed);
    const int gear = int{pedals.pull > 0} - int{pedals.pull < 0};
    controller().GetTransmission().Set(gear, 1);
    controller().GetEngine().SetCurrentRPM(controller().GetWheelSpeedAtClutch());
    // A leaning wheel turns more on the ground than about its own axis.
    controller().SetDriverInput(std::abs(pedals.pull), angle * JPH::Cos(lean) / limit, pedals.brake,
                                0);
    constraint_->SetMaxPitchRollAngle(input.balanced ? glm::radians(75.0F) : pi);
    if (input.balanced) {
      hold_lean(body_, lean);
    } else {
      let_fall(body_);
    }
  }

  WheelPose wheel(size_t index) const override {
    const JPH::Wheel& wheel = *constraint_->GetWheel(index);
    const float rest = strut + rise_limit(vehicle_.wheels[index]);
    return {glm::degrees(wheel.GetRotationAngle()), rest - wheel.GetSuspensionLength(),
            glm::degrees(wheel.GetSteerAngle())};
  }

  Bytes save() const override {
    return record([&](JPH::StateRecorder& to) {
      constraint_->SaveState(to);
      to.Write(steering_);
    });
  }

  void restore(ByteView saved) override {
    replay(saved, [&](JPH::StateRecorder& from) {
      constraint_->RestoreState(from);
      from.Read(steering_);
    });
  }

 private:
  JPH::MotorcycleController& controller() {
    return *static_cast<JPH::MotorcycleController*>(constraint_->GetController());
  }

  Space& space_;
  BodyId id_;
  JPH::Body& body_;
  const Vehicle& vehicle_;
  JPH::Ref<JPH::VehicleConstraint> constraint_;
  float steering_ = 0;
};

}  // namespace

std::unique_ptr<Ride> make_motorbike(Space& space, BodyId body, const Vehicle& vehicle) {
  return std::make_unique<Motorbike>(space, body, vehicle);
}

}  // namespace diorama::physics
