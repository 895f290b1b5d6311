#include "assets/sound.h"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <numeric>

namespace diorama::assets {
namespace {

constexpr size_t longest_seconds = 3600;
constexpr int highest_rate = 384'000;

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// Lets libsndfile read from `bytes`, or write to `written`.
struct MemoryFile {
  ByteView bytes;
  Bytes written;
  size_t at = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }

  Result<SoundFile> open(int mode, SF_INFO& info) {
    SF_VIRTUAL_IO calls{
        .get_filelen = [](void* self) -> sf_count_t { return of(self).bytes.size(); },
        .seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
          MemoryFile& file = of(self);
          const sf_count_t from = whence == SEEK_END ? file.bytes.size() : file.at;
          return file.at = std::max<sf_count_t>(0, whence == SEEK_SET ? offset : from + offset);
        },
        .read = [](void* to, sf_count_t count, void* self) -> sf_count_t {
          MemoryFile& file = of(self);
          const ByteView left = file.bytes.subspan(std::min(file.at, file.bytes.size()));
          count = std::min<sf_count_t>(count, left.size());
          std::copy_n(left.begin(), count, static_cast<uint8_t*>(to));
          file.at += count;
          return count;
        },
        .write = [](const void* from, sf_count_t count, void* self) -> sf_count_t {
          MemoryFile& file = of(self);
          file.written.resize(std::max(file.written.size(), file.at + count));
          std::copy_n(static_cast<const uint8_t*>(from), count, file.written.begin() + file.at);
          file.bytes = file.written;
          file.at += count;
          return count;
        },
        .tell = [](void* self) -> sf_count_t { return of(self).at; }};
    // libsndfile keeps the reason for a failed open in one variable for all threads.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    SoundFile file(sf_open_virtual(&calls, mode, &info, this), sf_close);
    if (!file) {
      return fail("is not an MP3, Ogg or WAV sound: {}", sf_strerror(nullptr));
    }
    return file;
  }
};

}  // namespace

int16_t to_sample(float value) {
  return std::isfinite(value) ? std::lrint(std::clamp(value, -1.0F, 1.0F) * 32767) : 0;
}

Result<Sound> decode_sound(ByteView file, bool mono) {
  MemoryFile memory{.bytes = file};
  SF_INFO info{};
  const SoundFile reader = DIORAMA_TRY(memory.open(SFM_READ, info));
  if (info.samplerate < 1000 || info.samplerate > highest_rate) {
    return fail("has {} samples a second; the range is 1000 to {}", info.samplerate, highest_rate);
  }
  Sound sound{.rate = static_cast<uint32_t>(info.samplerate),
              .channels = mono || info.channels != 2 ? 1U : 2U};
  const size_t mixed = info.channels / sound.channels;
  constexpr size_t block_frames = 4096;
  std::vector<float> block(block_frames * info.channels);
  while (const sf_count_t frames = sf_readf_float(reader.get(), block.data(), block_frames)) {
    for (auto at = block.begin(); at < block.begin() + frames * info.channels; at += mixed) {
      sound.samples.push_back(to_sample(std::accumulate(at, at + mixed, 0.0F) / mixed));
    }
    if (sound.frames() > longest_seconds * sound.rate) {
      return fail("is longer than the limit of {} seconds", longest_seconds);
    }
  }
  if (sound.samples.empty()) {
    return fail("holds no sound");
  }
  sound.samples.shrink_to_fit();
  return sound;
}

Result<Bytes> encode_wav(const Sound& sound) {
  MemoryFile memory;
  SF_INFO info{.samplerate = static_cast<int>(sound.rate),
               .channels = static_cast<int>(sound.channels),
               .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SoundFile writer = DIORAMA_TRY(memory.open(SFM_WRITE, info));
  sf_writef_short(writer.get(), sound.samples.data(), sound.frames());
  writer.reset();
  return std::move(memory.written);
}

}  // namespace diorama::assets
