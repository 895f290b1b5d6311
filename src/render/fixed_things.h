#pragma once

#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

/// Gives the pixels of the place to the fixed things whose boxes hold them. It needs the depth.
void find_fixed_things(const scene::Frame& frame, const View& view, Images& images);

}  // namespace diorama::render
