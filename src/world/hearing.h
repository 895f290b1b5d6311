#pragma once

#include "core/random.h"
#include "scene/frame.h"
#include "world/things/things.h"

namespace diorama::world {

/// Turns a world's knocks and loops into what its listener hears.
class Hearing {
 public:
  Hearing(load::Content& content, Things& things);

  /// Picks the knock's sound, whether anyone listens or not, so that listening changes no state.
  void knock(const Knock& knock);
  /// The loops that are in, and the knocks since the last call.
  void fill(scene::SoundFrame& frame);

  /// Drops the knocks that nobody was there to hear.
  void forget() { cues_.clear(); }

  Random random;
  size_t played = 0;

 private:
  struct Cue {
    Index asset;
    vec3 position;
    float strength;
  };

  load::Content& content_;
  Things& things_;
  std::vector<Cue> cues_;
};

}  // namespace diorama::world
