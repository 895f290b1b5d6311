#pragma once

#include <cstddef>
#include <vector>

namespace diorama {

/// The most memory that this program has held. `getrusage` would count that of its parent too.
size_t peak_bytes();

/// Asks the system to back a large block that nothing has touched yet with huge pages.
void prefer_huge_pages(void* block, size_t bytes);

/// As `reserve`, for a list that may be large and will be filled. Faulting in its pages one by one
/// can take longer than filling them.
template <class T>
void reserve_large(std::vector<T>& list, size_t count) {
  list.reserve(count);
  prefer_huge_pages(list.data(), count * sizeof(T));
}

}  // namespace diorama
