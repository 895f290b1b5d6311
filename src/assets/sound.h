#pragma once

#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

struct Sound {
  uint32_t rate = 48000;         ///< Frames a second.
  uint32_t channels = 1;         ///< 1 or 2.
  std::vector<int16_t> samples;  ///< Channels interleaved.

  [[nodiscard]] size_t frames() const { return samples.size() / channels; }
  [[nodiscard]] size_t bytes() const { return samples.size() * sizeof(int16_t); }
};

/// From the range -1 to 1, outside which it clips.
int16_t to_sample(float value);

/// MP3, Ogg, WAV or FLAC. A sound that is to come from a place in the world must be `mono`.
Result<Sound> decode_sound(ByteView file, bool mono);
Result<Bytes> encode_wav(const Sound& sound);

}  // namespace diorama::assets
