#pragma once

#include "world/world.h"

namespace diorama::world {

inline constexpr size_t state_version = 1;

/// Of all that is simulated. It is the same for the same world and commands.
uint64_t state_hash(const World& world);

/// JSON. Plain members hold the whole state, so it outlives any one physics library. A block of
/// that library's own contacts lets the same build carry on bit for bit.
std::string save_state(World& world);

/// Changes nothing if it fails.
Result<> restore_state(World& world, ByteView saved, const std::string& file);

/// A state that was saved before the world's record gained or lost things, made to fit it. Things
/// are matched by their ids, and a new one stays as it is now.
Bytes updated_state(World& world, ByteView saved);

/// The same state as bytes, which are quicker to write and to read.
Bytes snapshot(World& world);
Result<> restore_snapshot(World& world, ByteView bytes);

}  // namespace diorama::world
