#pragma once

#include "core/random.h"
#include "scene/frame.h"
#include "world/environment/zones.h"

namespace diorama::world {

/// What is heard of a world's sound definitions: its soundscapes, emitters and triggers. Nothing
/// here is simulated state.
class Soundscapes {
 public:
  Soundscapes(load::Content& content, const Things& things, const Zones& zones);

  void play(Index definition, vec3 position, float volume = 1);
  /// Adds one step's sound to a frame whose listener is set.
  void fill(scene::SoundFrame& frame);
  /// In place of `fill`, for a world that has no listener: the cues that come from no position.
  void take_flat(std::vector<scene::SoundCue>& heard);
  /// Drops what nobody was there to hear.
  void forget() { cues_.clear(); }

 private:
  struct Cue {
    Index definition;
    vec3 position;
    float volume;
  };

  /// Nothing if it is out of earshot, or cannot be read.
  std::optional<scene::SoundCue> voice(const Cue& cue, size_t variant,
                                       const scene::SoundFrame& frame);
  void add_loop(uint64_t key, const Cue& cue, scene::SoundFrame& frame);
  void take_cues(const scene::SoundFrame& frame, std::vector<scene::SoundCue>& heard);
  void add_soundscapes(scene::SoundFrame& frame);

  load::Content& content_;
  const Ambience& ambience_;
  const Things& things_;
  const Zones& zones_;
  Random random_;
  std::vector<Cue> cues_;
  std::vector<float> weights_;
  std::vector<float> music_;   ///< How loud each soundscape's is.
  std::vector<bool> sounded_;  ///< For each emitter that does not loop.
  bool started_ = false;
};

}  // namespace diorama::world
