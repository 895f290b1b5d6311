#include <atomic>
#include <cstdlib>
#include <new>

#include "measuring.h"

namespace {
std::atomic<size_t> calls = 0;
}  // namespace

size_t diorama::benchmark::allocations() {
  return calls;
}

void* operator new(size_t size) {
  calls.fetch_add(1, std::memory_order_relaxed);
  if (void* memory = std::malloc(size)) {
    return memory;
  }
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
