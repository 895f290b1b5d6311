#pragma once

#include <webgpu.h>

#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "core/bytes.h"
#include "core/error.h"
#include "render/gpu/layer/layer.h"

namespace diorama::render {

/// Whether `DIORAMA_ADAPTER` is `software`.
bool wants_software();

/// Whether the system has a device that a GPU's driver could open, and it is wanted. It does not
/// touch Vulkan.
bool may_have_gpu();

/// Tells the Vulkan loader of our software driver and our layer, once for the process. It can only
/// be told through the environment, so call this before starting threads.
void prepare_vulkan();

/// The devices that this thread opens from now on report to `faults`. Null ends that.
void watch_devices(const std::shared_ptr<DeviceFaults>* faults);

template <auto Release>
struct Releaser {
  void operator()(auto* object) const { Release(object); }
};

template <class Pointer, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Pointer>, Releaser<Release>>;

using BindGroup = Owned<WGPUBindGroup, wgpuBindGroupRelease>;
using BindGroupLayout = Owned<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>;
using Buffer = Owned<WGPUBuffer, wgpuBufferRelease>;
using ComputePipeline = Owned<WGPUComputePipeline, wgpuComputePipelineRelease>;
using PipelineLayout = Owned<WGPUPipelineLayout, wgpuPipelineLayoutRelease>;
using QuerySet = Owned<WGPUQuerySet, wgpuQuerySetRelease>;
using RenderPass = Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease>;
using RenderPipeline = Owned<WGPURenderPipeline, wgpuRenderPipelineRelease>;
using Sampler = Owned<WGPUSampler, wgpuSamplerRelease>;
using Shader = Owned<WGPUShaderModule, wgpuShaderModuleRelease>;
using TextureView = Owned<WGPUTextureView, wgpuTextureViewRelease>;

inline WGPUStringView wgpu_text(std::string_view text) {
  return {text.data(), text.size()};
}

inline std::string_view view_of(WGPUStringView text) {
  return text.length == WGPU_STRLEN ? text.data : std::string_view(text.data, text.length);
}

/// A texture with a view of all of it.
struct Image {
  Owned<WGPUTexture, wgpuTextureRelease> texture;
  TextureView view;
  uint32_t width = 0;
  uint32_t height = 0;
};

struct ImageOptions {
  uint32_t width = 1;
  uint32_t height = 1;
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
  WGPUTextureUsage usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;
  uint32_t levels = 1;
  uint32_t samples = 1;
};

/// One resource of a bind group. Its `@binding` number comes first.
struct Binding {
  Binding(uint32_t number, const Buffer& buffer, uint64_t offset = 0,
          uint64_t size = WGPU_WHOLE_SIZE)
      : entry{.binding = number, .buffer = buffer.get(), .offset = offset, .size = size} {}
  Binding(uint32_t number, const Image& image)
      : entry{.binding = number, .textureView = image.view.get()} {}
  Binding(uint32_t number, WGPUSampler sampler) : entry{.binding = number, .sampler = sampler} {}

  WGPUBindGroupEntry entry;
};

/// What a buffer holds, for as long as this lives. The GPU cannot use the buffer meanwhile.
struct Mapping {
  ByteView bytes;
  Owned<WGPUBuffer, wgpuBufferUnmap> buffer;
};

/// The start of a buffer, on its way to the CPU.
struct Reading {
  WGPUBuffer buffer = nullptr;
  size_t size = 0;
  uint64_t number = 0;
  uint64_t submit = 0;  ///< The one that fills it.
};

/// What has been asked of a device since it was opened.
struct GpuCounts {
  size_t dispatches = 0;
  size_t waits = 0;  ///< In which the CPU stood still for it.
};

/// Uniform data that is bound at an offset starts at a multiple of this.
inline constexpr size_t uniform_stride = 256;

/// The WebGPU device, and the commands gathered for it since the last `submit`.
class Gpu {
 public:
  /// Takes the first Vulkan adapter that can be opened: the one that `DIORAMA_ADAPTER` names, then
  /// a discrete card, an integrated one and a software driver.
  static Result<std::unique_ptr<Gpu>> open();
  ~Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  [[nodiscard]] WGPUInstance instance() const { return instance_.get(); }
  [[nodiscard]] WGPUAdapter adapter() const { return adapter_.get(); }
  [[nodiscard]] WGPUDevice device() const { return device_.get(); }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_software() const { return software_; }
  /// The most bytes that a shader can bind as one storage buffer.
  [[nodiscard]] size_t largest_binding() const { return largest_binding_; }
  [[nodiscard]] size_t largest_buffer() const { return largest_buffer_; }
  /// In one step of a timestamp; 0 if the adapter has none.
  [[nodiscard]] double tick_milliseconds() const { return tick_milliseconds_; }
  [[nodiscard]] GpuCounts counts() const { return counts_; }

  // Any thread may call the methods that are const.

  Buffer buffer(size_t size, WGPUBufferUsage usage);
  /// Replaces `buffer`, and loses its contents, if it is smaller than `size`.
  void reserve(Buffer& buffer, size_t size, WGPUBufferUsage usage);
  /// Reserves, and fills from the start.
  void fill(Buffer& buffer, ByteView bytes, WGPUBufferUsage usage);
  Image image(const ImageOptions& options);
  /// Replaces `image`, and loses its contents, if it has another size.
  void fit(Image& image, const ImageOptions& options);
  Sampler sampler(WGPUSamplerDescriptor descriptor) const;
  /// The sources are joined in order.
  Shader shader(std::initializer_list<std::string_view> sources) const;
  ComputePipeline kernel(const Shader& shader, std::string_view entry) const;
  /// Numbers the bindings in order, from 0.
  BindGroupLayout layout(std::vector<WGPUBindGroupLayoutEntry> entries) const;
  BindGroup bind(WGPUBindGroupLayout layout, std::span<const Binding> bindings) const;

  // Writes take effect before the commands of the next submit, whenever those were gathered.

  /// `offset` and the size are multiples of 4.
  void write(const Buffer& buffer, size_t offset, ByteView bytes);
  /// Whole rows of four-byte pixels, `stride` pixels apart, from row `top` down.
  void write(const Image& image, uint32_t level, uint32_t top, ByteView rows, uint32_t stride);

  /// A few bytes of uniform data for the commands of the next submit, which has room for 256 such.
  Binding constants(uint32_t number, ByteView bytes);

  WGPUCommandEncoder commands();
  void dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings,
                uint32_t groups_x, uint32_t groups_y = 1);
  /// The same, with as many groups as the GPU has written into a buffer.
  void dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings,
                const Buffer& groups);
  void copy(const Buffer& from, const Buffer& to, size_t size, size_t to_offset = 0);
  /// Copies an image of four-byte pixels as rows of `stride` pixels, a multiple of 64.
  void copy(const Image& from, const Buffer& to, uint32_t stride, size_t to_offset);
  /// Has the GPU note the time at which it gets this far.
  void stamp(const QuerySet& times, uint32_t index);

  [[nodiscard]] bool has_commands() const { return commands_ != nullptr; }
  void submit();
  /// Submits, and returns a number by which to ask for the work so far.
  uint64_t submit_marked();
  /// Whether that work is done, whatever has been submitted since. It does not wait.
  [[nodiscard]] bool is_done(uint64_t mark);
  /// Submits, and waits until the device is done.
  Result<> finish();
  /// Submits, and asks for the first `size` bytes of a readable buffer. It does not wait.
  Reading start_reading(const Buffer& buffer, size_t size);
  [[nodiscard]] bool has_arrived(const Reading& reading);
  /// Waits if it has not arrived, but not for any later work.
  Result<Mapping> take(const Reading& reading);

  /// Whether a window's swapchain has been refused since this was last called.
  bool take_refusal() { return faults_->refused.exchange(false); }
  /// After a fault, nothing more is submitted.
  [[nodiscard]] Result<> status() const;

 private:
  Gpu() = default;
  Result<> open_best_device();
  Result<> open_device();
  void report(std::string_view message);
  /// False if the device has failed.
  bool begin_dispatch(const ComputePipeline& kernel, const std::vector<Binding>& bindings);

  Problems problems_;
  std::shared_ptr<DeviceFaults> faults_;
  uint64_t last_submit_ = 0;
  uint64_t marks_ = 0;
  std::atomic<uint64_t> marks_done_ = 0;
  uint64_t readings_ = 0;
  std::atomic<uint64_t> readings_done_ = 0;
  GpuCounts counts_;
  Owned<WGPUInstance, wgpuInstanceRelease> instance_;
  Owned<WGPUAdapter, wgpuAdapterRelease> adapter_;
  Owned<WGPUDevice, wgpuDeviceRelease> device_;
  Owned<WGPUQueue, wgpuQueueRelease> queue_;
  Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease> commands_;
  /// Stays open from one dispatch to the next, since each pass costs the CPU a command buffer.
  Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> computing_;
  /// Those of past dispatches, since making them is most of what a dispatch costs the CPU. They go
  /// whenever a buffer or an image is made, which may take an old one's place and address.
  std::map<std::vector<uint64_t>, BindGroup> groups_;
  Buffer constants_;
  Bytes new_constants_;
  std::string name_;
  bool software_ = false;
  size_t largest_binding_ = 0;
  size_t largest_buffer_ = 0;
  double tick_milliseconds_ = 0;
};

}  // namespace diorama::render
