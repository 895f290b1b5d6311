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

// Holds this process to a deadline, by a signal that comes as it uses CPU time.

namespace watchdog {

/// Both are called from a signal handler. `late` is called once the deadline has passed, and
/// `stuck` if the script has still not stopped a little later.
void start(void (*late)(), void (*stuck)());

/// The CPU time that the process has used.
double now();
/// Infinity is none.
void set_deadline(double seconds);

}  // namespace watchdog

}  // namespace diorama::script
