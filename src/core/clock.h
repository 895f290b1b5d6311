#pragma once

#include <chrono>

namespace diorama {

using Clock = std::chrono::steady_clock;

class Stopwatch {
 public:
  [[nodiscard]] double milliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

  /// The milliseconds so far; the watch starts again.
  double lap() {
    const double elapsed = milliseconds();
    start_ = Clock::now();
    return elapsed;
  }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace diorama
