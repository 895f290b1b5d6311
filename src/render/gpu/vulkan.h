#pragma once

#include "render/gpu/layer/layer.h"

namespace diorama::render {

/// Tells the Vulkan loader of our software driver and our layer, once for the process. It can only
/// be told through the environment, so call this before starting threads.
void prepare_vulkan();

/// The devices that this thread opens from now on raise `flag` when they are lost. Null ends that.
void watch_devices(const LossFlag* flag);

}  // namespace diorama::render
