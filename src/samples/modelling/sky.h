#pragma once

#include <diorama/picture.h>

#include "core/math.h"
#include "core/workers.h"

namespace diorama::samples {

/// A summer sky over wooded hills, all the way round. The middle column looks along -z.
/// `sun_direction` is where its light travels.
Picture countryside_panorama(vec3 sun_direction, Workers& workers);

}  // namespace diorama::samples
