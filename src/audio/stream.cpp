#include "audio/stream.h"

#include <condition_variable>

namespace diorama::audio {
namespace {

constexpr uint32_t buffers_a_second = 8;
constexpr std::chrono::milliseconds fill_every(40);

}  // namespace

Stream::Stream(ALuint source, SoundRef sound, assets::SoundReader reader)
    : source_(source), sound_(std::move(sound)), reader_(std::move(reader)) {
  alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
  spare_.assign_range(buffers_);
  // Filling then allocates nothing, on a thread that has nobody to report to.
  samples_.reserve(size_t{sound_->channels} * sound_->rate / buffers_a_second);
  alSourcei(source_, AL_LOOPING, AL_FALSE);
  alSourceRewind(source_);
  fill();
  filler_ = std::jthread([this, context = alcGetThreadContext()](const std::stop_token& stop) {
    const Current current(context);
    std::mutex mutex;
    std::unique_lock own(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(own, stop, fill_every, [&] { return stop.stop_requested(); })) {
      fill();
    }
  });
}

Stream::~Stream() {
  filler_ = {};
  alSourceStop(source_);
  alSourcei(source_, AL_BUFFER, 0);
  alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void Stream::fill() {
  const std::scoped_lock lock(filling_);
  for (ALint played = source_value(source_, AL_BUFFERS_PROCESSED); played > 0; --played) {
    alSourceUnqueueBuffers(source_, 1, &spare_.emplace_back());
  }
  const size_t frames = sound_->rate / buffers_a_second;
  const size_t empty = spare_.size();
  for (; !spare_.empty(); spare_.pop_back()) {
    samples_.clear();
    if (reader_.read(frames, samples_) == 0 && loops) {
      reader_.rewind();
      reader_.read(frames, samples_);
    }
    if (samples_.empty()) {
      break;
    }
    fill_buffer(spare_.back(), *sound_, samples_);
    alSourceQueueBuffers(source_, 1, &spare_.back());
  }
  // At the start, and after the queue has run dry.
  if (spare_.size() < empty && source_value(source_, AL_SOURCE_STATE) != AL_PLAYING) {
    alSourcePlay(source_);
  }
}

}  // namespace diorama::audio
