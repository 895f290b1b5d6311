#pragma once

#include "core/workers.h"
#include "samples/modelling/baker.h"
#include "samples/modelling/scenery.h"

namespace diorama::samples {

/// Covers the scenery with flat splats that carry the baker's light.
std::vector<assets::Splat> scatter(const Scenery& scenery, const Baker& baker, Workers& workers);

}  // namespace diorama::samples
