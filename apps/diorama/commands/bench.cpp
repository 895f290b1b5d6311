#include <iomanip>
#include <iostream>

#include "commands.h"
#include "flags.h"

namespace cli {
namespace {

struct BenchArguments {
  Opening opening;
  diorama::RenderOptions view;
  std::size_t frames = 60;
  diorama::BenchOptions each;
  bool json = false;
};

void print(const diorama::BenchReport& report) {
  const auto row = [](const std::string& name, double value, std::string_view unit) {
    std::cout << std::left << std::setw(20) << name << std::right << std::fixed
              << std::setprecision(2) << std::setw(9) << value << ' ' << unit << '\n';
  };
  row("load", report.load_milliseconds, "ms");
  row("frame, median", report.frame_milliseconds, "ms");
  row("frame, 99%", report.frame_p99_milliseconds, "ms");
  for (const auto& [name, milliseconds] : report.stats.stages) {
    row("  " + std::string(name), milliseconds, "ms");
  }
  row("peak memory", report.peak_bytes / 1048576.0, "MiB");
}

diorama::Result<Status> measure(const BenchArguments& given) {
  return diorama::Engine::create(given.opening.engine)
      .and_then([&](diorama::Engine engine) {
        return bench(engine, given.opening.address, given.opening.load, given.view, given.frames,
                     given.each);
      })
      .transform([&](const diorama::BenchReport& report) {
        if (given.json) {
          std::cout << to_json(report) << '\n';
        } else {
          print(report);
        }
        return Status::success;
      });
}

}  // namespace

void add_bench(Command program) {
  const auto given = std::make_shared<BenchArguments>();
  Command command = program.add("bench", "Time a load and its frames");
  command.required("WORLD", given->opening.address, about_world);
  command.optional(
      "--frames", "N",
      whole_number(1, 1'000'000, [given](std::size_t count) { given->frames = count; }),
      "How many to draw (default: 60)");
  command.flag("--images", given->each.images, "Also fetch each picture's colour, depth and ids");
  command.optional("--views", "N",
                   whole_number(1, 4096, [given](std::size_t count) { given->each.views = count; }),
                   "Cameras in each frame, turned evenly round the vertical (default: 1)");
  command.flag("--json", given->json, "Print one JSON value");
  add_view_flags(command, given->view);
  add_opening_flags(command, given->opening);
  command.on_run([given] { return measure(*given); });
}

}  // namespace cli
