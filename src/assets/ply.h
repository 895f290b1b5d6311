#pragma once

#include "assets/splat_set.h"
#include "core/bytes.h"

namespace diorama::assets {

/// ASCII, binary of either byte order, or PlayCanvas's compressed kind.
Result<SplatSet> decode_ply(ByteView file);
Bytes encode_ply(const SplatSet& set);

}  // namespace diorama::assets
