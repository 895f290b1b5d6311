#pragma once

#include <diorama/description.h>

#include "make/scan/scan.h"

namespace diorama::make::scan {

/// A scanned thing, with the middle of its base at the origin.
struct StoodThing {
  Placement placement;  ///< What brought it there.
  vec3 size;
  TriangleMesh hull;  ///< With a flat base, so that it stays standing.
};

/// Turns, scales and moves the splats, which have no floaters. `height` wins over `scale`.
StoodThing stand_thing(assets::SplatSet& set, vec3 up, float scale, std::optional<float> height,
                       Workers& workers);

}  // namespace diorama::make::scan
