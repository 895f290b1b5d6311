#pragma once

#include <diorama/diorama.h>

#include "arguments.h"

// The flags that several commands have.

namespace cli {

/// What to open, and how.
struct Opening {
  std::string address;
  diorama::EngineOptions engine;
  diorama::LoadOptions load;
};

inline constexpr const char* about_world =
    "A world's folder or record, a splat, model or authoring file, or the URL of one";
inline constexpr const char* about_root =
    "The folder up to which a .world may reach (default: its own)";

void add_opening_flags(Command command, Opening& opening);
void add_view_flags(Command command, diorama::RenderOptions& view);

/// Reads a whole number from `least` to `most`.
Reader whole_number(std::size_t least, std::size_t most, std::function<void(std::size_t)> take);
Reader number(float least, float most, std::function<void(float)> take);
/// Reads one of `words`, and gives its place among them.
Reader one_of(std::vector<std::string> words, std::function<void(std::size_t)> take);

}  // namespace cli
