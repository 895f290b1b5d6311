#include <algorithm>
#include <iostream>
#include <map>

#include "measuring.h"

/// Runs the benchmarks that are named, or all. It exits with 1 if a target is missed.
int main(int count, char** words) try {
  namespace benchmark = diorama::benchmark;
  const std::map<std::string_view, void (*)(benchmark::Report&)> all{
      {"splats", benchmark::splats},
      {"physics", benchmark::physics},
      {"heap", benchmark::heap},
      {"points", benchmark::many_points},
      {"memory", benchmark::memory},
      {"crowd", benchmark::crowd},
      {"make", benchmark::making},
      {"make-large", benchmark::making_large},
      {"cut", benchmark::cutting},
      {"load", benchmark::background_load},
      {"laps", benchmark::laps},
      {"entities", benchmark::entities},
      {"characters", benchmark::characters},
      {"walks", benchmark::walks},
      {"worlds", benchmark::many_worlds},
      {"streaming", benchmark::streaming_start}};
  const std::vector<std::string_view> named(words + 1, words + count);
  if (!std::ranges::all_of(named, [&](std::string_view name) { return all.contains(name); })) {
    std::cerr << "usage: diorama_benchmarks";
    for (const auto& [name, run] : all) {
      std::cerr << " [" << name << ']';
    }
    std::cerr << '\n';
    return 2;
  }
  benchmark::Report report;
  for (const auto& [name, run] : all) {
    if (named.empty() || std::ranges::contains(named, name)) {
      std::cout << name << '\n';
      run(report);
    }
  }
  return report.missed() ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
