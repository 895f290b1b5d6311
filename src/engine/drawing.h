#pragma once

#include "engine/live_world.h"

namespace diorama::engine {

/// Draws the views together, and waits for them. `images` has one for each, or none.
Result<FrameStats> draw_views(Core& core, std::span<const WorldView> views, RenderOptions options,
                              std::span<Images> images);

/// Has the GPU draw a frame into the renderer's image, for a window. It does not wait.
Result<FrameStats> queue_frame(LiveWorld& live, const RenderOptions& options);

}  // namespace diorama::engine
