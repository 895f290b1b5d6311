#include "opening.h"

#include <iostream>

#include "interruption.h"
#include "progress.h"

namespace cli {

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

diorama::Result<diorama::Game> start_game(const diorama::Engine& engine, const Opening& opening) {
  diorama::GameOptions options = opening.game;
  options.load = opening.load;
  options.interrupted = is_interrupted;
  diorama::Game game(engine, options);
  diorama::Result<> outcome = game.start(opening.address);

  for (const std::string& address : opening.packages) {
    outcome = outcome.and_then([&] { return game.mount(address).transform([](const auto&) {}); });
  }
  for (const std::string& file : opening.scripts) {
    outcome = outcome.and_then([&] { return game.run_script(file); });
  }
  for (const diorama::PackageInfo& package : game.packages()) {
    if (package.signature == diorama::Signature::unchecked) {
      std::cerr << "note: " << package.id << ": " << signature_text(package) << '\n';
    }
  }
  return outcome.transform([&] { return std::move(game); });
}

Action with_engine(std::function<diorama::Result<Status>(diorama::Engine&)> run) {
  return [run = std::move(run)] {
    return diorama::Engine::create({.headless = true, .limits = Opening().engine.limits})
        .and_then([&](diorama::Engine engine) { return run(engine); });
  };
}

}  // namespace cli
