#pragma once

#include "io/json/json.h"
#include "io/json/json_text.h"
#include "world/world.h"

namespace diorama::world {

// The members of a saved state that only some worlds have.

/// Adds the clock, triggers, terrains' changes, sensors, characters and what was spawned.
void write_extras(const World& world, io::JsonText& state);

/// Replaces what was spawned. After an error, that is only partly done.
Result<> respawn(World& world, const io::Json& state, Problems& problems);

struct Extras {
  ZonesState zones;
  SensorState sensors;

  std::vector<LiveTerrain::Changes> terrains;
};
Extras read_extras(const World& world, const io::Json& state);
void restore_extras(World& world, Extras extras);

}  // namespace diorama::world
