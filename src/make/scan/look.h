#pragma once

#include <diorama/description.h>
#include <diorama/picture.h>

#include "assets/splat_set.h"

namespace diorama::make::scan {

/// All round from an eye, with -z in its middle column. `placement` brings the cloud to the world.
Result<Picture> panorama_of(std::shared_ptr<const assets::SplatCloud> cloud,
                            const Placement& placement, vec3 eye, Workers& workers);

/// A sun where the upper half is brightest, and a probe. What the scan has not seen is left out.
Light light_of(Picture panorama);

/// The heading at which there is most to see.
float liveliest_heading(const Picture& panorama);

}  // namespace diorama::make::scan
