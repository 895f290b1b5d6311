#pragma once

#include "world/environment/ground_keeper.h"

namespace diorama::world {

/// Where to stand to use a thing. Once it has left its record's stand, that is a spot on the floor
/// beside it: on the side of `from` if that side is free, and with no `from` at its front.
Result<Stand> stand_for(const Things& things, GroundKeeper& ground, Index thing,
                        std::optional<vec3> from);
/// The same, whatever stand its record gives.
Result<Stand> stand_beside(const Things& things, GroundKeeper& ground, Index thing,
                           std::optional<vec3> from);

}  // namespace diorama::world
