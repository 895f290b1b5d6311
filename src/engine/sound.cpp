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

void Sound::play() {
  // The listener's keys are far below this.
  constexpr uint64_t first_played_key = uint64_t{1} << 62;
  for (const auto& [key, cue] : played_) {
    frame_.loops.emplace_back(first_played_key + key, cue);
  }
  frame_.volume = volume_;
  mixer_->play(frame_);
}

void Sound::record_step() {
  if (recording_) {
    mixer_->record(std::lround(audio::recording_rate * scene::step_seconds), *recording_);
  }
}

void Sound::step(view::Listener& listener) {
  const std::scoped_lock lock(mutex_);
  if (mixer_) {
    listener.fill(frame_);
    frame_.cues.append_range(cues_);
    cues_.clear();
    play();
    record_step();
  }
}

void Sound::idle() {
  hush();
  const std::scoped_lock lock(mutex_);
  record_step();
}

void Sound::set_played(std::vector<std::pair<uint64_t, scene::SoundCue>> played) {
  const std::scoped_lock lock(mutex_);
  played_ = std::move(played);
}

void Sound::set_volume(float volume) {
  const std::scoped_lock lock(mutex_);
  volume_ = volume;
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
    play();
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
