#include "render/gpu/gpu.h"

#include <wgpu.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "core/text.h"

namespace diorama::render {
namespace {

std::string_view view_of(WGPUStringView text) {
  return text.length == WGPU_STRLEN ? text.data : std::string_view(text.data, text.length);
}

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

Gpu::~Gpu() {
  if (device_ && status()) {
    wgpuDevicePoll(device(), 1, nullptr);
  }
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
  const WGPUDeviceDescriptor descriptor{
      .requiredLimits = &limits,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_fault,
                                 .userdata1 = this},
      .uncapturedErrorCallbackInfo = {.callback = on_fault, .userdata1 = this}};
  lost_ = std::make_shared<std::atomic<bool>>();
  watch_devices(&lost_);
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
  return {};
}

Buffer Gpu::buffer(size_t size, WGPUBufferUsage usage) const {
  const WGPUBufferDescriptor descriptor{
      .usage = usage | WGPUBufferUsage_CopyDst,
      .size = divide_up<size_t>(std::max<size_t>(size, 256), 4) * 4};
  return Buffer(wgpuDeviceCreateBuffer(device(), &descriptor));
}

void Gpu::reserve(Buffer& buffer, size_t size, WGPUBufferUsage usage) const {
  if (!buffer || wgpuBufferGetSize(buffer.get()) < size) {
    // Some spare, so that a size that creeps up does not make a new buffer each frame.
    buffer = this->buffer(std::max(size, std::min(size + size / 4, largest_binding_)), usage);
  }
}

void Gpu::fill(Buffer& buffer, ByteView bytes, WGPUBufferUsage usage) {
  reserve(buffer, bytes.size(), usage);
  write(buffer, 0, bytes);
}

Image Gpu::image(const ImageOptions& options) const {
  const WGPUTextureDescriptor descriptor{.usage = options.usage,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {options.width, options.height, 1},
                                         .format = options.format,
                                         .mipLevelCount = options.levels,
                                         .sampleCount = options.samples};
  Image image{.width = options.width, .height = options.height};
  image.texture.reset(wgpuDeviceCreateTexture(device(), &descriptor));
  image.view.reset(wgpuTextureCreateView(image.texture.get(), nullptr));
  return image;
}

void Gpu::fit(Image& image, const ImageOptions& options) const {
  if (image.width != options.width || image.height != options.height) {
    image = this->image(options);
  }
}

Sampler Gpu::sampler(WGPUSamplerDescriptor descriptor) const {
  descriptor.lodMaxClamp = 32;
  descriptor.maxAnisotropy = std::max<uint16_t>(descriptor.maxAnisotropy, 1);
  return Sampler(wgpuDeviceCreateSampler(device(), &descriptor));
}

Shader Gpu::shader(std::initializer_list<std::string_view> sources) const {
  const std::string code(std::from_range, sources | std::views::join);
  const WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                  .code = wgpu_text(code)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &wgsl.chain};
  return Shader(wgpuDeviceCreateShaderModule(device(), &descriptor));
}

ComputePipeline Gpu::kernel(const Shader& shader, std::string_view entry) const {
  const WGPUComputePipelineDescriptor descriptor{
      .label = wgpu_text(entry),
      .compute = {.module = shader.get(), .entryPoint = wgpu_text(entry)}};
  return ComputePipeline(wgpuDeviceCreateComputePipeline(device(), &descriptor));
}

BindGroupLayout Gpu::layout(std::vector<WGPUBindGroupLayoutEntry> entries) const {
  for (uint32_t number = 0; number < entries.size(); ++number) {
    entries[number].binding = number;
  }
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(),
                                                 .entries = entries.data()};
  return BindGroupLayout(wgpuDeviceCreateBindGroupLayout(device(), &descriptor));
}

BindGroup Gpu::bind(WGPUBindGroupLayout layout, std::span<const Binding> bindings) const {
  std::vector<WGPUBindGroupEntry> entries(bindings.size());
  std::ranges::transform(bindings, entries.begin(), &Binding::entry);
  const WGPUBindGroupDescriptor descriptor{
      .layout = layout, .entryCount = entries.size(), .entries = entries.data()};
  return BindGroup(wgpuDeviceCreateBindGroup(device(), &descriptor));
}

void Gpu::write(const Buffer& buffer, size_t offset, ByteView bytes) {
  if (!bytes.empty() && status()) {
    wgpuQueueWriteBuffer(queue_.get(), buffer.get(), offset, bytes.data(), bytes.size());
  }
}

void Gpu::write(const Image& image, uint32_t level, uint32_t top, ByteView rows, uint32_t stride) {
  const auto height = static_cast<uint32_t>(rows.size() / 4 / stride);
  const WGPUTexelCopyTextureInfo to{image.texture.get(), level, {0, top, 0}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{0, stride * 4, height};
  const WGPUExtent3D size{std::max(1U, image.width >> level), height, 1};
  if (status()) {
    wgpuQueueWriteTexture(queue_.get(), &to, rows.data(), rows.size(), &layout, &size);
  }
}

WGPUCommandEncoder Gpu::commands() {
  if (computing_) {
    wgpuComputePassEncoderEnd(computing_.get());
    computing_.reset();
  }
  if (!commands_) {
    commands_.reset(wgpuDeviceCreateCommandEncoder(device(), nullptr));
  }
  return commands_.get();
}

void Gpu::dispatch(const ComputePipeline& kernel, std::initializer_list<Binding> bindings,
                   uint32_t groups_x, uint32_t groups_y) {
  if (!status()) {
    return;
  }
  const BindGroupLayout layout(wgpuComputePipelineGetBindGroupLayout(kernel.get(), 0));
  const BindGroup group = bind(layout.get(), bindings);
  if (!computing_) {
    computing_.reset(wgpuCommandEncoderBeginComputePass(commands(), nullptr));
  }
  wgpuComputePassEncoderSetPipeline(computing_.get(), kernel.get());
  wgpuComputePassEncoderSetBindGroup(computing_.get(), 0, group.get(), 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(computing_.get(), groups_x, groups_y, 1);
}

void Gpu::copy(const Buffer& from, const Buffer& to, size_t size) {
  wgpuCommandEncoderCopyBufferToBuffer(commands(), from.get(), 0, to.get(), 0, size);
}

void Gpu::submit() {
  const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> finished(
      wgpuCommandEncoderFinish(commands(), nullptr));
  commands_.reset();
  // wgpu-native ends the process if it is handed commands that have failed.
  if (status()) {
    WGPUCommandBuffer list = finished.get();
    wgpuQueueSubmit(queue_.get(), 1, &list);
  }
}

uint64_t Gpu::submit_marked() {
  submit();
  if (status()) {
    wgpuQueueOnSubmittedWorkDone(queue_.get(),
                                 {.mode = WGPUCallbackMode_AllowSpontaneous,
                                  .callback = [](WGPUQueueWorkDoneStatus, void* self,
                                                 void*) { ++static_cast<Gpu*>(self)->marks_done_; },
                                  .userdata1 = this});
  }
  return ++marks_;
}

bool Gpu::is_done(uint64_t mark) const {
  if (marks_done_ < mark && status()) {
    // Its result is of no use: wgpu-native sets only the low byte of it.
    wgpuDevicePoll(device(), 0, nullptr);
  }
  return marks_done_ >= mark || !status();
}

Result<> Gpu::finish() {
  submit();
  DIORAMA_TRY(status());
  wgpuDevicePoll(device(), 1, nullptr);
  return status();
}

Result<Mapping> Gpu::map(const Buffer& buffer, size_t size) {
  submit();
  DIORAMA_TRY(status());
  wgpuBufferMapAsync(
      buffer.get(), WGPUMapMode_Read, 0, size,
      {.mode = WGPUCallbackMode_AllowSpontaneous,
       .callback =
           [](WGPUMapAsyncStatus outcome, WGPUStringView message, void* self, void*) {
             if (outcome != WGPUMapAsyncStatus_Success) {
               static_cast<Gpu*>(self)->report(view_of(message));
             }
           },
       .userdata1 = this});
  wgpuDevicePoll(device(), 1, nullptr);
  DIORAMA_TRY(status());
  const void* bytes = wgpuBufferGetConstMappedRange(buffer.get(), 0, size);
  return Mapping{{static_cast<const uint8_t*>(bytes), size},
                 Owned<WGPUBuffer, wgpuBufferUnmap>(buffer.get())};
}

Result<Mapping> Gpu::read(const Image& image, uint32_t stride, Buffer& buffer) {
  DIORAMA_TRY(status());
  const size_t bytes = size_t{stride} * image.height * 4;
  reserve(buffer, bytes, WGPUBufferUsage_MapRead);
  const WGPUTexelCopyTextureInfo from{.texture = image.texture.get(),
                                      .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to{{0, stride * 4, image.height}, buffer.get()};
  const WGPUExtent3D size{image.width, image.height, 1};
  wgpuCommandEncoderCopyTextureToBuffer(commands(), &from, &to, &size);
  return map(buffer, bytes);
}

Result<> Gpu::status() const {
  return *lost_ ? fail("drawing on {} failed: the device was lost", name_) : problems_.status();
}

void Gpu::report(std::string_view message) {
  problems_.add({.message = text("drawing on {} failed: {}", name_, message)});
}

}  // namespace diorama::render
