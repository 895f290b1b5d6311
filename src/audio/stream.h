#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <thread>

#include "audio/openal.h"

namespace diorama::audio {

/// Plays a long sound on a source, from a queue of buffers. A thread of its own fills them, so it
/// goes on while a game is paused. Whoever makes, fills or ends one has its context current.
class Stream {
 public:
  Stream(ALuint source, SoundRef sound, assets::SoundReader reader);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  /// A mix that runs faster than the clock calls this itself.
  void fill();

  std::atomic<bool> loops = false;

 private:
  ALuint source_;
  SoundRef sound_;
  assets::SoundReader reader_;
  std::array<ALuint, 4> buffers_{};
  std::vector<ALuint> spare_;
  std::vector<int16_t> samples_;
  std::mutex filling_;
  std::jthread filler_;
};

}  // namespace diorama::audio
