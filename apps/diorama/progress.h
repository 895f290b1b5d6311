#pragma once

#include "flags.h"

// What the commands say on standard error.

namespace cli {

struct Opened {
  diorama::Engine engine;
  diorama::World world;
};

/// Loads all that a repeatable result needs.
diorama::Result<Opened> open_fully(Opening opening);

/// Starts the game at the opening's address, with its packages and scripts.
diorama::Result<diorama::Game> start_game(const diorama::Engine& engine, const Opening& opening);
/// A long load shows a bar, on a terminal.
void wait_with_bar(diorama::Load& load);

/// Runs a command in an engine of its own that has no graphics.
Action with_engine(std::function<diorama::Result<Status>(diorama::Engine&)> run);
/// To the centimetre.
std::string text_of(diorama::Vec3 point, std::string_view between = ",");
std::string summary_of(const diorama::PackageInfo& package);

/// Prints a game's new problems, its failures, and what its scripts log.
class Teller {
 public:
  void tell(const diorama::Game& game);

 private:
  const diorama::Description* description_ = nullptr;
  std::size_t told_ = 0;
};

/// `warning: file: path: message`.
std::string line_for(const diorama::Problem& problem);
/// Prints the world's problems but the first `told`, and returns how many it has.
std::size_t tell_problems(const diorama::World& world, std::size_t told = 0);

}  // namespace cli
