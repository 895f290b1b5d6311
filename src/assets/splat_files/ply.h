#pragma once

#include "assets/models/model.h"
#include "assets/splats/splat_set.h"
#include "core/bytes.h"

namespace diorama::assets {

/// ASCII, binary of either byte order, or PlayCanvas's compressed kind. Points that have no sizes
/// get them from their neighbours.
Result<SplatSet> decode_ply(ByteView file, Workers& workers);
/// Whether its header gives the points no sizes.
bool is_ply_of_points(ByteView file);
/// The same, with faces between them.
bool is_ply_mesh(ByteView file);
/// With the colours of its vertices, which are not lit again.
Result<Model> decode_ply_mesh(ByteView file);
Bytes encode_ply(const SplatSet& set);

}  // namespace diorama::assets
