#include "physics/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <cstdlib>
#include <mutex>
#include <new>

namespace diorama::physics {
namespace {

void* or_throw(void* memory) {
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  return memory;
}

/// Jolt writes through whatever its allocator returns. An exception passes through its code, which
/// has no handlers and so leaks what it was building, and ends as an error of the load.
void register_allocator() {
  JPH::RegisterDefaultAllocator();
  JPH::Allocate = [](size_t size) { return or_throw(std::malloc(size)); };
  JPH::Reallocate = [](void* block, size_t /*old_size*/, size_t size) {
    return or_throw(std::realloc(block, size));
  };
  JPH::AlignedAllocate = [](size_t size, size_t alignment) {
    return or_throw(std::aligned_alloc(alignment, JPH::AlignUp(size, alignment)));
  };
}

}  // namespace

void start_jolt() {
  static std::once_flag started;
  std::call_once(started, [] {
    // A host that uses Jolt itself has done this already.
    if (JPH::Factory::sInstance == nullptr) {
      register_allocator();
      JPH::Factory::sInstance = new JPH::Factory;
      JPH::RegisterTypes();
    }
  });
}

}  // namespace diorama::physics
