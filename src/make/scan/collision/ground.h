#pragma once

#include "make/scan/collision/plan.h"
#include "make/scan/collision/volume.h"

namespace diorama::make::scan {

inline constexpr float headroom = 1.85F;

/// Floor that lies over no other part of itself, with the slopes and stairs that it runs into.
struct Storey {
  Plan<float> heights;  ///< Everywhere: where no floor was seen, it carries on from round about.
  Mask seen;
  Mask inside;  ///< Within the fence.
  Mask free;    ///< Inside, and with headroom.
};

/// Where a scan can be stood on. The first storey holds the floor at y = 0.
using Ground = std::vector<Storey>;

/// The floor that the scan shows, followed from y = 0 up and down slopes and stairs. Only `heights`
/// and `seen` are set.
Ground follow_floor(const Volume& volume);
/// The same made whole: smooth, with its holes closed, and carried on under furniture and walls.
/// `wary` leaves out the large holes.
Ground find_ground(const Volume& volume, bool wary);
/// Clears haze, and the cubes that make a way between two roomy parts a little too narrow for the
/// walker.
void widen_doorways(Volume& volume, Ground& ground);
/// Clears the cubes in which the walker would be, standing at a spot on the ground.
void clear_standing_room(Volume& volume, Ground& ground, vec3 feet);
/// One storey just under the lowest surface of each column, wherever there is any.
Ground underside_of(const Volume& volume);

/// A closed skin round the air that can be reached from the spawn, open only to the sky. What
/// stands higher than `eaves` carries on up as a fence, so that nobody climbs onto a room's walls.
TriangleMesh collision_of(const Volume& volume, const Ground& ground, vec3 spawn, float eaves);
/// A tray that holds all of a scan: a floor under it, and a fence round it.
TriangleMesh tray_for(const Volume& volume);

}  // namespace diorama::make::scan
