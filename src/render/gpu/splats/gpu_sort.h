#pragma once

#include <array>

#include "render/gpu/pipelines.h"

namespace diorama::render {

/// With their values and their spare room, this many take 512 MB.
inline constexpr size_t most_keys = size_t{1} << 25;

/// How many groups of 256 threads share out a list of at most this length.
uint32_t groups_for(size_t length);

/// 32-bit keys with 32-bit values, and a stable radix sort of them that never waits on the CPU.
class GpuSort {
 public:
  /// The list's length is read from `counters[count_in]`. Keys with all bits set are dropped, and
  /// the length without them is written to `counters[count_out]`.
  GpuSort(Gpu& gpu, const Kernels& kernels, uint32_t count_in, uint32_t count_out);

  void reserve(size_t length);
  [[nodiscard]] size_t capacity() const;
  [[nodiscard]] const Buffer& keys() const { return keys_[0]; }
  [[nodiscard]] const Buffer& values() const { return values_[0]; }
  /// As long as the keys, and free for any use between sorts.
  [[nodiscard]] const Buffer& spare() const { return keys_[1]; }

  /// Sorts by the lowest `bits` of the keys, rounded up to whole bytes. A list of about `length`
  /// is shared out best.
  void sort(const Buffer& counters, size_t length, uint32_t bits);

 private:
  Gpu& gpu_;
  const Kernels& kernels_;
  uint32_t count_in_;
  uint32_t count_out_;
  Buffer counts_;
  std::array<Buffer, 2> keys_;
  std::array<Buffer, 2> values_;
};

}  // namespace diorama::render
