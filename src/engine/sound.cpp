#include "engine/sound.h"

#include "io/output.h"
#include "scene/rules.h"

namespace diorama::engine {

Result<> Sound::open(SoundOutput output) {
  if (output == SoundOutput::speakers) {
    mixer_ = audio::Mixer::for_speakers();
  } else if (output == SoundOutput::recording) {
    mixer_ = DIORAMA_TRY(audio::Mixer::for_recording());
    recording_ = {.rate = audio::recording_rate, .channels = 2};
  }
  return {};
}

void Sound::step(view::Listener& listener) {
  const std::scoped_lock lock(mutex_);
  if (!mixer_) {
    return;
  }
  listener.fill(frame_);
  frame_.cues.append_range(cues_);
  cues_.clear();
  mixer_->play(frame_);
  if (recording_) {
    mixer_->record(std::lround(audio::recording_rate * scene::step_seconds), *recording_);
  }
}

void Sound::overhear(view::Listener& listener) {
  const std::scoped_lock lock(mutex_);
  if (mixer_) {
    listener.take_flat(cues_);
  }
}

void Sound::hush() {
  const std::scoped_lock lock(mutex_);
  frame_ = {.listener = frame_.listener};
  if (mixer_) {
    mixer_->play(frame_);
  }
}

void Sound::cue(scene::SoundCue cue) {
  const std::scoped_lock lock(mutex_);
  if (mixer_) {
    cues_.push_back(std::move(cue));
  }
}

Result<> Sound::write_recording(const std::string& file) const {
  const std::scoped_lock lock(mutex_);
  if (!recording_) {
    return fail("nothing was recorded: the engine's sound output is not a recording");
  }
  return io::write_output(file, FileKind::wav, DIORAMA_TRY(assets::encode_wav(*recording_)));
}

}  // namespace diorama::engine
