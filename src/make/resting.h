#pragma once

#include "world/world.h"

// Where a loose thing comes to stand in a world.
namespace diorama::make {

/// Kilograms for each cubic metre.
Result<float> density_of(const std::string& material);

struct Rest {
  Pose pose;
  std::string on;  ///< As `Thing::rests`.
};

/// Lowers a shape from `pose` until it touches something. Fails if it has no room there, or would
/// cover the spawn.
Result<Rest> rest_of(const physics::Shape& hull, Pose pose, world::World& world);

/// An arm's length from the box, on floor that can be walked to, and at its front if that is free.
Result<Stand> stand_at(const Bounds& box, vec3 front, world::World& world);

}  // namespace diorama::make
