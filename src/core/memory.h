#pragma once

#include <cstddef>
#include <vector>

namespace diorama {

/// The most memory that this program has held. `getrusage` would count that of its parent too.
size_t peak_bytes();

/// Asks the system to back whatever it can of a block with 2 MiB pages.
void prefer_large_pages(void* start, size_t bytes);

/// A vector that may hold many megabytes, whose first touch costs less with large pages.
template <class T>
std::vector<T> large_vector(size_t count) {
  std::vector<T> all;
  all.reserve(count);
  prefer_large_pages(all.data(), count * sizeof(T));
  all.resize(count);
  return all;
}

}  // namespace diorama
