#pragma once

#include <diorama/world.h>

#include "core/math.h"

// What the player is looking or pointing at.
namespace diorama::engine {

vec3 ahead_of(const Camera& camera);
/// The way that a character's eyes look.
vec3 view_of(const PlayerStatus& player);

/// The thing under the crosshair that is within reach.
std::optional<ThingId> thing_in_view(const World& world);

/// What is at a point of the player's picture, however far. The point is in shares of the picture's
/// width and height from its top left, and `aspect` is its width over its height.
std::optional<RayHit> hit_at(const World& world, vec2 point, float aspect);

/// Where the top of a thing is in a picture, in those shares. Nothing if it is not in the picture.
std::optional<vec2> place_in_picture(const World& world, ThingId thing, const RenderOptions& view);

/// What using a thing does, such as "open or shut". Empty if it does nothing by itself.
std::string_view use_of(const Description& world, Index index);

}  // namespace diorama::engine
