// A Vulkan driver that is the software one, made to look like a discrete card called "Mock card".
// Variables give it a card's other ways:
//   CALLS_BEFORE_LOSS  It loses its device after this many submits and waits.
//   LATE_BY            Work is done only once it is waited for, or this many submits later.
//   REFUSES_DEVICE     It cannot be opened.
//   REFUSALS           It refuses this many swapchains, after the first.

#include <dlfcn.h>
#include <vulkan/vk_icd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace {

template <class Function>
Function of_driver(const char* name) {
  static void* const driver = dlopen(DIORAMA_LAVAPIPE, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(driver, name));
}

std::optional<int> setting(const char* name) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::optional(std::stoi(given)) : std::nullopt;
}

/// The software driver's own, of the functions that are replaced.
std::map<std::string, PFN_vkVoidFunction, std::less<>> real;
VkDevice device = nullptr;
std::atomic<int> calls = 0;
std::atomic<int> swapchains = 0;
/// Values of the timeline semaphore, which counts submits.
std::atomic<uint64_t> submitted = 0;
std::atomic<uint64_t> awaited = 0;

template <class Function>
Function real_one(const char* name) {
  return reinterpret_cast<Function>(real.at(name));
}

template <class Function>
VkResult call(const char* name, auto... arguments) {
  if (calls++ < setting("CALLS_BEFORE_LOSS").value_or(INT32_MAX)) {
    return real_one<Function>(name)(arguments...);
  }
  // A lost device works on nothing.
  reinterpret_cast<PFN_vkDeviceWaitIdle>(
      real_one<PFN_vkGetDeviceProcAddr>("vkGetDeviceProcAddr")(device, "vkDeviceWaitIdle"))(device);
  return VK_ERROR_DEVICE_LOST;
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
  ++submitted;
  return call<PFN_vkQueueSubmit>("vkQueueSubmit", queue, count, work, fence);
}

VkResult wait(VkDevice own, const VkSemaphoreWaitInfo* info, uint64_t longest) {
  awaited = std::max(awaited.load(), info->pValues[0]);
  return call<PFN_vkWaitSemaphores>("vkWaitSemaphores", own, info, longest);
}

VkResult count(VkDevice own, VkSemaphore semaphore, uint64_t* value) {
  const VkResult result =
      call<PFN_vkGetSemaphoreCounterValue>("vkGetSemaphoreCounterValue", own, semaphore, value);
  if (const std::optional<uint64_t> late = setting("LATE_BY")) {
    *value = std::min(*value, std::max(awaited.load(), std::max(submitted.load(), *late) - *late));
  }
  return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* memory, VkDevice* made) {
  if (setting("REFUSES_DEVICE")) {
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  calls = swapchains = 0;
  submitted = awaited = 0;
  const VkResult result =
      real_one<PFN_vkCreateDevice>("vkCreateDevice")(adapter, info, memory, made);
  device = *made;
  return result;
}

VkResult create_swapchain(VkDevice own, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* memory, VkSwapchainKHR* made) {
  if (const int before = swapchains++; before > 0 && before <= setting("REFUSALS").value_or(0)) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  return real_one<PFN_vkCreateSwapchainKHR>("vkCreateSwapchainKHR")(own, info, memory, made);
}

void describe(VkPhysicalDevice adapter, VkPhysicalDeviceProperties* properties) {
  real_one<PFN_vkGetPhysicalDeviceProperties>("vkGetPhysicalDeviceProperties")(adapter, properties);
  properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  std::ranges::copy("Mock card", properties->deviceName);
}

PFN_vkVoidFunction replaced(const char* name, PFN_vkVoidFunction function);

PFN_vkVoidFunction device_function(VkDevice own, const char* name) {
  return replaced(name, real_one<PFN_vkGetDeviceProcAddr>("vkGetDeviceProcAddr")(own, name));
}

PFN_vkVoidFunction replaced(const char* name, PFN_vkVoidFunction function) {
  const auto any = [](auto* own) { return reinterpret_cast<PFN_vkVoidFunction>(own); };
  static const std::map<std::string_view, PFN_vkVoidFunction> mocked{
      {"vkGetDeviceProcAddr", any(device_function)},
      {"vkGetPhysicalDeviceProperties", any(describe)},
      {"vkCreateDevice", any(create_device)},
      {"vkCreateSwapchainKHR", any(create_swapchain)},
      {"vkQueueSubmit", any(submit)},
      {"vkWaitSemaphores", any(wait)},
      {"vkGetSemaphoreCounterValue", any(count)}};
  const auto found = mocked.find(name);
  if (function == nullptr || found == mocked.end()) {
    return function;
  }
  real.try_emplace(name, function);
  return found->second;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
  return of_driver<PFN_vk_icdNegotiateLoaderICDInterfaceVersion>(__func__)(version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  return replaced(name, of_driver<PFN_vkGetInstanceProcAddr>(__func__)(instance, name));
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
