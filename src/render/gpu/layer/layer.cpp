#include "layer.h"

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string_view>

#include "spirv.h"

namespace diorama::render {
namespace {

struct Instance {
  VkInstance handle = nullptr;
  PFN_vkGetInstanceProcAddr next = nullptr;
};

struct Device {
  VkDevice handle = nullptr;
  PFN_vkGetDeviceProcAddr next = nullptr;
  std::shared_ptr<DeviceFaults> faults;
};

/// An object starts with the address of the loader's table, which it shares with its parent.
template <class Record>
class Known {
 public:
  static void add(const Record& record) {
    const std::scoped_lock lock(all().mutex_);
    all().records_[key_of(record.handle)] = record;
  }
  static Record of(const void* object) {
    const std::scoped_lock lock(all().mutex_);
    return all().records_[key_of(object)];
  }

 private:
  static const void* key_of(const void* object) { return *static_cast<const void* const*>(object); }
  /// It lasts, since a device may be destroyed as the program ends.
  static Known& all() {
    static auto* known = new Known;
    return *known;
  }

  std::mutex mutex_;
  std::map<const void*, Record> records_;
};

thread_local std::shared_ptr<DeviceFaults> faults_of_new_devices;

template <size_t Length>
struct Name {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): it takes a string literal
  consteval explicit(false) Name(const char (&text)[Length]) : letters(std::to_array(text)) {}
  std::array<char, Length> letters;
};

/// A Vulkan function that answers `Instead` once its device has failed, and is then not called.
template <Name Called, VkResult Instead, class Function>
struct Softened;

template <Name Called, VkResult Instead, class Handle, class... Arguments>
struct Softened<Called, Instead, VkResult (*)(Handle, Arguments...)> {
  static VkResult call(Handle handle, Arguments... arguments) {
    const Device device = Known<Device>::of(handle);
    if (!device.faults->lost) {
      const auto next =
          reinterpret_cast<decltype(&call)>(device.next(device.handle, Called.letters.data()));
      const VkResult result = next(handle, arguments...);
      if (result != VK_ERROR_DEVICE_LOST && result != VK_ERROR_OUT_OF_DEVICE_MEMORY &&
          result != VK_ERROR_OUT_OF_HOST_MEMORY) {
        return result;
      }
      // After a lack of memory it is still at work, on things that its owner will now free.
      reinterpret_cast<PFN_vkDeviceWaitIdle>(device.next(device.handle, "vkDeviceWaitIdle"))(
          device.handle);
      device.faults->lost = true;
    }
    return Instead;
  }
};

template <Name Called>
VkResult count_of_semaphore(VkDevice device, VkSemaphore semaphore, uint64_t* count) {
  const VkResult result =
      Softened<Called, VK_SUCCESS, PFN_vkGetSemaphoreCounterValue>::call(device, semaphore, count);
  if (Known<Device>::of(device).faults->lost) {
    *count = UINT64_MAX;
  }
  return result;
}

/// A null swapchain stands for one that is refused. Vulkan lets that be replaced and destroyed.
VkResult create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* memory, VkSwapchainKHR* made) {
  const Device device = Known<Device>::of(handle);
  const auto next =
      reinterpret_cast<PFN_vkCreateSwapchainKHR>(device.next(handle, "vkCreateSwapchainKHR"));
  if (next(handle, info, memory, made) != VK_SUCCESS) {
    *made = VK_NULL_HANDLE;
    device.faults->refused = true;
  }
  return VK_SUCCESS;
}

VkResult images_of_swapchain(VkDevice handle, VkSwapchainKHR swapchain, uint32_t* count,
                             VkImage* images) {
  if (swapchain == VK_NULL_HANDLE) {
    *count = 0;
    return VK_SUCCESS;
  }
  return reinterpret_cast<PFN_vkGetSwapchainImagesKHR>(Known<Device>::of(handle).next(
      handle, "vkGetSwapchainImagesKHR"))(handle, swapchain, count, images);
}

VkResult create_shader(VkDevice handle, const VkShaderModuleCreateInfo* info,
                       const VkAllocationCallbacks* memory, VkShaderModule* made) try {
  const std::vector<uint32_t> code = mended({info->pCode, info->codeSize / sizeof(uint32_t)});
  VkShaderModuleCreateInfo changed = *info;
  changed.pCode = code.data();
  changed.codeSize = code.size() * sizeof(uint32_t);
  return reinterpret_cast<PFN_vkCreateShaderModule>(Known<Device>::of(handle).next(
      handle, "vkCreateShaderModule"))(handle, &changed, memory, made);
} catch (const std::bad_alloc&) {
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

struct Entry {
  std::string_view name;
  PFN_vkVoidFunction function;
};

Entry entry(std::string_view name, auto* function) {
  return {name, reinterpret_cast<PFN_vkVoidFunction>(function)};
}

template <Name Called, class Function, VkResult Instead = VK_SUCCESS>
Entry softened() {
  return entry(Called.letters.data(), Softened<Called, Instead, Function>::call);
}

PFN_vkVoidFunction device_function(VkDevice handle, const char* name) {
  static const std::array own{
      entry("vkGetDeviceProcAddr", device_function),
      entry("vkGetSemaphoreCounterValue", count_of_semaphore<"vkGetSemaphoreCounterValue">),
      entry("vkGetSemaphoreCounterValueKHR", count_of_semaphore<"vkGetSemaphoreCounterValueKHR">),
      entry("vkCreateShaderModule", create_shader),
      entry("vkCreateSwapchainKHR", create_swapchain),
      entry("vkGetSwapchainImagesKHR", images_of_swapchain),
      softened<"vkQueueSubmit", PFN_vkQueueSubmit>(),
      softened<"vkWaitSemaphores", PFN_vkWaitSemaphores>(),
      softened<"vkWaitSemaphoresKHR", PFN_vkWaitSemaphores>(),
      softened<"vkWaitForFences", PFN_vkWaitForFences>(),
      softened<"vkGetFenceStatus", PFN_vkGetFenceStatus>(),
      softened<"vkAcquireNextImageKHR", PFN_vkAcquireNextImageKHR, VK_ERROR_OUT_OF_DATE_KHR>(),
      softened<"vkQueuePresentKHR", PFN_vkQueuePresentKHR, VK_ERROR_OUT_OF_DATE_KHR>()};
  const Device device = Known<Device>::of(handle);
  const PFN_vkVoidFunction next = device.next(handle, name);
  const auto* found = std::ranges::find(own, name, &Entry::name);
  return device.faults && next != nullptr && found != own.end() ? found->function : next;
}

/// Takes this layer's link off the loader's chain, and so leaves the next layer its own.
template <class Chain>
auto take_link(const void* extensions, VkStructureType type) {
  const auto* found = static_cast<const Chain*>(extensions);
  while (found->sType != type || found->function != VK_LAYER_LINK_INFO) {
    found = static_cast<const Chain*>(found->pNext);
  }
  auto* chain = const_cast<Chain*>(found);
  const auto link = *chain->u.pLayerInfo;
  chain->u.pLayerInfo = link.pNext;
  return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* memory,
                         VkInstance* made) {
  const PFN_vkGetInstanceProcAddr next =
      take_link<VkLayerInstanceCreateInfo>(info->pNext,
                                           VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          .pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(next(nullptr, "vkCreateInstance"))(info, memory, made);
  if (result == VK_SUCCESS) {
    Known<Instance>::add({*made, next});
  }
  return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* memory, VkDevice* made) {
  const VkLayerDeviceLink link =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const auto create = reinterpret_cast<PFN_vkCreateDevice>(
      link.pfnNextGetInstanceProcAddr(Known<Instance>::of(adapter).handle, "vkCreateDevice"));
  const VkResult result = create(adapter, info, memory, made);
  if (result == VK_SUCCESS) {
    Known<Device>::add({*made, link.pfnNextGetDeviceProcAddr, faults_of_new_devices});
  }
  return result;
}

PFN_vkVoidFunction instance_function(VkInstance handle, const char* name) {
  static const std::array own{entry("vkGetInstanceProcAddr", instance_function),
                              entry("vkGetDeviceProcAddr", device_function),
                              entry("vkCreateInstance", create_instance),
                              entry("vkCreateDevice", create_device)};
  if (const auto* found = std::ranges::find(own, name, &Entry::name); found != own.end()) {
    return found->function;
  }
  return handle != nullptr ? Known<Instance>::of(handle).next(handle, name) : nullptr;
}

}  // namespace

extern "C" void diorama_watch_devices(const std::shared_ptr<DeviceFaults>* faults) {
  faults_of_new_devices = faults != nullptr ? *faults : nullptr;
}

/// The loader's way in, which `layer.json` names.
extern "C" VkResult diorama_join_loader(VkNegotiateLayerInterface* layer) {
  layer->loaderLayerInterfaceVersion = 2;
  layer->pfnGetInstanceProcAddr = instance_function;
  layer->pfnGetDeviceProcAddr = device_function;
  layer->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}

}  // namespace diorama::render
