#pragma once

#include "assets/models/model.h"
#include "core/error.h"

namespace diorama::world {

/// Shoulder, elbow and wrist; or hip, knee and ankle. Nodes of the model.
struct Limb {
  uint32_t upper = 0;
  uint32_t lower = 0;
  uint32_t end = 0;
  /// Feet that hang from the root of the rig instead of from the leg.
  std::vector<uint32_t> followers;
};

/// Where a skeleton's limbs are. Left comes first.
struct Humanoid {
  std::array<Limb, 2> arms;
  std::array<Limb, 2> legs;
  uint32_t spine = 0;  ///< Turning it bends the body at the waist.
  std::optional<uint32_t> neck;
  quat to_front = no_turn;  ///< Turns the model to face +z.
  float height = 0;
};

/// Finds the limbs from the skeleton's shape at rest, so its bones may have any names, or none.
Result<Humanoid> find_humanoid(const assets::Model& model);

/// Whether `node` is `ancestor` or hangs from it.
bool is_under(const assets::Model& model, uint32_t node, uint32_t ancestor);

}  // namespace diorama::world
