#pragma once

#include "render/cpu/mesh_tiles.h"
#include "render/cpu/surfaces.h"

namespace diorama::render::cpu {

// The light on meshes. lighting.wgsl has the same maths.

/// RGBA8 display values, times coverage. `corner` is the tile's.
Ints colour_at(const Points& points, const Draw& draw, const MeshLight& light, vec2 corner);

}  // namespace diorama::render::cpu
