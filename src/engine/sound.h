#pragma once

#include <diorama/engine.h>

#include "audio/mixer.h"
#include "view/listener.h"

namespace diorama::engine {

/// Sends what is heard in one world to the speakers or to a recording. Any thread may use it.
class Sound {
 public:
  Result<> open(SoundOutput output);
  /// After each step of the world that is heard.
  void step(view::Listener& listener);
  /// In place of a step while a game is paused. Only the game's own sounds go on.
  void idle();
  /// Replaces the game's own sounds, which are added to each step's. Their keys are their own.
  void set_played(std::vector<std::pair<uint64_t, scene::SoundCue>> played);
  void set_volume(float volume);
  /// After each step of another world. Its flat sounds start with the next `step`.
  void overhear(view::Listener& listener);
  /// Stops the loops of a world that is no longer heard.
  void hush();
  void cue(scene::SoundCue cue);
  Result<> write_recording(const std::string& file) const;

 private:
  void play();
  void record_step();

  mutable std::mutex mutex_;
  std::unique_ptr<audio::Mixer> mixer_;
  std::optional<assets::Sound> recording_;
  scene::SoundFrame frame_;
  std::vector<scene::SoundCue> cues_;
  std::vector<std::pair<uint64_t, scene::SoundCue>> played_;
  float volume_ = 1;
};

}  // namespace diorama::engine
