#include "render/gpu/gpu_sort.h"

#include <algorithm>

#include "shaders.inc"

namespace diorama::render {
namespace {

/// Enough to fill the largest cards, and few enough that the counts between passes stay small.
constexpr size_t most_groups = 1024;
constexpr size_t digits = 256;

}  // namespace

uint32_t groups_for(size_t length) {
  return std::clamp<size_t>(divide_up<size_t>(length, 2048), 1, most_groups);
}

GpuSort::GpuSort(Gpu& gpu, uint32_t count_in, uint32_t count_out)
    : gpu_(gpu),
      count_in_(count_in),
      count_out_(count_out),
      passes_(gpu.buffer(4 * uniform_stride, WGPUBufferUsage_Uniform)),
      counts_(gpu.buffer(digits * (most_groups + 1) * sizeof(uint32_t), WGPUBufferUsage_Storage)) {
  const Shader shader = gpu.shader({wgsl::scan, wgsl::sort});
  count_ = gpu.kernel(shader, "count");
  offsets_ = gpu.kernel(shader, "offsets");
  scatter_ = gpu.kernel(shader, "scatter");
}

void GpuSort::reserve(size_t length) {
  for (size_t side = 0; side < 2; ++side) {
    gpu_.reserve(keys_[side], length * sizeof(uint32_t), WGPUBufferUsage_Storage);
    gpu_.reserve(values_[side], length * sizeof(uint32_t), WGPUBufferUsage_Storage);
  }
}

size_t GpuSort::capacity() const {
  return wgpuBufferGetSize(keys().get()) / sizeof(uint32_t);
}

void GpuSort::sort(const Buffer& counters, size_t longest, uint32_t bits) {
  const uint32_t groups = groups_for(longest);
  for (uint32_t pass = 0; pass * 8 < bits; ++pass) {
    const std::array job{pass * 8, groups, pass == 0 ? count_in_ : count_out_, count_out_};
    gpu_.write(passes_, pass * uniform_stride, bytes_of(job));
    const Binding uniform(0, passes_, pass * uniform_stride, sizeof job);
    gpu_.dispatch(count_, {uniform, {1, counters}, {2, counts_}, {3, keys_[0]}}, groups);
    gpu_.dispatch(offsets_, {uniform, {2, counts_}}, digits);
    gpu_.dispatch(scatter_,
                  {uniform,
                   {1, counters},
                   {2, counts_},
                   {3, keys_[0]},
                   {4, values_[0]},
                   {5, keys_[1]},
                   {6, values_[1]}},
                  groups);
    std::swap(keys_[0], keys_[1]);
    std::swap(values_[0], values_[1]);
  }
}

}  // namespace diorama::render
