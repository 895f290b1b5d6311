#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <array>
#include <atomic>
#include <mutex>
#include <thread>

#include "assets/sound.h"

namespace diorama::audio {

using SoundRef = std::shared_ptr<const assets::Sound>;

/// Makes a context current on this thread alone, so that two engines do not share one.
struct Current {
  explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
  ~Current() { alcSetThreadContext(nullptr); }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
};

inline ALint source_value(ALuint source, ALenum name) {
  ALint value = 0;
  alGetSourcei(source, name, &value);
  return value;
}

inline void fill_buffer(ALuint buffer, const assets::Sound& sound,
                        std::span<const int16_t> samples) {
  alBufferData(buffer, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
               static_cast<ALsizei>(samples.size_bytes()), static_cast<ALsizei>(sound.rate));
}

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
