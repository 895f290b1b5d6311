#pragma once

#include "assets/splats/splat_set.h"
#include "core/bytes.h"

namespace diorama::assets {

/// The format of the GaussianSplats3D viewer, at any of its three levels of compression.
Result<SplatSet> decode_ksplat(ByteView file);

}  // namespace diorama::assets
