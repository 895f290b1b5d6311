#pragma once

#include <quickjs.h>

#include <cstddef>

namespace diorama::script {

/// The memory of one script.
struct Allowance {
  size_t limit = 0;
  size_t used = 0;
  bool exceeded = false;
};

/// An allocator that charges each block to the allowance that `*current` points to, if any.
JSRuntime* new_runtime(Allowance** current);

}  // namespace diorama::script
