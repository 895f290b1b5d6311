#pragma once

#include "world/characters/posing.h"

// Poses for a humanoid that has no clip for them. Each bends a body that stands on the origin,
// facing +z.
namespace diorama::view {

void pose_standing(world::Posing& posing, const world::Humanoid& body);
/// `walked` is in the units of the body. Its feet stay where they are put down.
void pose_striding(world::Posing& posing, const world::Humanoid& body, float walked, bool runs);
void pose_in_air(world::Posing& posing, const world::Humanoid& body);
/// Takes each hand `share` of the way to its target, or as near as the arm reaches. Left comes
/// first.
void pose_holding(world::Posing& posing, const world::Humanoid& body,
                  const std::array<vec3, 2>& targets, float share);

}  // namespace diorama::view
