#pragma once

#include "flags.h"

namespace cli {

struct Opened {
  diorama::Engine engine;
  diorama::World world;
};

/// Loads all that a repeatable result needs.
diorama::Result<Opened> open_fully(Opening opening);

/// Starts the game at the opening's address, with its packages and scripts.
diorama::Result<diorama::Game> start_game(const diorama::Engine& engine, const Opening& opening);

/// Runs a command in an engine of its own that has no graphics.
Action with_engine(std::function<diorama::Result<Status>(diorama::Engine&)> run);

}  // namespace cli
