#pragma once

#include <array>

// The whole API uses one coordinate frame: right-handed, in metres, with y up. Angles are in
// degrees. A heading (`facing` or `yaw`) is a rotation about y: 0 looks along +z, and 90 along +x.

namespace diorama {

/// A point, a direction or a colour.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A rotation, as a unit quaternion.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend bool operator==(const Quat&, const Quat&) = default;
};

/// An axis-aligned box.
struct Box {
  Vec3 min;
  Vec3 max;
};

/// A spot on the floor and the heading of whoever stands there.
struct Stand {
  Vec3 position;
  float facing = 0;
};

/// A perspective camera.
struct Camera {
  Vec3 eye;             ///< The camera's position.
  Vec3 look{0, 0, -1};  ///< A point that appears in the middle of the picture.
  float fov = 70;       ///< The vertical field of view, in degrees.
  Vec3 up{0, 1, 0};     ///< A direction that points up the picture. It only sets the roll.
};

/// A 4x4 matrix in column-major order.
using Matrix = std::array<float, 16>;

/// An index into one of a description's lists, or `no_index` for none.
using Index = int;
inline constexpr Index no_index = -1;

}  // namespace diorama
