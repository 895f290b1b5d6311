#pragma once

#include <diorama/engine.h>

#include "audio/mixer.h"
#include "world/world.h"

namespace diorama::engine {

/// Sends what is heard in one world to the speakers or to a recording.
class Sound {
 public:
  Result<> open(SoundOutput output);
  /// After each step of the world that is heard.
  void step(world::World& world);
  /// After each step of another world. Its flat sounds start with the next `step`.
  void overhear(world::World& world);
  /// Stops the loops of a world that is no longer heard.
  void hush();
  void cue(scene::SoundCue cue);
  Result<> write_recording(const std::string& file) const;

 private:
  std::unique_ptr<audio::Mixer> mixer_;
  std::optional<assets::Sound> recording_;
  scene::SoundFrame frame_;
  std::vector<scene::SoundCue> cues_;
};

}  // namespace diorama::engine
