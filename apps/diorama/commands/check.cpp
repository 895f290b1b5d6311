#include <algorithm>
#include <cmath>
#include <iostream>

#include "commands.h"
#include "progress.h"

namespace cli {
namespace {

void print(const diorama::CheckReport& report) {
  for (const diorama::Finding& finding : report.findings) {
    std::cout << (finding.severity == diorama::Severity::error ? "error: " : "warning: ")
              << finding.kind << " at " << text_of(finding.position) << ": "
              << diorama::printable(finding.message)
              << "\n  remedy: " << diorama::printable(finding.remedy) << '\n';
  }
  std::cout << std::round(report.walkable_area * 10) / 10
            << " m² can be walked; findings: " << report.findings.size() << '\n';
}

}  // namespace

void add_check(Command program) {
  struct Arguments {
    Opening opening;
    std::string map;
    bool json = false;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("check", "Play a world, and report what a player would trip over");
  command.required("WORLD", given->opening.address, about_world);
  command.optional("--map", given->map,
                   "A PNG to write: the walkable area and the findings, from above");
  command.flag("--json", given->json, "Print one JSON value");
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    given->opening.engine.headless = true;
    return diorama::Engine::create(given->opening.engine)
        .and_then([&](diorama::Engine engine) {
          return check_world(engine, given->opening.address, given->opening.load, given->map);
        })
        .transform([&](const diorama::CheckReport& report) {
          if (given->json) {
            std::cout << to_json(report) << '\n';
          } else {
            print(report);
          }
          const bool failed = std::ranges::contains(report.findings, diorama::Severity::error,
                                                    &diorama::Finding::severity);
          return failed ? Status::bad_input : Status::success;
        });
  });
}

}  // namespace cli
