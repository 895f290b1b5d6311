#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace diorama {

/// Deflate cannot expand data by more than this.
inline constexpr size_t deflate_at_best = 1032;

static_assert(std::endian::native == std::endian::little, "file formats are read in place");

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

/// The caller has checked that `sizeof(T)` bytes lie at `at`.
template <class T>
T read_as(const uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class Range>
ByteView bytes_of(const Range& range) {
  return {reinterpret_cast<const uint8_t*>(std::data(range)),
          std::size(range) * sizeof(*std::data(range))};
}

template <class T>
ByteView bytes_of_value(const T& value) {
  return {reinterpret_cast<const uint8_t*>(&value), sizeof value};
}

inline void append(Bytes& to, ByteView more) {
  to.insert(to.end(), more.begin(), more.end());
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// FNV-1a: tells states apart, and is no defence against someone who wants a collision.
inline uint64_t hash_bytes(ByteView bytes, uint64_t hash = 0xcbf29ce484222325) {
  for (const uint8_t byte : bytes) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
  return hash;
}

/// Faster than `hash_bytes`, and may differ between builds, so it is never stored.
inline size_t fingerprint_of(ByteView bytes) {
  return std::hash<std::string_view>()(text_of(bytes));
}

template <class T>
constexpr T divide_up(T amount, T step) {
  return (amount + step - 1) / step;
}

}  // namespace diorama
