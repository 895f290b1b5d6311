#pragma once

#include <array>

#include "render/gpu/gpu.h"

namespace diorama::render {

/// How many groups of 256 threads share out a list of at most this length.
uint32_t groups_for(size_t length);

/// 32-bit keys with 32-bit values, and a stable radix sort of them that never waits on the CPU.
class GpuSort {
 public:
  /// The list's length is read from `counters[count_in]`. Keys with all bits set are dropped, and
  /// the length without them is written to `counters[count_out]`.
  GpuSort(Gpu& gpu, uint32_t count_in, uint32_t count_out);

  void reserve(size_t length);
  [[nodiscard]] size_t capacity() const;
  [[nodiscard]] const Buffer& keys() const { return keys_[0]; }
  [[nodiscard]] const Buffer& values() const { return values_[0]; }

  /// Sorts by the lowest `bits` of the keys, rounded up to whole bytes. Once for each submit.
  void sort(const Buffer& counters, size_t longest, uint32_t bits);

 private:
  Gpu& gpu_;
  uint32_t count_in_;
  uint32_t count_out_;
  ComputePipeline count_;
  ComputePipeline offsets_;
  ComputePipeline scatter_;
  Buffer passes_;
  Buffer counts_;
  std::array<Buffer, 2> keys_;
  std::array<Buffer, 2> values_;
};

}  // namespace diorama::render
