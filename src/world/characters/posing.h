#pragma once

#include "world/characters/humanoid.h"

namespace diorama::world {

/// A model's nodes, all in one frame, being bent into place.
struct Posing {
  [[nodiscard]] vec3 at(uint32_t node) const { return {nodes[node][3]}; }
  [[nodiscard]] float length_of(const Limb& limb) const;

  /// Moves a node and what hangs from it, apart from the branch at `but`.
  void move(uint32_t root, const mat4& by, std::optional<uint32_t> but = std::nullopt);
  /// Turns a node about itself, with what hangs from it.
  void turn(uint32_t root, quat by);
  /// Two-bone IK. The middle joint bends towards `pole`; the end takes `end_turn`, if given.
  void reach(const Limb& limb, vec3 target, vec3 pole, std::optional<quat> end_turn);

  const assets::Model& model;
  std::vector<mat4> nodes;
};

}  // namespace diorama::world
