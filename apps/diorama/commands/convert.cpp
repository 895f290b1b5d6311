#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_convert(Command program) {
  struct Arguments {
    std::string from;
    std::string to;
    diorama::ConvertOptions options;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("convert", "Write splats in another format, or a model as splats");
  command.required("IN", given->from, "SPZ, PLY, SOG, .splat, .ksplat, glTF or a model");
  command.required("OUT", given->to, "A .spz, .ply or .sog file");
  command.optional(
      "--spz-version", "2|3|4",
      whole_number(2, 4, [given](std::size_t version) { given->options.spz_version = version; }),
      "Default: 3");
  command.optional(
      "--points", "N",
      whole_number(1, 100'000'000, [given](std::size_t count) { given->options.points = count; }),
      "About how many a model becomes (default: 250000)");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return convert(engine, given->from, given->to, given->options)
        .transform([&](const diorama::ConvertReport& report) {
          for (const diorama::Problem& warning : report.warnings) {
            std::cerr << line_for(warning) << '\n';
          }
          std::cout << diorama::printable(given->to) << ": " << report.points << " points\n";
          return Status::success;
        });
  }));
}

}  // namespace cli
