#pragma once

#include <memory>

#include "assets/sound.h"
#include "scene/frame.h"

namespace diorama::audio {

inline constexpr uint32_t recording_rate = 48000;

/// Plays what one world's listener hears.
class Mixer {
 public:
  /// Null when there is no sound card, which is not an error.
  static std::unique_ptr<Mixer> for_speakers();
  /// Mixes in stereo, only when `record` asks.
  static Result<std::unique_ptr<Mixer>> for_recording();

  virtual ~Mixer() = default;

  /// Moves the listener, keeps the room's loops going and starts the cues.
  virtual void play(const scene::SoundFrame& frame) = 0;
  /// Appends the next `frames` of sound.
  virtual void record(size_t frames, assets::Sound& to) = 0;
};

}  // namespace diorama::audio
