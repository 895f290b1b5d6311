#pragma once

#include "world/environment/ground_keeper.h"

namespace diorama::world {

/// A spot on the floor beside a thing, facing it: on the side of `from` if that side is free, and
/// with no `from` at its front.
Result<Stand> stand_beside(const Things& things, GroundKeeper& ground, Index thing,
                           std::optional<vec3> from);

}  // namespace diorama::world
