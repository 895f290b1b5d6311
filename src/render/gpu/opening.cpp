// Chooses an adapter, and opens its device.

#include <wgpu.h>

#include <algorithm>
#include <cstdlib>

#include "core/text.h"
#include "render/gpu/gpu.h"

namespace diorama::render {
namespace {

struct Candidate {
  Owned<WGPUAdapter, wgpuAdapterRelease> adapter;
  std::string name;
  WGPUAdapterType type = WGPUAdapterType_Unknown;
};

/// The best first.
std::vector<Candidate> adapters_of(WGPUInstance instance) {
  std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
  if (!found.empty()) {
    wgpuInstanceEnumerateAdapters(instance, nullptr, found.data());
  }
  std::vector<Candidate> all;
  for (WGPUAdapter adapter : found) {
    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(adapter, &info);
    all.push_back({decltype(Candidate::adapter)(adapter), std::string(view_of(info.device)),
                   info.adapterType});
    wgpuAdapterInfoFreeMembers(info);
  }
  std::erase_if(all, [](const Candidate& each) {
    return wants_software() && each.type != WGPUAdapterType_CPU;
  });
  const char* named = std::getenv("DIORAMA_ADAPTER");
  std::ranges::stable_sort(all, {}, [&](const Candidate& each) {
    const bool is_named = named != nullptr && lower_case(each.name).contains(lower_case(named));
    return std::tuple(!is_named, each.type == WGPUAdapterType_CPU, each.type);
  });
  return all;
}

}  // namespace

Result<std::unique_ptr<Gpu>> Gpu::open() {
  prepare_vulkan();
  std::unique_ptr<Gpu> gpu(new Gpu);
  const WGPUInstanceExtras extras{
      .chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
      .backends = WGPUInstanceBackend_Vulkan,
      .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  gpu->instance_.reset(wgpuCreateInstance(&descriptor));
  DIORAMA_TRY(gpu->open_best_device());
  return gpu;
}

Result<> Gpu::open_best_device() {
  std::string reasons;
  for (Candidate& next : adapters_of(instance())) {
    adapter_ = std::move(next.adapter);
    name_ = next.name;
    software_ = next.type == WGPUAdapterType_CPU;
    const Result<> opened = open_device();
    if (opened) {
      return {};
    }
    reasons += (reasons.empty() ? "" : "; ") + opened.error().message;
  }
  return fail("{}",
              reasons.empty()
                  ? "no Vulkan driver was found for the GPU back end; the CPU back end needs none"
                  : reasons);
}

Result<> Gpu::open_device() {
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter(), &limits);
  largest_buffer_ = limits.maxBufferSize / 4 * 4;
  largest_binding_ = std::min<size_t>(limits.maxStorageBufferBindingSize / 4 * 4, largest_buffer_);
  const auto on_fault = [](const WGPUDevice*, auto /*kind*/, WGPUStringView message, void* self,
                           void*) { static_cast<Gpu*>(self)->report(view_of(message)); };
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const bool has_timestamps = wgpuAdapterHasFeature(adapter(), timestamps) != 0;
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = has_timestamps ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .requiredLimits = &limits,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_fault,
                                 .userdata1 = this},
      .uncapturedErrorCallbackInfo = {.callback = on_fault, .userdata1 = this}};
  faults_ = std::make_shared<DeviceFaults>();
  watch_devices(&faults_);
  // wgpu-native answers this request before it returns.
  std::string reason;
  wgpuAdapterRequestDevice(adapter(), &descriptor,
                           {.mode = WGPUCallbackMode_AllowSpontaneous,
                            .callback =
                                [](WGPURequestDeviceStatus, WGPUDevice opened,
                                   WGPUStringView message, void* self, void* said) {
                                  static_cast<Gpu*>(self)->device_.reset(opened);
                                  *static_cast<std::string*>(said) =
                                      opened == nullptr ? view_of(message) : "";
                                },
                            .userdata1 = this,
                            .userdata2 = &reason});
  watch_devices(nullptr);
  if (!device_) {
    return fail("the graphics adapter {} cannot be opened: {}", name_, reason);
  }
  queue_.reset(wgpuDeviceGetQueue(device()));
  tick_milliseconds_ = has_timestamps ? wgpuQueueGetTimestampPeriod(queue_.get()) / 1e6 : 0;
  constants_ = buffer(256 * uniform_stride, WGPUBufferUsage_Uniform);
  return {};
}

}  // namespace diorama::render
