#pragma once

#include "flags.h"

// What the commands say on standard error.

namespace cli {

/// A long load shows a bar, on a terminal.
void wait_with_bar(diorama::Load& load);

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

/// Prints a game's failures alone.
void tell_failures(const diorama::Game& game);

/// `warning: file: path: message`.
std::string line_for(const diorama::Problem& problem);
/// Prints the world's problems but the first `told`, and returns how many it has.
std::size_t tell_problems(const diorama::World& world, std::size_t told = 0);

}  // namespace cli
