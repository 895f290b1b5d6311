#include "progress.h"

#include <unistd.h>

#include <cmath>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <sstream>
#include <utility>

namespace cli {

using namespace std::chrono_literals;

void wait_with_bar(diorama::Load& load) {
  load.wait_for(300ms);
  if (load.done() || isatty(STDERR_FILENO) == 0) {
    return;
  }
  namespace option = indicators::option;
  indicators::ProgressBar bar{option::BarWidth{30}, option::PrefixText{"Loading "},
                              option::ShowPercentage{true}, option::Stream{std::cerr}};
  for (; !load.done(); load.wait_for(100ms)) {
    bar.set_option(option::PostfixText{load.stage()});
    bar.set_progress(static_cast<std::size_t>(99 * load.progress()));
  }
  std::cerr << "\r\033[K" << std::flush;
}

std::string line_for(const diorama::Problem& problem) {
  return (problem.severity == diorama::Severity::error ? "error: " : "warning: ") + problem.text();
}

std::size_t tell_problems(const diorama::World& world, std::size_t told) {
  const std::vector<diorama::Problem> problems = world.problems();
  for (; told < problems.size(); ++told) {
    // The world plays without what these are about.
    std::cerr << "warning: " << problems[told].text() << '\n';
  }
  return told;
}

std::string text_of(diorama::Vec3 point, std::string_view between) {
  const auto shown = [](float value) { return std::round(value * 100) / 100 + 0.0F; };
  return (std::ostringstream() << shown(point.x) << between << shown(point.y) << between
                               << shown(point.z))
      .str();
}

std::string summary_of(const diorama::PackageInfo& package) {
  return diorama::printable(package.id + " " + package.version) + ", " +
         std::to_string(package.files) + " files that match their hashes" +
         (package.encrypted ? ", encrypted" : "");
}

void tell_failures(const diorama::Game& game) {
  for (const diorama::GameEvent& event : game.events()) {
    if (event.kind.ends_with(":failed")) {
      std::cerr << "warning: " << event.text << '\n';
    }
  }
}

void Teller::tell(const diorama::Game& game) {
  for (const diorama::GameEvent& event : game.events()) {
    if (!event.text.empty() && event.kind != "say") {
      std::cerr << (event.kind == "log" ? "" : "warning: ") << event.text << '\n';
    }
  }
  if (const diorama::World* world = game.world()) {
    const bool same = std::exchange(description_, &world->description()) == &world->description();
    told_ = tell_problems(*world, same ? told_ : 0);
  }
}

}  // namespace cli
