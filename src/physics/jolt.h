#pragma once

// What the files of this module share. No other module includes this.

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "physics/shape.h"

namespace diorama::physics {

/// Registers Jolt's types, once for the process. Call it before making any object of Jolt's.
void start_jolt();

struct Shape::Data {
  JPH::RefConst<JPH::Shape> shape;
};

Result<Shape> create(const JPH::ShapeSettings& settings);
/// Jolt rounds corners by this much, which must stay small beside the shape.
float rounding_for(const Bounds& box);

inline JPH::Vec3 to_jolt(vec3 vector) {
  return {vector.x, vector.y, vector.z};
}
inline JPH::Quat to_jolt(quat turn) {
  return JPH::Quat(turn.x, turn.y, turn.z, turn.w).Normalized();
}
inline vec3 from_jolt(JPH::Vec3Arg vector) {
  return {vector.GetX(), vector.GetY(), vector.GetZ()};
}
inline quat from_jolt(JPH::QuatArg turn) {
  return {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()};
}

}  // namespace diorama::physics
