#include "render/gpu/gpu.h"

#include <wgpu.h>

#include <algorithm>
#include <ranges>

#include "core/text.h"

namespace diorama::render {

Gpu::~Gpu() {
  if (device_ && status()) {
    wgpuDevicePoll(device(), 1, nullptr);
  }
}

Buffer Gpu::buffer(size_t size, WGPUBufferUsage usage) {
  groups_.clear();
  const WGPUBufferDescriptor descriptor{
      .usage = usage | WGPUBufferUsage_CopyDst,
      .size = divide_up<size_t>(std::max<size_t>(size, 256), 4) * 4};
  return Buffer(wgpuDeviceCreateBuffer(device(), &descriptor));
}

void Gpu::reserve(Buffer& buffer, size_t size, WGPUBufferUsage usage) {
  if (!buffer || wgpuBufferGetSize(buffer.get()) < size) {
    // Some spare, so that a size that creeps up does not make a new buffer each frame.
    buffer = this->buffer(std::max(size, std::min(size + size / 4, largest_binding_)), usage);
  }
}

void Gpu::fill(Buffer& buffer, ByteView bytes, WGPUBufferUsage usage) {
  reserve(buffer, bytes.size(), usage);
  write(buffer, 0, bytes);
}

Image Gpu::image(const ImageOptions& options) {
  groups_.clear();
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

void Gpu::fit(Image& image, const ImageOptions& options) {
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

Binding Gpu::constants(uint32_t number, ByteView bytes) {
  const size_t offset = new_constants_.size();
  append(new_constants_, bytes);
  new_constants_.resize(offset + uniform_stride);
  return {number, constants_, offset, uniform_stride};
}

bool Gpu::begin_dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings) {
  if (!status()) {
    return false;
  }
  std::vector<uint64_t> key{std::bit_cast<uint64_t>(kernel.get())};
  for (const auto& [entry] : bindings) {
    key.insert(key.end(), {std::bit_cast<uint64_t>(entry.buffer), entry.offset,
                           std::bit_cast<uint64_t>(entry.textureView)});
  }
  BindGroup& group = groups_[std::move(key)];
  if (!group) {
    const BindGroupLayout layout(wgpuComputePipelineGetBindGroupLayout(kernel.get(), 0));
    group = bind(layout.get(), bindings);
  }
  if (!computing_) {
    computing_.reset(wgpuCommandEncoderBeginComputePass(commands(), nullptr));
  }
  wgpuComputePassEncoderSetPipeline(computing_.get(), kernel.get());
  wgpuComputePassEncoderSetBindGroup(computing_.get(), 0, group.get(), 0, nullptr);
  ++counts_.dispatches;
  return true;
}

void Gpu::dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings,
                   uint32_t groups_x, uint32_t groups_y) {
  if (begin_dispatch(kernel, bindings)) {
    wgpuComputePassEncoderDispatchWorkgroups(computing_.get(), groups_x, groups_y, 1);
  }
}

void Gpu::dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings,
                   const Buffer& groups) {
  if (begin_dispatch(kernel, bindings)) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(computing_.get(), groups.get(), 0);
  }
}

void Gpu::copy(const Buffer& from, const Buffer& to, size_t size, size_t to_offset) {
  wgpuCommandEncoderCopyBufferToBuffer(commands(), from.get(), 0, to.get(), to_offset, size);
}

void Gpu::copy(const Image& from, const Buffer& to, uint32_t stride, size_t to_offset) {
  const WGPUTexelCopyTextureInfo source{.texture = from.texture.get(),
                                        .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo target{{to_offset, stride * 4, from.height}, to.get()};
  const WGPUExtent3D size{from.width, from.height, 1};
  wgpuCommandEncoderCopyTextureToBuffer(commands(), &source, &target, &size);
}

void Gpu::stamp(const QuerySet& times, uint32_t index) {
  const WGPUComputePassTimestampWrites writes{times.get(), index, WGPU_QUERY_SET_INDEX_UNDEFINED};
  const WGPUComputePassDescriptor descriptor{.timestampWrites = &writes};
  computing_.reset(wgpuCommandEncoderBeginComputePass(commands(), &descriptor));
}

void Gpu::submit() {
  write(constants_, 0, new_constants_);
  new_constants_.clear();
  const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> finished(
      wgpuCommandEncoderFinish(commands(), nullptr));
  commands_.reset();
  // wgpu-native ends the process if it is handed commands that have failed.
  if (status()) {
    WGPUCommandBuffer list = finished.get();
    last_submit_ = wgpuQueueSubmitForIndex(queue_.get(), 1, &list);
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

bool Gpu::is_done(uint64_t mark) {
  if (marks_done_ < mark && status()) {
    // Its result is of no use: wgpu-native sets only the low byte of it.
    wgpuDevicePoll(device(), 0, nullptr);
  }
  return marks_done_ >= mark || !status();
}

Result<> Gpu::finish() {
  submit();
  DIORAMA_TRY(status());
  ++counts_.waits;
  wgpuDevicePoll(device(), 1, nullptr);
  return status();
}

Reading Gpu::start_reading(const Buffer& buffer, size_t size) {
  submit();
  const auto on_mapped = [](WGPUMapAsyncStatus outcome, WGPUStringView message, void* self, void*) {
    if (outcome != WGPUMapAsyncStatus_Success) {
      static_cast<Gpu*>(self)->report(view_of(message));
    }
    ++static_cast<Gpu*>(self)->readings_done_;
  };
  if (status()) {
    wgpuBufferMapAsync(
        buffer.get(), WGPUMapMode_Read, 0, size,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = this});
  }
  return {buffer.get(), size, ++readings_, last_submit_};
}

bool Gpu::has_arrived(const Reading& reading) {
  if (readings_done_ < reading.number && status()) {
    wgpuDevicePoll(device(), 0, nullptr);
  }
  return readings_done_ >= reading.number || !status();
}

Result<Mapping> Gpu::take(const Reading& reading) {
  if (readings_done_ < reading.number && status()) {
    ++counts_.waits;
    wgpuDevicePoll(device(), 1, &reading.submit);
  }
  DIORAMA_TRY(status());
  const void* bytes = wgpuBufferGetConstMappedRange(reading.buffer, 0, reading.size);
  return Mapping{{static_cast<const uint8_t*>(bytes), reading.size},
                 Owned<WGPUBuffer, wgpuBufferUnmap>(reading.buffer)};
}

Result<> Gpu::status() const {
  return faults_->lost ? fail("drawing on {} failed: the device was lost", name_)
                       : problems_.status();
}

void Gpu::report(std::string_view message) {
  problems_.add({.message = text("drawing on {} failed: {}", name_, message)});
}

}  // namespace diorama::render
