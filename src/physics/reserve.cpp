#include "physics/reserve.h"

#include "physics/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

namespace diorama::physics {

/// Its pages are untouched until they are lent, so until then it costs only addresses.
struct Reserve::Fund {
  explicit Fund(size_t bytes)
      : memory(static_cast<std::byte*>(::operator new(bytes)), ::operator delete), size(bytes) {}

  std::unique_ptr<std::byte, void (*)(void*)> memory;
  size_t size;
  size_t used = 0;
  Fund* drawn_before = nullptr;
};

namespace {

// Jolt's allocator is the process's and is given no context, so these are global too.
thread_local Reserve::Fund* open_fund = nullptr;
/// The funds that have lent. Jolt may keep a block for ever, so they are never freed.
std::atomic<Reserve::Fund*> last_drawn = nullptr;

bool is_lent(const void* block) {
  for (const Reserve::Fund* fund = last_drawn; fund != nullptr; fund = fund->drawn_before) {
    if (std::greater_equal<>()(block, fund->memory.get()) &&
        std::less<>()(block, fund->memory.get() + fund->size)) {
      return true;
    }
  }
  return false;
}

void* borrow(size_t size, size_t alignment) {
  static std::mutex borrowing;
  const std::scoped_lock lock(borrowing);
  Reserve::Fund* fund = open_fund;
  size_t room = size + alignment;
  if (fund == nullptr || room > fund->size - fund->used) {
    throw std::bad_alloc();
  }
  if (fund->used == 0) {
    fund->drawn_before = last_drawn;
    last_drawn = fund;
  }
  void* block = fund->memory.get() + std::exchange(fund->used, fund->used + room);
  return std::align(alignment, size, block, room);
}

void* allocate(size_t size) {
  void* block = std::malloc(size);
  return block != nullptr ? block : borrow(size, alignof(std::max_align_t));
}

void* allocate_aligned(size_t size, size_t alignment) {
  void* block = std::aligned_alloc(alignment, JPH::AlignUp(size, alignment));
  return block != nullptr ? block : borrow(size, alignment);
}

void release(void* block) {
  if (!is_lent(block)) {
    std::free(block);
  }
}

void* reallocate(void* block, size_t old_size, size_t size) {
  if (void* grown = is_lent(block) ? nullptr : std::realloc(block, size)) {
    return grown;
  }
  void* moved = allocate(size);
  std::copy_n(static_cast<std::byte*>(block), std::min(old_size, size),
              static_cast<std::byte*>(moved));
  release(block);
  return moved;
}

}  // namespace

Reserve::Loan::Loan(const Reserve& reserve)
    : outer_(std::exchange(open_fund, reserve.fund_.get())) {}

Reserve::Loan::~Loan() {
  open_fund = outer_;
}

Reserve::Reserve(size_t bytes) : bytes_(bytes), fund_(std::make_unique<Fund>(bytes)) {}

Reserve::~Reserve() {
  retire();
}

void Reserve::retire() {
  if (fund_->used != 0) {
    std::ignore = fund_.release();
  }
}

Reserve::Loan Reserve::open() {
  if (fund_->used != 0) {
    auto fresh = std::make_unique<Fund>(bytes_);
    retire();
    fund_ = std::move(fresh);
  }
  return Loan(*this);
}

void start_jolt() {
  static std::once_flag started;
  std::call_once(started, [] {
    // A host that uses Jolt itself has done this already.
    if (JPH::Factory::sInstance == nullptr) {
      JPH::Allocate = allocate;
      JPH::Reallocate = reallocate;
      JPH::Free = release;
      JPH::AlignedAllocate = allocate_aligned;
      JPH::AlignedFree = release;
      JPH::Factory::sInstance = new JPH::Factory;
      JPH::RegisterTypes();
    }
  });
}

}  // namespace diorama::physics
