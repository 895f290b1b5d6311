#pragma once

#include <diorama/description.h>
#include <diorama/picture.h>

#include "assets/splats/splat_set.h"

namespace diorama::make::scan {

/// All round from an eye, with -z in its middle column. `placement` brings the cloud to the world.
Result<Picture> panorama_of(std::shared_ptr<const assets::SplatCloud> cloud,
                            const Placement& placement, vec3 eye, Workers& workers);

/// A sun where the upper half is brightest, and a probe. What the scan has not seen is left out.
Light light_of(Picture panorama);

/// The heading at which there is most to see. `depths` are how far one sees at headings from 0.
float fullest_heading(const Picture& panorama, std::span<const float> depths);

/// What shows where nothing was scanned: a sky over far ground, or else an even tone. Its colours
/// suit the view, and it holds none of its shapes, since the scan itself is drawn before it.
Picture backdrop_for(const Picture& view, bool has_sky);

/// For a place that has no light in its colours.
Light daylight();

}  // namespace diorama::make::scan
