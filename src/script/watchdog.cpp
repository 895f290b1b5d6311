#include "script/watchdog.h"

#include <pthread.h>

#include <cmath>
#include <utility>

namespace diorama::script {
namespace {

constexpr std::chrono::milliseconds every{25};

double seconds_of(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

double thread_seconds() {
  return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

Watchdog::Watchdog(std::function<void(bool)> alarm)
    : alarm_(std::move(alarm)),
      deadline_(INFINITY),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::set_deadline(double deadline) {
  const std::scoped_lock lock(mutex_);
  pthread_getcpuclockid(pthread_self(), &clock_);
  deadline_ = deadline;
  if (std::exchange(ringing_, false)) {
    alarm_(false);
  }
}

void Watchdog::watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, stop, every, [&] { return stop.stop_requested(); })) {
    if (std::isfinite(deadline_) && seconds_of(clock_) > deadline_) {
      ringing_ = true;
      alarm_(true);
    }
  }
}

}  // namespace diorama::script
