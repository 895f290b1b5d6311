#include "render/gpu/splats/gpu_sort.h"

#include <algorithm>

namespace diorama::render {
namespace {

/// Enough to fill the largest cards, and few enough that the counts between passes stay small.
constexpr size_t most_groups = 1024;
constexpr size_t digits = 256;

}  // namespace

uint32_t groups_for(size_t length) {
  return std::clamp<size_t>(divide_up<size_t>(length, 2048), 1, most_groups);
}

GpuSort::GpuSort(Gpu& gpu, const Kernels& kernels, uint32_t count_in, uint32_t count_out)
    : gpu_(gpu),
      kernels_(kernels),
      count_in_(count_in),
      count_out_(count_out),
      counts_(gpu.buffer(digits * (most_groups + 1) * sizeof(uint32_t), WGPUBufferUsage_Storage)) {}

void GpuSort::reserve(size_t length) {
  for (size_t side = 0; side < 2; ++side) {
    gpu_.reserve(keys_[side], length * sizeof(uint32_t), WGPUBufferUsage_Storage);
    gpu_.reserve(values_[side], length * sizeof(uint32_t), WGPUBufferUsage_Storage);
  }
}

size_t GpuSort::capacity() const {
  return std::min<size_t>(wgpuBufferGetSize(keys().get()) / sizeof(uint32_t), most_keys);
}

void GpuSort::sort(const Buffer& counters, size_t length, uint32_t bits) {
  const uint32_t groups = groups_for(length);
  for (uint32_t pass = 0; pass * 8 < bits; ++pass) {
    const std::array job{pass * 8, groups, pass == 0 ? count_in_ : count_out_, count_out_};
    const Binding uniform = gpu_.constants(0, bytes_of(job));
    gpu_.dispatch(kernels_.count_digits, {uniform, {1, counters}, {2, counts_}, {3, keys_[0]}},
                  groups);
    gpu_.dispatch(kernels_.place_digits, {uniform, {2, counts_}}, digits);
    gpu_.dispatch(kernels_.scatter,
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
