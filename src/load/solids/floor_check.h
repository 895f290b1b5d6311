#pragma once

#include "load/solids/ground.h"

namespace diorama::load {

struct Footing {
  std::optional<Stand> spawn;
  std::optional<WalkLimit> walk_limit;

  /// Of the spawn.
  [[nodiscard]] vec3 feet() const { return to_glm(spawn.value_or(Stand()).position); }
};

/// Where the player starts and how far they may go, given the floor that there really is.
/// Only a world with a walk radius over a mesh or a height map is corrected; each correction is
/// a warning. Of ground that comes by piece, only what is round the spawn is looked at.
Footing check_floor(const Description& description, std::span<const GroundPiece> pieces,
                    Problems& problems);

}  // namespace diorama::load
