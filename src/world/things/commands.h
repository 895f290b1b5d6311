#pragma once

#include "world/things/bodies.h"

namespace diorama::world {

// What game code has things do. Callers have checked that numbers are finite.

Result<> push(Bodies& bodies, Index thing, vec3 impulse, std::optional<vec3> at = std::nullopt);
Result<> set_velocity(Bodies& bodies, Index thing, vec3 velocity, vec3 spin);
/// The options have been checked, but for whether the thing can take their scale.
Result<> move_to(Bodies& bodies, Index thing, vec3 base, const MoveOptions& options);
Result<> check_scale(const Things& things, Index thing, vec3 scale);
/// Moves a thing by the collision rules.
Result<> slide(Bodies& bodies, Index thing, vec3 way);

/// Breaks off the parts with these ids, or all, and returns the pieces. `given` may be a piece,
/// which then comes off.
Result<std::vector<Index>> break_apart(Bodies& bodies, Index given, vec3 kick,
                                       std::span<const std::string> names);
/// Puts the pieces back, and leaves the whole without a body.
void mend(Bodies& bodies, Index thing);

/// What `reset` puts back: the whole that a piece or a bone belongs to, and all that hangs from it.
std::vector<Index> reset_with(const Things& things, Index thing);
void reset(Bodies& bodies, Index thing);

}  // namespace diorama::world
