#include "audio/mixer.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "audio/stream.h"

namespace diorama::audio {
namespace {

constexpr size_t voice_count = 32;
constexpr size_t most_loops = 96;

using Device = std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)>;
using Context = std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)>;

struct OpenAlMixer final : Mixer {
  struct Voice {
    ALuint source = 0;
    SoundRef sound;  ///< Keeps its buffer from being swept while it plays.
    std::unique_ptr<Stream> stream;
  };
  struct Copy {
    std::weak_ptr<const assets::Sound> sound;
    ALuint buffer = 0;
  };

  OpenAlMixer(Device opened, Context made) : device(std::move(opened)), context(std::move(made)) {
    const Current current(context.get());
    for (Voice& voice : voices) {
      alGenSources(1, &voice.source);
    }
    alGenFilters(1, &muffler);
    alFilteri(muffler, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alGenEffects(1, &reverb);
    alEffecti(reverb, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alGenAuxiliaryEffectSlots(1, &echoes);
    alGenSources(1, &room.source);
    alSourcei(room.source, AL_SOURCE_RELATIVE, AL_TRUE);
  }

  ~OpenAlMixer() override {
    const Current current(context.get());
    for_each_voice(release);
    alDeleteAuxiliaryEffectSlots(1, &echoes);
    alDeleteEffects(1, &reverb);
    alDeleteFilters(1, &muffler);
    for (const auto& [sound, copy] : copies) {
      alDeleteBuffers(1, &copy.buffer);
    }
  }

  void play(const scene::SoundFrame& frame) override {
    const Current current(context.get());
    sweep();
    const Vec3 ear = frame.listener.eye;
    const vec3 ahead = unit_or(to_glm(frame.listener.look) - to_glm(ear), -z_axis);
    const vec3 up = glm::cross(unit_or(glm::cross(ahead, y_axis), x_axis), ahead);
    alListener3f(AL_POSITION, ear.x, ear.y, ear.z);
    alListenerfv(AL_ORIENTATION, std::array{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z}.data());
    alListenerf(AL_GAIN, frame.volume);
    set_mix(frame.mix);
    keep_room_going(frame);
    keep_loops_going(frame);
    for (const scene::SoundCue& cue : frame.cues) {
      Voice& voice = voices[next_voice++ % voice_count];
      aim(voice, cue);
      start(voice, cue.sound);
    }
  }

  void record(size_t frames, assets::Sound& to) override {
    const Current current(context.get());
    for_each_voice([](const Voice& voice) {
      if (voice.stream) {
        voice.stream->fill();
      }
    });
    to.rate = recording_rate;
    to.channels = 2;
    // Mixed as floats, since OpenAL would add dither to 16 bits, and silence should be silent.
    std::vector<float> mixed(2 * frames);
    alcRenderSamplesSOFT(device.get(), mixed.data(), static_cast<ALCsizei>(frames));
    std::ranges::transform(mixed, std::back_inserter(to.samples), assets::to_sample);
  }

  static void set_looping(const Voice& voice, bool loops) {
    if (voice.stream) {
      voice.stream->loops = loops;
    } else {
      alSourcei(voice.source, AL_LOOPING, loops ? AL_TRUE : AL_FALSE);
    }
  }

  static void release(Voice& voice) {
    voice.stream = nullptr;
    alDeleteSources(1, &voice.source);
  }

  static void stop(Voice& voice) {
    voice.stream = nullptr;
    alSourceStop(voice.source);
    alSourcei(voice.source, AL_BUFFER, 0);
    voice.sound = nullptr;
  }

  void start(Voice& voice, const SoundRef& sound) {
    stop(voice);
    voice.sound = sound;
    if (!sound->file.empty()) {
      if (auto reader = assets::SoundReader::open(sound->file, sound->channels == 1)) {
        voice.stream = std::make_unique<Stream>(voice.source, sound, *std::move(reader));
      }
      return;
    }
    Copy& copy = copies[sound.get()];
    if (copy.sound.expired()) {
      copy.sound = sound;
      alGenBuffers(1, &copy.buffer);
      fill_buffer(copy.buffer, *sound, sound->samples);
    }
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

  void set_mix(const AudioMix& wanted) {
    if (wanted.reverb != mix.reverb || wanted.decay != mix.decay) {
      alEffectf(reverb, AL_REVERB_GAIN, wanted.reverb);
      alEffectf(reverb, AL_REVERB_DECAY_TIME, wanted.decay);
      alAuxiliaryEffectSloti(echoes, AL_EFFECTSLOT_EFFECT,
                             wanted.reverb > 0 ? static_cast<ALint>(reverb) : AL_EFFECT_NULL);
    }
    alFilterf(muffler, AL_LOWPASS_GAINHF, 1 - wanted.muffle);
    mix = wanted;
  }

  void aim(const Voice& voice, const scene::SoundCue& cue) const {
    const vec3 at = cue.spatial ? cue.position : vec3(0);
    alSourcei(voice.source, AL_SOURCE_RELATIVE, cue.spatial ? AL_FALSE : AL_TRUE);
    alSource3f(voice.source, AL_POSITION, at.x, at.y, at.z);
    alSourcef(voice.source, AL_GAIN, cue.volume);
    alSourcef(voice.source, AL_PITCH, cue.pitch);
    alSourcef(voice.source, AL_REFERENCE_DISTANCE, cue.full_within);
    alSourcei(voice.source, AL_DIRECT_FILTER, static_cast<ALint>(muffler));
    alSource3i(voice.source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(echoes), 0,
               AL_FILTER_NULL);
  }

  void keep_loops_going(const scene::SoundFrame& frame) {
    auto loudest = frame.loops;
    if (loudest.size() > most_loops) {
      std::ranges::nth_element(
          loudest, loudest.begin() + most_loops, std::greater(), [&](const auto& loop) {
            const scene::SoundCue& cue = loop.second;
            const float away =
                cue.spatial ? glm::distance(cue.position, to_glm(frame.listener.eye)) : 0;
            return away > cue.full_within ? cue.volume * cue.full_within / away : cue.volume;
          });
      loudest.resize(most_loops);
    }
    for (auto loop = loops.begin(); loop != loops.end();) {
      if (std::ranges::contains(loudest | std::views::keys, loop->first)) {
        ++loop;
      } else {
        release(loop->second);
        loop = loops.erase(loop);
      }
    }
    for (const auto& [key, cue] : loudest) {
      Voice& voice = loops[key];
      if (voice.source == 0) {
        alGenSources(1, &voice.source);
      }
      aim(voice, cue);
      if (voice.sound != cue.sound) {
        start(voice, cue.sound);
        set_looping(voice, cue.repeats);
      }
    }
  }

  void keep_room_going(const scene::SoundFrame& frame) {
    alSourcef(room.source, AL_GAIN, frame.room_volume);
    const auto playing = std::ranges::find(frame.room, room.sound);
    if (frame.room.empty()) {
      stop(room);
    } else if (playing == frame.room.end()) {
      start(room, frame.room.front());
    } else if (source_value(room.source, AL_SOURCE_STATE) != AL_PLAYING) {
      start(room, frame.room[(playing - frame.room.begin() + 1) % frame.room.size()]);
    }
    set_looping(room, frame.room.size() == 1);
  }

  void for_each_voice(const auto& visit) {
    std::ranges::for_each(voices, visit);
    std::ranges::for_each(loops | std::views::values, visit);
    visit(room);
  }

  Device device;
  Context context;
  AudioMix mix;
  ALuint muffler = 0;
  ALuint reverb = 0;
  ALuint echoes = 0;
  std::map<uint64_t, Voice> loops;
  Voice room;
  std::array<Voice, voice_count> voices;
  size_t next_voice = 0;  ///< Voices are taken in turn, so it is the oldest sound that is cut off.
  std::map<const assets::Sound*, Copy> copies;
};

/// Null if the device is, or takes no context.
std::unique_ptr<Mixer> mixer_on(ALCdevice* opened, const ALCint* attributes) {
  Device device(opened, alcCloseDevice);
  Context context(device ? alcCreateContext(opened, attributes) : nullptr, alcDestroyContext);
  return context ? std::make_unique<OpenAlMixer>(std::move(device), std::move(context)) : nullptr;
}

}  // namespace

std::unique_ptr<Mixer> Mixer::for_speakers() {
  return mixer_on(alcOpenDevice(nullptr), nullptr);
}

Result<std::unique_ptr<Mixer>> Mixer::for_recording() {
  constexpr std::array<ALCint, 7> attributes{ALC_FORMAT_CHANNELS_SOFT,
                                             ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT,
                                             ALC_FREQUENCY,
                                             recording_rate,
                                             0};
  if (auto mixer = mixer_on(alcLoopbackOpenDeviceSOFT(nullptr), attributes.data())) {
    return mixer;
  }
  return fail("OpenAL cannot mix sound to memory");
}

}  // namespace diorama::audio
