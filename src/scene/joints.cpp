#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/rules.h"

namespace diorama {

Matrix joint_matrix(const Joint& joint, float value) {
  return scene::to_matrix(scene::joint_pose(joint, value).matrix());
}

std::vector<Index> joints_over(const Thing& thing, Index part) {
  std::vector<Index> joints;
  for (; part >= 0 && std::cmp_less(part, thing.parts.size()); part = thing.parts[part].parent) {
    if (thing.parts[part].joint != no_index) {
      joints.push_back(thing.parts[part].joint);
    }
  }
  return joints;
}

float axle_rise(const Joint& joint, Vec3 axle, float value) {
  return (scene::joint_pose(joint, value) * to_glm(axle)).y - axle.y;
}

float travel_for(const Joint& joint, Vec3 axle, float rise) {
  const float reach = joint.kind == Joint::Kind::slide ? 1 : 45;
  auto [low, high] = joint.limits.value_or(Range{joint.rest - reach, joint.rest + reach});
  const bool rises = axle_rise(joint, axle, high) > axle_rise(joint, axle, low);
  for (int halving = 0; halving < 20; ++halving) {
    const float middle = (low + high) / 2;
    ((axle_rise(joint, axle, middle) < rise) == rises ? low : high) = middle;
  }
  return (low + high) / 2;
}

float steer_shown(const Joint& joint, float steering_limit, float angle) {
  if (!joint.limits || steering_limit <= 0) {
    return angle;
  }
  const float room = angle < 0 ? joint.rest - joint.limits->min : joint.limits->max - joint.rest;
  return angle * std::min(1.0F, room / steering_limit);
}

float control_value(const Control& control, const Joint& joint, Drive drive) {
  return scene::within_limits(joint, joint.rest + control.steer * drive.right +
                                         control.throttle * drive.throttle +
                                         control.brake * drive.brake);
}

SpotFrame spot_frame(const RiderSpot& spot) {
  const vec3 given_up = unit_or(to_glm(spot.up), y_axis);
  vec3 forward = to_glm(spot.forward.value_or(Vec3{0, 0, 1}));
  if (spot.along && !spot.forward) {
    forward = glm::cross(to_glm(*spot.along) * (spot.along->x < 0 ? -1.0F : 1.0F), given_up);
  }
  forward = unit_or(forward, z_axis);
  const vec3 any_left = std::abs(forward.x) < 0.9F ? x_axis : z_axis;
  const vec3 up =
      glm::normalize(glm::cross(forward, unit_or(glm::cross(given_up, forward), any_left)));
  return {to_public(forward), to_public(up), to_public(glm::cross(up, forward))};
}

namespace scene {

float within_limits(const Joint& joint, float value) {
  if (joint.kind == Joint::Kind::breaking) {
    return joint.rest;
  }
  return joint.limits ? std::clamp(value, joint.limits->min, joint.limits->max) : value;
}

Pose joint_pose(const Joint& joint, float value) {
  const float moved = joint.kind == Joint::Kind::breaking ? 0 : value - joint.rest;
  if (joint.kind == Joint::Kind::slide) {
    return {to_glm(joint.axis) * moved};
  }
  const quat turn = glm::angleAxis(glm::radians(moved), to_glm(joint.axis));
  return {to_glm(joint.at) - turn * to_glm(joint.at), turn};
}

Pose part_pose(const Thing& thing, Index part, std::span<const float> values) {
  Pose pose;
  for (; part != no_index; part = thing.parts[part].parent) {
    if (const Index joint = thing.parts[part].joint; joint != no_index) {
      pose = joint_pose(thing.joints[joint], values[joint]) * pose;
    }
  }
  return pose;
}

Pose spot_pose(const RiderSpot& spot) {
  const SpotFrame frame = spot_frame(spot);
  return {to_glm(spot.position),
          glm::quat_cast(mat3(to_glm(frame.left), to_glm(frame.up), to_glm(frame.forward)))};
}

}  // namespace scene
}  // namespace diorama
