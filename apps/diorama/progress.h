#pragma once

#include "flags.h"

// What the commands say on standard error.

namespace cli {

struct Opened {
  diorama::Engine engine;
  diorama::World world;
};

/// Loads all that a repeatable result needs. A long load shows a bar, on a terminal.
diorama::Result<Opened> open_fully(Opening opening);

/// `warning: file: path: message`.
std::string line_for(const diorama::Problem& problem);
/// Prints the world's problems but the first `told`, and returns how many it has.
std::size_t tell_problems(const diorama::World& world, std::size_t told = 0);

}  // namespace cli
