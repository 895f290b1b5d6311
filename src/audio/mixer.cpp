#include "audio/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>
#include <map>

namespace diorama::audio {
namespace {

using SoundRef = std::shared_ptr<const assets::Sound>;

constexpr size_t voice_count = 32;
/// A knock is at its own loudness this near, metres, and falls off with distance beyond.
constexpr float full_loudness_within = 2;

/// Makes a context current on this thread alone, so that two engines do not share one.
struct Current {
  explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
  ~Current() { alcSetThreadContext(nullptr); }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
};

ALint source_value(ALuint source, ALenum name) {
  ALint value = 0;
  alGetSourcei(source, name, &value);
  return value;
}

}  // namespace

struct Mixer::State {
  struct Voice {
    ALuint source = 0;
    SoundRef sound;  ///< Keeps its buffer from being swept while it plays.
  };
  struct Copy {
    std::weak_ptr<const assets::Sound> sound;
    ALuint buffer = 0;
  };

  static std::unique_ptr<State> open(ALCdevice* device, const ALCint* attributes) {
    auto state = std::make_unique<State>();
    state->device.reset(device);
    state->context.reset(device ? alcCreateContext(device, attributes) : nullptr);
    if (!state->context) {
      return nullptr;
    }
    const Current current(state->context.get());
    for (Voice& voice : state->voices) {
      alGenSources(1, &voice.source);
      alSourcef(voice.source, AL_REFERENCE_DISTANCE, full_loudness_within);
    }
    alGenSources(1, &state->room.source);
    alSourcei(state->room.source, AL_SOURCE_RELATIVE, AL_TRUE);
    return state;
  }

  static void stop(Voice& voice) {
    alSourceStop(voice.source);
    alSourcei(voice.source, AL_BUFFER, 0);
    voice.sound = nullptr;
  }

  void start(Voice& voice, const SoundRef& sound) {
    stop(voice);
    Copy& copy = copies[sound.get()];
    if (copy.sound.expired()) {
      copy.sound = sound;
      alGenBuffers(1, &copy.buffer);
      alBufferData(copy.buffer, sound->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                   sound->samples.data(), static_cast<ALsizei>(sound->bytes()),
                   static_cast<ALsizei>(sound->rate));
    }
    voice.sound = sound;
    alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(copy.buffer));
    alSourcePlay(voice.source);
  }

  void sweep() {
    for (Voice& voice : voices) {
      if (voice.sound && source_value(voice.source, AL_SOURCE_STATE) != AL_PLAYING) {
        stop(voice);
      }
    }
    std::erase_if(copies, [](const auto& entry) {
      const bool gone = entry.second.sound.expired();
      alDeleteBuffers(gone ? 1 : 0, &entry.second.buffer);
      return gone;
    });
  }

  void keep_room_going(const scene::SoundFrame& frame) {
    alSourcef(room.source, AL_GAIN, frame.room_volume);
    alSourcei(room.source, AL_LOOPING, frame.room.size() == 1 ? AL_TRUE : AL_FALSE);
    const auto playing = std::ranges::find(frame.room, room.sound);
    if (frame.room.empty()) {
      stop(room);
    } else if (playing == frame.room.end()) {
      start(room, frame.room.front());
    } else if (source_value(room.source, AL_SOURCE_STATE) != AL_PLAYING) {
      start(room, frame.room[(playing - frame.room.begin() + 1) % frame.room.size()]);
    }
  }

  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
  Voice room;
  std::array<Voice, voice_count> voices;
  size_t next_voice = 0;  ///< Voices are taken in turn, so it is the oldest sound that is cut off.
  std::map<const assets::Sound*, Copy> copies;
};

Mixer::Mixer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Mixer::~Mixer() {
  const Current current(state_->context.get());
  for (const State::Voice& voice : state_->voices) {
    alDeleteSources(1, &voice.source);
  }
  alDeleteSources(1, &state_->room.source);
  for (const auto& [sound, copy] : state_->copies) {
    alDeleteBuffers(1, &copy.buffer);
  }
}

std::unique_ptr<Mixer> Mixer::for_speakers() {
  auto state = State::open(alcOpenDevice(nullptr), nullptr);
  return std::unique_ptr<Mixer>(state ? new Mixer(std::move(state)) : nullptr);
}

Result<std::unique_ptr<Mixer>> Mixer::for_recording() {
  constexpr std::array<ALCint, 7> attributes{ALC_FORMAT_CHANNELS_SOFT,
                                             ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT,
                                             ALC_FREQUENCY,
                                             recording_rate,
                                             0};
  auto state = State::open(alcLoopbackOpenDeviceSOFT(nullptr), attributes.data());
  if (!state) {
    return fail("OpenAL cannot mix sound to memory");
  }
  return std::unique_ptr<Mixer>(new Mixer(std::move(state)));
}

void Mixer::play(const scene::SoundFrame& frame) {
  State& state = *state_;
  const Current current(state.context.get());
  state.sweep();
  const Vec3 ear = frame.listener.eye;
  const vec3 ahead = unit_or(to_glm(frame.listener.look) - to_glm(ear), -z_axis);
  const vec3 up = glm::cross(unit_or(glm::cross(ahead, y_axis), x_axis), ahead);
  alListener3f(AL_POSITION, ear.x, ear.y, ear.z);
  alListenerfv(AL_ORIENTATION, std::array{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z}.data());
  state.keep_room_going(frame);
  for (const scene::SoundCue& cue : frame.cues) {
    State::Voice& voice = state.voices[state.next_voice++ % voice_count];
    alSource3f(voice.source, AL_POSITION, cue.position.x, cue.position.y, cue.position.z);
    alSourcef(voice.source, AL_GAIN, cue.volume);
    state.start(voice, cue.sound);
  }
}

void Mixer::record(size_t frames, assets::Sound& to) {
  to.rate = recording_rate;
  to.channels = 2;
  // Mixed as floats, since OpenAL would add dither to 16 bits, and silence should be silent.
  std::vector<float> mixed(2 * frames);
  alcRenderSamplesSOFT(state_->device.get(), mixed.data(), static_cast<ALCsizei>(frames));
  std::ranges::transform(mixed, std::back_inserter(to.samples), assets::to_sample);
}

}  // namespace diorama::audio
