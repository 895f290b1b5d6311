#pragma once

#include "assets/models/model.h"

namespace diorama::assets {

/// As few triangles as stay within `error` of these, in the mesh's units.
TriangleMesh simplified(const TriangleMesh& mesh, float error);

/// Indices for about `share` of a primitive's triangles, or for more where they would stray farther
/// than `error`, in its own units. Also returns how far they do stray.
std::pair<std::vector<uint32_t>, float> simplified(const Primitive& primitive,
                                                   std::span<const uint32_t> indices, float share,
                                                   float error);

/// A copy with about this many triangles at most, and textures of this side at most.
Model lighter(Model model, size_t triangles, uint32_t texture_side);

}  // namespace diorama::assets
