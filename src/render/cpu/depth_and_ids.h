#pragma once

#include <diorama/picture.h>

#include "render/cpu/project.h"

namespace diorama::render::cpu {

/// Writes the depth and thing of the splat with which a pixel comes to be half covered, where that
/// is nearer than what the images hold. The list is as for `blend_tile`.
void tile_depth_and_ids(const VisibleSplats& visible, const View& view, const Projected* splats,
                        glm::uvec2 corner, std::span<uint64_t> list, Images& images);

}  // namespace diorama::render::cpu
