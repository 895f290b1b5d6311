#pragma once

#include "core/workers.h"
#include "make/samples/baker.h"
#include "make/samples/scenery.h"

namespace diorama::make {

/// Covers the scenery with flat splats that carry the baker's light.
std::vector<assets::Splat> scatter(const Scenery& scenery, const Baker& baker, Workers& workers);

}  // namespace diorama::make
