#include "assets/sound.h"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <numeric>

namespace diorama::assets {
namespace {

constexpr size_t long_seconds = 30;
constexpr size_t longest_seconds = 3600;
constexpr size_t block_frames = 4096;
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
      return fail("is not an MP3, Ogg, WAV or FLAC sound: {}", sf_strerror(nullptr));
    }
    return file;
  }
};

bool is_long(const Sound& sound) {
  return sound.frames() >= long_seconds * sound.rate;
}

bool is_too_long(const Sound& sound) {
  return sound.frames() > longest_seconds * sound.rate;
}

std::unexpected<Error> too_long() {
  return fail("is longer than the limit of {} seconds", longest_seconds);
}

/// By decoding it, up to where it is too long. None of that is kept.
size_t count_frames(SoundReader& reader) {
  Sound counted{.rate = reader.heading().rate};
  for (std::vector<int16_t> block; !is_too_long(counted); block.clear()) {
    const size_t read = reader.read(block_frames, block);
    if (read == 0) {
      break;
    }
    counted.frames_in_file += read;
  }
  return counted.frames_in_file;
}

/// Some writers get one of a WAV's two sizes wrong, so both must claim too much.
bool wav_is_cut_short(SNDFILE* file, ByteView bytes) {
  constexpr size_t chunk_header = 8;
  // A program that writes to a pipe cannot go back to the header, and claims this much or more.
  constexpr size_t open_ended = 0x7FFF0000;
  SF_CHUNK_INFO data{.id = "data", .id_size = 4};
  const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(file, &data);
  if (found == nullptr || sf_get_chunk_size(found, &data) != SF_ERR_NO_ERROR ||
      data.datalen >= open_ended) {
    return false;
  }
  const size_t start = text_of(bytes).find(text("data{}", text_of(bytes_of_value(data.datalen))));
  return chunk_header + read_as<uint32_t>(&bytes[4]) > bytes.size() &&
         std::min(start, bytes.size()) + chunk_header + data.datalen > bytes.size();
}

/// WAV and FLAC state their length. Ogg and MP3 are streams, whose start is a sound by itself.
bool is_cut_short(SNDFILE* file, const SF_INFO& info, ByteView bytes) {
  if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info.frames != SF_COUNT_MAX) {
    return sf_seek(file, info.frames - 1, SEEK_SET) < 0 || sf_seek(file, 0, SEEK_SET) < 0;
  }
  return text_of(bytes).starts_with("RIFF") && wav_is_cut_short(file, bytes);
}

}  // namespace

int16_t to_sample(float value) {
  return std::isfinite(value) ? std::lrint(std::clamp(value, -1.0F, 1.0F) * 32767) : 0;
}

struct SoundReader::State {
  MemoryFile memory;
  SoundFile file{nullptr, sf_close};
  size_t file_channels = 1;
  Sound heading;
  std::vector<float> block;
};

SoundReader::SoundReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
SoundReader::SoundReader(SoundReader&& other) noexcept = default;
SoundReader::~SoundReader() = default;

Result<SoundReader> SoundReader::open(ByteView file, bool mono) {
  auto state = std::make_unique<State>(MemoryFile{.bytes = file});
  SF_INFO info{};
  state->file = DIORAMA_TRY(state->memory.open(SFM_READ, info));
  if (info.samplerate < 1000 || info.samplerate > highest_rate) {
    return fail("has {} samples a second; the range is 1000 to {}", info.samplerate, highest_rate);
  }
  if (is_cut_short(state->file.get(), info, file)) {
    return fail("is cut short: its header claims more sound than it holds");
  }
  state->file_channels = info.channels;
  state->heading = {.rate = static_cast<uint32_t>(info.samplerate),
                    .channels = mono || info.channels != 2 ? 1U : 2U,
                    .frames_in_file = static_cast<size_t>(info.frames)};
  return SoundReader(std::move(state));
}

const Sound& SoundReader::heading() const {
  return state_->heading;
}

size_t SoundReader::read(size_t frames, std::vector<int16_t>& samples) {
  std::vector<float>& block = state_->block;
  block.resize(frames * state_->file_channels);
  frames = sf_readf_float(state_->file.get(), block.data(), frames);
  const size_t mixed = state_->file_channels / state_->heading.channels;
  for (auto at = block.begin(); at < block.begin() + frames * state_->file_channels; at += mixed) {
    samples.push_back(to_sample(std::accumulate(at, at + mixed, 0.0F) / mixed));
  }
  return frames;
}

void SoundReader::rewind() {
  sf_seek(state_->file.get(), 0, SEEK_SET);
}

Result<Sound> decode_sound(ByteView file, bool mono) {
  SoundReader reader = DIORAMA_TRY(SoundReader::open(file, mono));
  Sound sound{reader.heading().rate, reader.heading().channels};
  while (reader.read(block_frames, sound.samples) > 0) {
    if (is_too_long(sound)) {
      return too_long();
    }
  }
  if (sound.samples.empty()) {
    return fail("holds no sound");
  }
  sound.samples.shrink_to_fit();
  return sound;
}

Result<Sound> load_sound(Bytes file, bool mono) {
  SoundReader reader = DIORAMA_TRY(SoundReader::open(file, mono));
  Sound sound = reader.heading();
  if (sound.frames_in_file == SF_COUNT_MAX) {
    sound.frames_in_file = count_frames(reader);
  } else if (std::vector<int16_t> first; is_long(sound) && reader.read(1, first) == 0) {
    return fail("holds no sound");
  }
  if (is_too_long(sound)) {
    return too_long();
  }
  if (!is_long(sound)) {
    return decode_sound(file, mono);
  }
  sound.file = std::move(file);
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
