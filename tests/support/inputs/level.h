#pragma once

#include <diorama/game.h>

#include "support/inputs/scenes.h"

namespace diorama::test {

/// A Ferret level that is being put together from named boxes. It starts with a floor 20 m across.
struct Level {
  Level();

  void add_box(const std::string& name, vec3 corner, vec3 opposite, int parent = -1);
  /// A wall across x at z = 0, with a gap of this width in its middle.
  void add_wall(float gap);
  /// `members` are the manifest's, beside a spawn at z = 5. Returns the folder.
  std::string write(const std::string& members = "", const std::string& below = ".") const;
  World play(const std::string& members = "", LoadOptions options = {}) const;

  Folder folder;
  assets::Model model;
};

/// A patient game that has arrived in its first level.
Game start_game(const Engine& engine, const std::string& address, GameOptions options = {});
/// The JSON of the last advance's events, joined.
std::string told(const Game& game);
/// Advances until a `go_to` has ended, and says whether it reached its goal.
bool arrives(World& world);

}  // namespace diorama::test
