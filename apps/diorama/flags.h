#pragma once

#include <diorama/diorama.h>

#include "readers.h"

// The flags that several commands have.

namespace cli {

/// What to open, and how.
struct Opening {
  std::string address;
  /// A scan straight from a trainer is often larger than a game would let one file be.
  diorama::EngineOptions engine{
      .limits = {.source_bytes = std::size_t{4} << 30, .decoded_bytes = std::size_t{4} << 30}};
  diorama::LoadOptions load;
  diorama::GameOptions game;  ///< Its `load` is replaced by the one above.
  std::vector<std::string> packages;
  std::vector<std::string> scripts;
};

inline constexpr const char* about_world =
    "A world's folder or record, a splat, model or authoring file, or the URL of one";
inline constexpr const char* about_root =
    "The folder up to which a .world may reach (default: its own)";

inline constexpr const char* about_package = "A .ferret file, or the URL of one";

void add_key_flags(Command command, diorama::Keys& keys);
void add_opening_flags(Command command, Opening& opening);
/// Those, and the flags about packages and code.
void add_game_flags(Command command, Opening& opening);
void add_view_flags(Command command, diorama::RenderOptions& view);

}  // namespace cli
