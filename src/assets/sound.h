#pragma once

#include <memory>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

struct Sound {
  uint32_t rate = 48000;         ///< Frames a second.
  uint32_t channels = 1;         ///< 1 or 2.
  std::vector<int16_t> samples;  ///< Channels interleaved.
  // In place of the samples, for a long sound that is decoded as it plays.
  Bytes file;
  size_t frames_in_file = 0;

  [[nodiscard]] size_t frames() const { return samples.size() / channels + frames_in_file; }
  [[nodiscard]] size_t bytes() const { return samples.size() * sizeof(int16_t) + file.size(); }
};

/// Decodes a file a block at a time. The file outlives it.
class SoundReader {
 public:
  static Result<SoundReader> open(ByteView file, bool mono);
  SoundReader(SoundReader&& other) noexcept;
  ~SoundReader();

  /// Its rate and channels, and the frames that its header claims.
  [[nodiscard]] const Sound& heading() const;
  /// Appends up to this many frames, and returns how many.
  size_t read(size_t frames, std::vector<int16_t>& samples);
  void rewind();

 private:
  struct State;
  explicit SoundReader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// From the range -1 to 1, outside which it clips.
int16_t to_sample(float value);

/// MP3, Ogg, WAV or FLAC. A sound that is to come from a place in the world must be `mono`.
Result<Sound> decode_sound(ByteView file, bool mono);
/// The same, but that a long sound keeps its file.
Result<Sound> load_sound(Bytes file, bool mono);
Result<Bytes> encode_wav(const Sound& sound);

}  // namespace diorama::assets
