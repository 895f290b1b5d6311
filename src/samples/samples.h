#pragma once

#include <string>

#include "assets/models/model.h"
#include "core/error.h"
#include "core/workers.h"

namespace diorama::samples {

// Each writes a format 1 world package, the same whatever the number of threads. `world.json` is
// written last, so a folder that has one is whole.

/// A timber attic, with a chest that opens, a vase that breaks and other things to push about.
/// It is also a game, with a `ferret.json`.
Result<> write_attic(const std::string& folder, Workers& workers);
/// A meadow with a dirt track and a motorbike.
Result<> write_meadow(const std::string& folder, Workers& workers);

/// A skinned motorcyclist 1.75 m tall, in a T pose, facing +z, with an animation named "Idle".
assets::Model rider_figure();

/// A `.world` of hills, with a day and a night, and a cave that has a trigger. Returns its path.
Result<std::string> write_valley(const std::string& folder);

}  // namespace diorama::samples
