#include "script/process/limits.h"

#include <pthread.h>
#include <sys/time.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "script/module.h"

namespace diorama::script {

namespace {

/// Given once the limit is reached, so that the error can say where that happened.
constexpr size_t spare_bytes = size_t{256} << 10;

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
    const size_t limit = owner->limit + (owner->exceeded && owner->limit != 0 ? spare_bytes : 0);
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

namespace watchdog {
namespace {

constexpr timeval every{0, 5000};
/// Seconds for a script to be stopped in, so that its line can be told and its process kept.
constexpr double grace = 0.05;

std::atomic<double> deadline = INFINITY;
void (*on_late)() = nullptr;
void (*on_stuck)() = nullptr;

void look(int /*signal*/) {
  const double over = now() - deadline;
  if (over > 0) {
    (over > grace ? on_stuck : on_late)();
  }
}

}  // namespace

void start(void (*late)(), void (*stuck)()) {
  on_late = late;
  on_stuck = stuck;
  std::signal(SIGPROF, look);
  // The host's thread may have had signals blocked, which a child inherits.
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const itimerval timer{every, every};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

double now() {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void set_deadline(double seconds) {
  deadline = seconds;
}

}  // namespace watchdog

}  // namespace diorama::script
