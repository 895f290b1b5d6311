#pragma once

#include <diorama/geometry.h>

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace diorama {

using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float gravity = 9.81F;
inline constexpr vec3 x_axis{1, 0, 0};
inline constexpr vec3 y_axis{0, 1, 0};
inline constexpr vec3 z_axis{0, 0, 1};
inline constexpr quat no_turn{1, 0, 0, 0};

/// The first spherical harmonic, which is the same in every direction.
inline constexpr float constant_term = 0.28209479F;

/// No coordinate that a file or a command gives a world is larger than this, metres.
inline constexpr float world_reach = 1e6F;

/// A rigid placement.
struct Pose {
  vec3 position{0};
  quat rotation = no_turn;

  vec3 operator*(vec3 point) const { return position + rotation * point; }
  Pose operator*(const Pose& inner) const {
    return {*this * inner.position, rotation * inner.rotation};
  }
  [[nodiscard]] Pose inverse() const;
  [[nodiscard]] mat4 matrix(vec3 scale = vec3(1)) const;
};

/// The first of them, where two are equal.
inline int longest_axis(vec3 sides) {
  return sides.x >= sides.y && sides.x >= sides.z ? 0 : 1 + int{sides.z > sides.y};
}

/// A box along the axes, empty until something is added.
struct Bounds {
  vec3 min{infinity};
  vec3 max{-infinity};

  void add(vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] vec3 size() const { return empty() ? vec3(0) : max - min; }
  [[nodiscard]] vec3 centre() const { return empty() ? vec3(0) : (min + max) * 0.5F; }
  [[nodiscard]] vec3 base() const { return centre() - y_axis * (size().y * 0.5F); }
  /// `index` runs from 0 to 7, one bit for each axis.
  [[nodiscard]] vec3 corner(int index) const {
    return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
  }
  [[nodiscard]] float distance_to(vec3 point) const;
  /// How far along a ray it enters the box: 0 from inside, and infinity if it misses.
  [[nodiscard]] float entry_of(vec3 from, vec3 direction) const;
  [[nodiscard]] Bounds transformed(const mat4& matrix) const;

  /// A box of this size with the middle of its base at the origin.
  static Bounds standing(vec3 size);
  static Bounds of(std::span<const vec3> points);
};

struct TriangleMesh {
  std::vector<vec3> positions;
  std::vector<uint32_t> indices;
};

inline vec3 transform_point(const mat4& matrix, vec3 point) {
  return {matrix * vec4(point, 1)};
}

/// Positions are kept within `world_reach`.
TriangleMesh transformed(TriangleMesh mesh, const mat4& matrix);

/// False for a vector that is not finite or lies beyond `world_reach`.
bool within_reach(vec3 vector);
vec3 unit_or(vec3 vector, vec3 fallback);

quat yaw_turn(float degrees);
/// The heading of a direction, from 0 up to 360 degrees.
float heading_of(vec3 direction);
/// The heading that a turn gives a thing whose front is +z.
float yaw_of(quat turn);
Pose interpolate(const Pose& from, const Pose& to, float share);

float srgb_to_linear(float value);
float linear_to_srgb(float value);
vec3 srgb_to_linear(vec3 colour);
vec3 linear_to_srgb(vec3 colour);
/// The linear colour that 0xRRGGBB shows.
vec3 linear_colour(uint32_t display);

inline vec3 to_glm(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}
inline quat to_glm(Quat turn) {
  return {turn.w, turn.x, turn.y, turn.z};
}
inline Bounds to_glm(const Box& box) {
  return {to_glm(box.min), to_glm(box.max)};
}
inline Vec3 to_public(vec3 vector) {
  return {vector.x, vector.y, vector.z};
}
inline Quat to_public(quat turn) {
  return {turn.x, turn.y, turn.z, turn.w};
}
Box to_public(const Bounds& bounds);

/// The variances along the axes of a symmetric matrix, the largest first, and those axes.
std::pair<vec3, mat3> principal_axes(const mat3& spread);

}  // namespace diorama
