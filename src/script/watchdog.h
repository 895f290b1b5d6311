#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace diorama::script {

/// The CPU time that the calling thread has used.
double thread_seconds();

/// Watches a thread's CPU time from another thread.
class Watchdog {
 public:
  /// `alarm` is called with true once the deadline has passed, and with false when it is moved.
  explicit Watchdog(std::function<void(bool)> alarm);

  /// In the calling thread's `thread_seconds`. Infinity is none.
  void set_deadline(double deadline);

 private:
  void watch(const std::stop_token& stop);

  std::function<void(bool)> alarm_;
  std::mutex mutex_;
  std::condition_variable_any stopped_;
  clockid_t clock_ = CLOCK_MONOTONIC;
  double deadline_;
  bool ringing_ = false;
  std::jthread thread_;
};

}  // namespace diorama::script
