#include "world/things/vehicles.h"

#include "scene/rules.h"
#include "world/things/joints.h"

namespace diorama::world {
namespace {

/// Springs and handlebars never stand quite still, so they are told of ten times a second, and
/// only when they have gone this share of their range.
constexpr uint64_t steps_between_telling = 6;
constexpr float told_share_of_ride = 0.02F;

}  // namespace

Vehicles::Vehicles(Bodies& bodies) : bodies_(bodies), things_(bodies.things) {
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    if (things_.record(thing).vehicle) {
      vehicles_.push_back(thing);
    }
  }
}

template <class Value>
Result<> Vehicles::set(Index thing, Value ThingState::* member, Value value) {
  if (!things_.record(thing).vehicle) {
    return fail("\"{}\" does not drive", things_.record(thing).id);
  }
  things_[thing].*member = things_.is_in(thing) ? value : things_[thing].*member;
  return {};
}

Result<> Vehicles::drive(Index thing, Drive wish) {
  return set(thing, &ThingState::drive, scene::within_range(wish));
}

Result<> Vehicles::balance(Index thing, bool upright) {
  return set(thing, &ThingState::balanced, upright);
}

void Vehicles::control() {
  for (const Index thing : vehicles_) {
    ThingState& state = things_[thing];
    const std::optional<Vehicle>& vehicle = things_.record(thing).vehicle;
    if (bodies_.ride(thing) == nullptr || !vehicle) {
      continue;
    }
    bodies_.ride(thing)->control({state.drive, ride_speed, state.balanced});
    for (const Control& control : vehicle->controls) {
      state.joints[control.joint] =
          control_value(control, things_.record(thing).joints[control.joint], state.drive);
    }
    if (things_.steps % steps_between_telling == 0) {
      tell_joints(things_, thing, told_share_of_ride);
    }
  }
}

void Vehicles::show(Index thing) {
  const Thing& made = things_.record(thing);
  std::vector<float>& values = things_[thing].joints;
  for (size_t index = 0; made.vehicle && index < made.vehicle->wheels.size(); ++index) {
    const Wheel& wheel = made.vehicle->wheels[index];
    const physics::WheelPose pose = bodies_.ride(thing)->wheel(index);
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
