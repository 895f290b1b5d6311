#pragma once

#include <atomic>
#include <memory>

// wgpu-native ends the process when Vulkan reports a lost device to a submit or a wait. This Vulkan
// layer lies between the two. It raises a flag instead, and says that the work is done.

namespace diorama::render {

using LossFlag = std::shared_ptr<std::atomic<bool>>;

/// For the devices that this thread opens from now on. Those opened with no flag, such as a host's,
/// are left as they are.
extern "C" void diorama_watch_devices(const LossFlag* flag);

}  // namespace diorama::render
