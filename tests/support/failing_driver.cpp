// A Vulkan driver that is the software one, until it loses its device after `CALLS_BEFORE_LOSS`
// submits and waits.

#include <dlfcn.h>
#include <vulkan/vk_icd.h>

#include <cstdlib>
#include <string>
#include <string_view>

namespace {

template <class Function>
Function of_driver(const char* name) {
  static void* const driver = dlopen(DIORAMA_LAVAPIPE, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(driver, name));
}

PFN_vkGetDeviceProcAddr real_function = nullptr;
VkDevice device = nullptr;

template <class Function>
VkResult call(const char* name, auto... arguments) {
  static const char* const given = std::getenv("CALLS_BEFORE_LOSS");
  static int calls_left = given != nullptr ? std::stoi(given) : 0;
  if (calls_left-- > 0) {
    return reinterpret_cast<Function>(real_function(device, name))(arguments...);
  }
  // A lost device works on nothing.
  reinterpret_cast<PFN_vkDeviceWaitIdle>(real_function(device, "vkDeviceWaitIdle"))(device);
  return VK_ERROR_DEVICE_LOST;
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
  return call<PFN_vkQueueSubmit>("vkQueueSubmit", queue, count, work, fence);
}

VkResult wait(VkDevice own, const VkSemaphoreWaitInfo* info, uint64_t longest) {
  return call<PFN_vkWaitSemaphores>("vkWaitSemaphores", own, info, longest);
}

VkResult count(VkDevice own, VkSemaphore semaphore, uint64_t* value) {
  return call<PFN_vkGetSemaphoreCounterValue>("vkGetSemaphoreCounterValue", own, semaphore, value);
}

PFN_vkVoidFunction device_function(VkDevice own, const char* name) {
  device = own;
  const std::string_view wanted = name;
  if (wanted == "vkQueueSubmit") {
    return reinterpret_cast<PFN_vkVoidFunction>(submit);
  }
  if (wanted == "vkWaitSemaphores") {
    return reinterpret_cast<PFN_vkVoidFunction>(wait);
  }
  return wanted == "vkGetSemaphoreCounterValue" ? reinterpret_cast<PFN_vkVoidFunction>(count)
                                                : real_function(own, name);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
  return of_driver<PFN_vk_icdNegotiateLoaderICDInterfaceVersion>(__func__)(version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  const PFN_vkVoidFunction real = of_driver<PFN_vkGetInstanceProcAddr>(__func__)(instance, name);
  if (real == nullptr || std::string_view(name) != "vkGetDeviceProcAddr") {
    return real;
  }
  real_function = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real);
  return reinterpret_cast<PFN_vkVoidFunction>(device_function);
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
