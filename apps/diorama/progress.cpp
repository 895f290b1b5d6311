#include "progress.h"

#include <unistd.h>

#include <indicators/progress_bar.hpp>
#include <iostream>

namespace cli {
namespace {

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

}  // namespace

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

diorama::Result<Opened> open_fully(Opening opening) {
  opening.load.patient = true;
  opening.engine.headless = true;
  return diorama::Engine::create(opening.engine).and_then([&](diorama::Engine engine) {
    diorama::Load load = engine.load_async(opening.address, opening.load);
    wait_with_bar(load);
    return load.take().and_then([&](diorama::World world) {
      return world.finish_loading().transform([&] {
        tell_problems(world);
        return Opened{std::move(engine), std::move(world)};
      });
    });
  });
}

}  // namespace cli
