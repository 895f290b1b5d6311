#pragma once

#include "core/random.h"
#include "world/things/things.h"

namespace diorama::world {

/// The sounds that a world's last step has started, for whoever listens to it.
struct Sounds {
  struct Cue {
    Index sound;
    vec3 position;
    float volume = 1;
  };

  /// Picks the knock's sound, whether anyone listens or not, so that listening changes no state.
  void knock(Things& things, Index thing, float strength);
  void play(Index definition, vec3 position) { cues.push_back({definition, position}); }

  std::vector<Cue> knocks;  ///< Of assets.
  std::vector<Cue> cues;    ///< Of sound definitions.
  Random random;
  size_t knocks_played = 0;
};

}  // namespace diorama::world
