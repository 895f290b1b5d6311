#include "physics/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

#include "physics/reserve.h"

namespace diorama::physics {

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
