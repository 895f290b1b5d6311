#pragma once

// What the files of this module share. No other module includes this.

#include <Jolt/Jolt.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "physics/shape.h"

namespace diorama::physics {

/// Registers Jolt's types, once for the process. Call it before making any object of Jolt's.
/// It gives Jolt an allocator that throws `std::bad_alloc` where no loan covers a refusal. That
/// passes through its code, which has no handlers and so leaks the shape that it was building.
void start_jolt();

struct Shape::Data {
  JPH::RefConst<JPH::Shape> shape;
};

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
