#include "script/process/allowance.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace diorama::script {

namespace {

/// Given once the limit is reached, so that the error can say where that happened.
constexpr size_t grace = size_t{256} << 10;

struct alignas(std::max_align_t) Header {
  Allowance* owner;
  size_t size;
};

size_t size_of(const void* block) {
  return block != nullptr ? (static_cast<const Header*>(block) - 1)->size : 0;
}

void* allocate(JSMallocState* state, size_t size) {
  Allowance* owner = *static_cast<Allowance**>(state->opaque);
  if (owner != nullptr) {
    const size_t limit = owner->limit + (owner->exceeded && owner->limit != 0 ? grace : 0);
    if (size > limit - std::min(limit, owner->used)) {
      owner->exceeded = true;
      return nullptr;
    }
  }
  auto* header = static_cast<Header*>(std::malloc(sizeof(Header) + size));
  if (header == nullptr) {
    return nullptr;
  }
  *header = {owner, size};
  if (owner != nullptr) {
    owner->used += sizeof(Header) + size;
  }
  ++state->malloc_count;
  state->malloc_size += size;
  return header + 1;
}

void release(JSMallocState* state, void* block) {
  if (block != nullptr) {
    Header* header = static_cast<Header*>(block) - 1;
    if (header->owner != nullptr) {
      header->owner->used -= sizeof(Header) + header->size;
    }
    --state->malloc_count;
    state->malloc_size -= header->size;
    std::free(header);
  }
}

void* reallocate(JSMallocState* state, void* block, size_t size) {
  void* moved = size != 0 ? allocate(state, size) : nullptr;
  if (moved != nullptr && block != nullptr) {
    std::memcpy(moved, block, std::min(size, size_of(block)));
  }
  if (moved != nullptr || size == 0) {
    release(state, block);
  }
  return moved;
}

}  // namespace

JSRuntime* new_runtime(Allowance** current) {
  static constexpr JSMallocFunctions functions{allocate, release, reallocate, size_of};
  return JS_NewRuntime2(&functions, static_cast<void*>(current));
}

}  // namespace diorama::script
