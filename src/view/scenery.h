#pragma once

#include "scene/frame.h"
#include "world/world.h"

namespace diorama::view {

// The parts of a frame that come from things' components.

void add_look(const world::Zones::Look& look, const load::Streaming& streaming,
              scene::Frame& frame);
/// The lamps that matter most from the eye. The first sun casts the shadows, if the look has none.
void add_lamps(const world::World& world, vec3 eye, scene::Frame& frame);
/// As splats. Where each is follows from the time alone.
void add_particles(const world::World& world, vec3 eye, scene::Frame& frame);

}  // namespace diorama::view
