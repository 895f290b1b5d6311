#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama::benchmark {

/// Prints figures, and remembers whether one missed its target.
class Report {
 public:
  static void note(std::string_view what, double value);
  void at_most(std::string_view what, double value, double target);
  void at_least(std::string_view what, double value, double target);

  [[nodiscard]] bool missed() const { return missed_; }

 private:
  void judge(std::string_view what, double value, std::string_view bound, double target, bool met);

  bool missed_ = false;
};

double percentile(std::vector<double> values, double share);
/// The CPU time that the calling thread has used.
double thread_milliseconds();
double resident_mebibytes();
/// The most that the process has held since `forget_peak`.
double peak_mebibytes();
void forget_peak();
double gzip_milliseconds(const std::string& file);
/// Calls of `operator new` so far, on any thread. Jolt allocates by another way.
size_t allocations();

// The benchmarks.
void splats(Report& report);
void memory(Report& report);
void many_points(Report& report);
void crowd(Report& report);
void making(Report& report);
void making_large(Report& report);
void cutting(Report& report);
void physics(Report& report);
void heap(Report& report);
void background_load(Report& report);
void laps(Report& report);
void entities(Report& report);
void streaming_start(Report& report);
void many_worlds(Report& report);
void characters(Report& report);
void walks(Report& report);

}  // namespace diorama::benchmark
