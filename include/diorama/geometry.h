#pragma once

#include <array>

// One frame holds everywhere: metres, y up, right-handed. Angles are degrees. A heading (`facing`,
// `yaw`) is a turn about y of a figure whose front is +z: 0 looks along +z and 90 along +x.

namespace diorama {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend bool operator==(const Quat&, const Quat&) = default;
};

/// A box along the axes.
struct Box {
  Vec3 min;
  Vec3 max;
};

/// A spot on the floor and the heading of whoever stands there.
struct Stand {
  Vec3 position;
  float facing = 0;
};

struct Camera {
  Vec3 eye;
  Vec3 look{0, 0, -1};  ///< A point in the middle of the picture.
  float fov = 70;       ///< Vertical, degrees.
  Vec3 up{0, 1, 0};     ///< A direction that points up the picture. Only its roll counts.
};

/// Column after column.
using Matrix = std::array<float, 16>;

/// A place in one of a description's lists, or `no_index`.
using Index = int;
inline constexpr Index no_index = -1;

}  // namespace diorama
