#include "measuring.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>

#include "core/clock.h"
#include "core/memory.h"
#include "core/text.h"

namespace diorama::benchmark {

void Report::note(std::string_view what, double value) {
  std::cout << text("  {:<56}{:>10.3f}\n", what, value) << std::flush;
}

void Report::judge(std::string_view what, double value, std::string_view bound, double target,
                   bool met) {
  std::cout << text("  {:<56}{:>10.3f}   {} {:.7g}{}\n", what, value, bound, target,
                    met ? "" : "   MISSED")
            << std::flush;
  missed_ |= !met;
}

void Report::at_most(std::string_view what, double value, double target) {
  judge(what, value, "at most", target, value <= target);
}

void Report::at_least(std::string_view what, double value, double target) {
  judge(what, value, "at least", target, value >= target);
}

double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(std::ceil(share * values.size())) - 1];
}

double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * time.tv_sec + 1e-6 * time.tv_nsec;
}

double resident_mebibytes() {
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE) / (1 << 20);
}

double peak_mebibytes() {
  return peak_bytes() / 1048576.0;
}

void forget_peak() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

double gzip_milliseconds(const std::string& file) {
  const Stopwatch watch;
  // NOLINTNEXTLINE(bugprone-command-processor): the yardstick is that very command
  return std::system(text("gzip -t '{}'", file).c_str()) == 0 ? watch.milliseconds() : NAN;
}

}  // namespace diorama::benchmark
