#include "core/math.h"

#include <cmath>

namespace diorama {

Pose Pose::inverse() const {
  const quat back = glm::conjugate(rotation);
  return {back * -position, back};
}

mat4 Pose::matrix(vec3 scale) const {
  const mat3 turn = glm::mat3_cast(rotation);
  return {vec4(turn[0] * scale.x, 0), vec4(turn[1] * scale.y, 0), vec4(turn[2] * scale.z, 0),
          vec4(position, 1)};
}

float Bounds::distance_to(vec3 point) const {
  return glm::distance(point, glm::clamp(point, min, max));
}

float Bounds::entry_of(vec3 from, vec3 direction) const {
  float enters = 0;
  float leaves = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const float speed = std::copysign(std::max(std::abs(direction[axis]), 1e-12F), direction[axis]);
    const float a = (min[axis] - from[axis]) / speed;
    const float b = (max[axis] - from[axis]) / speed;
    enters = std::max(enters, std::min(a, b));
    leaves = std::min(leaves, std::max(a, b));
  }
  return enters <= leaves ? enters : infinity;
}

Bounds Bounds::transformed(const mat4& matrix) const {
  if (empty()) {
    return {};
  }
  const mat3 stretch(glm::abs(vec3(matrix[0])), glm::abs(vec3(matrix[1])),
                     glm::abs(vec3(matrix[2])));
  const vec3 middle = transform_point(matrix, centre());
  const vec3 half = stretch * size() * 0.5F;
  return {middle - half, middle + half};
}

Bounds Bounds::standing(vec3 size) {
  return {size * vec3(-0.5F, 0, -0.5F), size * vec3(0.5F, 1, 0.5F)};
}

Bounds Bounds::of(std::span<const vec3> points) {
  Bounds box;
  for (const vec3 point : points) {
    box.add(point);
  }
  return box;
}

TriangleMesh transformed(TriangleMesh mesh, const mat4& matrix) {
  for (vec3& position : mesh.positions) {
    position = glm::clamp(transform_point(matrix, position), -world_reach, world_reach);
  }
  return mesh;
}

bool within_reach(vec3 vector) {
  return glm::all(glm::lessThanEqual(glm::abs(vector), vec3(world_reach)));
}

vec3 unit_or(vec3 vector, vec3 fallback) {
  const float length = glm::length(vector);
  return length > 1e-15F && std::isfinite(length) ? vector / length : fallback;
}

quat yaw_turn(float degrees) {
  return glm::angleAxis(glm::radians(degrees), y_axis);
}

float heading_of(vec3 direction) {
  return std::fmod(glm::degrees(std::atan2(direction.x, direction.z)) + 360, 360.0F);
}

float yaw_of(quat turn) {
  const vec3 front = turn * z_axis;
  // A thing that lies on its face or back has no front to go by, but its left is still level.
  return heading_of(std::abs(front.y) < 0.999F ? front : glm::cross(turn * x_axis, y_axis));
}

Pose interpolate(const Pose& from, const Pose& to, float share) {
  return {glm::mix(from.position, to.position, share),
          glm::slerp(from.rotation, to.rotation, share)};
}

float srgb_to_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

vec3 srgb_to_linear(vec3 colour) {
  return {srgb_to_linear(colour.r), srgb_to_linear(colour.g), srgb_to_linear(colour.b)};
}

vec3 linear_to_srgb(vec3 colour) {
  return {linear_to_srgb(colour.r), linear_to_srgb(colour.g), linear_to_srgb(colour.b)};
}

vec3 linear_colour(uint32_t display) {
  return srgb_to_linear(vec3(glm::uvec3(display) >> glm::uvec3(16, 8, 0) & 255U) / 255.0F);
}

Box to_public(const Bounds& bounds) {
  return bounds.empty() ? Box{} : Box{to_public(bounds.min), to_public(bounds.max)};
}

}  // namespace diorama
