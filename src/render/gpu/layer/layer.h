#pragma once

#include <atomic>
#include <memory>

// wgpu-native ends the process when Vulkan reports a lost device to a submit or a wait, or refuses
// a swapchain. This Vulkan layer lies between the two. It raises a flag instead, and says that all
// went well. It also mends the shaders that wgpu writes.

namespace diorama::render {

struct DeviceFaults {
  std::atomic<bool> lost = false;
  std::atomic<bool> refused = false;  ///< A swapchain, which then has no images.
};

/// For the devices that this thread opens from now on. Those opened with null, such as a host's,
/// are left as they are.
extern "C" void diorama_watch_devices(const std::shared_ptr<DeviceFaults>* faults);

}  // namespace diorama::render
