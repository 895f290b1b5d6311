#include "scene/rules.h"
#include "world/things/things.h"

namespace diorama::world {
namespace {

/// Springs and handlebars never stand quite still, so they are told of ten times a second, and
/// only when they have gone this share of their range.
constexpr uint64_t steps_between_telling = 6;
constexpr float told_share_of_ride = 0.02F;

}  // namespace

void Things::control_rides() {
  for (const Index thing : vehicles_) {
    ThingState& state = states_[thing];
    const std::optional<Vehicle>& vehicle = record(thing).vehicle;
    if (!live_[thing].ride || !vehicle) {
      continue;
    }
    live_[thing].ride->control({state.drive, ride_speed, state.balanced});
    for (const Control& control : vehicle->controls) {
      state.joints[control.joint] =
          control_value(control, record(thing).joints[control.joint], state.drive);
    }
    if (steps % steps_between_telling == 0) {
      tell_joints(thing, told_share_of_ride);
    }
  }
}

void Things::show_ride(Index thing) {
  const Thing& made = record(thing);
  std::vector<float>& values = states_[thing].joints;
  for (size_t index = 0; made.vehicle && index < made.vehicle->wheels.size(); ++index) {
    const Wheel& wheel = made.vehicle->wheels[index];
    const physics::WheelPose pose = live_[thing].ride->wheel(index);
    const auto turn = [&](Index number, vec3 about, float angle) {
      if (number != no_index) {
        // A maker may have given the axis either way round.
        const Joint& joint = made.joints[number];
        angle = glm::dot(to_glm(joint.axis), about) < 0 ? -angle : angle;
        const float shown =
            about == y_axis ? steer_shown(joint, made.vehicle->steering_limit, angle) : angle;
        values[number] = scene::within_limits(joint, joint.rest + shown);
      }
    };
    turn(wheel.spin, x_axis, pose.spin);
    turn(wheel.steer, y_axis, pose.steer);
    for (const Index also : wheel.steer_also) {
      turn(also, y_axis, pose.steer);
    }
    if (wheel.travel != no_index) {
      values[wheel.travel] = travel_for(made.joints[wheel.travel], wheel.axle, pose.rise);
    }
  }
}

}  // namespace diorama::world
