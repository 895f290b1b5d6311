#pragma once

#include "world/world.h"

namespace diorama::view {

/// As the character's settings have it, or from behind what it rides. `share` is how far through
/// the last step.
Camera camera_of(const world::World& world, const world::Character& who, float share);

}  // namespace diorama::view
