#include "world/characters/posing.h"

#include <algorithm>

namespace diorama::world {
namespace {

/// The shortest turn from one direction to another.
quat turn_between(vec3 from, vec3 to) {
  return {unit_or(from, y_axis), unit_or(to, y_axis)};
}

mat4 turn_about(vec3 pivot, quat turn) {
  return Pose{pivot - turn * pivot, turn}.matrix();
}

/// Takes the bone from `a` to `b` onto the one from `to_a` to `to_b`, stretching it lengthwise.
mat4 lay_bone(vec3 a, vec3 b, vec3 to_a, vec3 to_b) {
  const vec3 along = unit_or(b - a, y_axis);
  const float stretch = glm::distance(to_a, to_b) / std::max(glm::distance(a, b), 1e-6F);
  const mat3 longer = mat3(1) + glm::outerProduct(along, along) * (stretch - 1);
  return Pose{to_a, turn_between(b - a, to_b - to_a)}.matrix() * mat4(longer) * Pose{-a}.matrix();
}

}  // namespace

float Posing::length_of(const Limb& limb) const {
  return glm::distance(at(limb.upper), at(limb.lower)) +
         glm::distance(at(limb.lower), at(limb.end));
}

void Posing::move(uint32_t root, const mat4& by, std::optional<uint32_t> but) {
  for (uint32_t node = root; node < nodes.size(); ++node) {
    if (is_under(model, node, root) && !(but && is_under(model, node, *but))) {
      nodes[node] = by * nodes[node];
    }
  }
}

void Posing::turn(uint32_t root, quat by) {
  move(root, turn_about(at(root), by));
}

void Posing::reach(const Limb& limb, vec3 target, vec3 pole, std::optional<quat> end_turn) {
  const vec3 root = at(limb.upper);
  const vec3 middle = at(limb.lower);
  const vec3 end = at(limb.end);
  const float distance = std::max(glm::distance(root, target), 1e-4F);
  const float stretch = std::max(1.0F, distance / (0.98F * length_of(limb)));
  const float upper = glm::distance(root, middle) * stretch;
  const float lower = glm::distance(middle, end) * stretch;
  const vec3 along = (target - root) / distance;
  const float ahead = std::clamp(
      (upper * upper - lower * lower + distance * distance) / (2 * distance), -upper, upper);
  const vec3 aside = unit_or(pole - along * glm::dot(pole, along), x_axis);
  const vec3 bent = root + along * ahead + aside * std::sqrt(upper * upper - ahead * ahead);

  // The lower bone turns with the upper first, so that the skin does not twist at the joint.
  const quat carried = turn_between(middle - root, bent - root);
  const vec3 hanging = middle + carried * (end - middle);
  const quat turned = end_turn.value_or(turn_between(hanging - middle, target - bent) * carried);
  const mat4 end_move = Pose{target - turned * end, turned}.matrix();
  move(limb.upper, lay_bone(root, middle, root, bent), limb.lower);
  move(limb.lower, lay_bone(middle, hanging, bent, target) * turn_about(middle, carried), limb.end);
  move(limb.end, end_move);
  for (const uint32_t follower : limb.followers) {
    move(follower, end_move);
  }
}

}  // namespace diorama::world
