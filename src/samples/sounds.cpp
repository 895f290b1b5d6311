#include "samples/sounds.h"

#include <algorithm>
#include <array>

#include "core/math.h"
#include "core/random.h"

namespace diorama::samples {
namespace {

using Wave = std::vector<float>;

constexpr uint32_t rate = 24000;
constexpr int loop_seconds = 12;
constexpr float tau = 2 * pi;

/// How a thing of one kilogram rings.
struct Voice {
  std::string_view material;
  float pitch;    ///< Hertz.
  float fading;   ///< Seconds for the lowest mode to fall to 1/e.
  float clatter;  ///< The strength of the noise at the start.
  std::array<float, 4> modes;
};

constexpr std::array voices{
    Voice{"wood", 310, 0.04F, 0.9F, {1, 1.7F, 2.9F, 4.6F}},
    Voice{"metal", 520, 0.2F, 0.5F, {1, 2.32F, 3.87F, 6.1F}},
    Voice{"ceramic", 1500, 0.08F, 0.6F, {1, 1.58F, 2.65F, 4.1F}},
    Voice{"rubber", 110, 0.06F, 0.15F, {1, 2.1F, 5.3F, 7.9F}},
    Voice{"plastic", 380, 0.025F, 0.8F, {1, 1.5F, 2.4F, 3.3F}},
    Voice{"leather", 170, 0.025F, 0.6F, {1, 1.4F, 2.2F, 3.1F}},
};

/// Mixes in `sample(seconds)`. What runs past the end comes round to the start.
void mix_in(Wave& wave, float start, float seconds, auto sample) {
  const auto first = static_cast<size_t>(start * rate);
  for (size_t frame = 0; frame < static_cast<size_t>(seconds * rate); ++frame) {
    wave[(first + frame) % wave.size()] += sample(static_cast<float>(frame) / rate);
  }
}

float ring_seconds(const Voice& voice) {
  return 7 * voice.fading;
}

void add_knock(Wave& wave, float start, const Voice& voice, float pitch, float gain,
               Random& random) {
  for (const float mode : voice.modes) {
    const float hertz = pitch * mode * random.between(0.96F, 1.04F);
    const float strength = gain * random.between(0.6F, 1) / mode;
    mix_in(wave, start, ring_seconds(voice), [&](float time) {
      return strength * std::sin(tau * hertz * time) *
             std::exp(-time * std::sqrt(mode) / voice.fading);
    });
  }
  mix_in(wave, start, 0.04F, [&](float time) {
    return gain * voice.clatter * random.between(-1, 1) * std::exp(-time / 0.005F);
  });
}

/// Low-passed noise that swells and falls a whole number of times.
Wave wind(float hertz, float gain) {
  Wave wave(size_t{loop_seconds} * rate);
  vec2 filter(0);
  // The first lap only brings the filter to the state that it has at the loop's end.
  for (int lap = 0; lap < 2; ++lap) {
    Random random{1};
    for (size_t frame = 0; frame < wave.size(); ++frame) {
      const float phase = tau * frame / wave.size();
      const float gust = 1 + 0.35F * std::sin(phase) + 0.2F * std::sin(3 * phase + 1);
      filter += (vec2(random.between(-1, 1), filter.x) - filter) * (tau * hertz * gust / rate);
      wave[frame] = filter.y * gain * gust;
    }
  }
  return wave;
}

void add_birdsong(Wave& wave, float start, Random& random) {
  const float pitch = random.between(2300, 4200);
  const float length = random.between(0.05F, 0.16F);
  const float gain = random.between(0.02F, 0.08F);
  const float sweep = random.between(-0.3F, 0.3F);
  const int notes = static_cast<int>(random.between(3, 8));
  for (int note = 0; note < notes; ++note) {
    const float hertz = pitch * random.between(0.92F, 1.08F);
    mix_in(wave, start + 1.5F * length * note, length, [&](float time) {
      const float swell = std::sin(pi * time / length);
      return gain * swell * swell *
             std::sin(tau * hertz * time * (1 + sweep * time / length) + 2 * std::sin(400 * time));
    });
  }
}

constexpr float bell_seconds = 1.2F;

void add_bell(Wave& wave, float start, int note, float gain) {
  const float hertz = 261.63F * std::exp2(note / 12.0F);
  mix_in(wave, start, bell_seconds, [&](float time) {
    const float phase = tau * hertz * time;
    return gain * std::min(1.0F, 300 * time) * std::exp(-5 * time) *
           (std::sin(phase) + 0.3F * std::sin(3 * phase) * std::exp(-12 * time));
  });
}

assets::Sound sound_of(const Wave& wave) {
  assets::Sound sound{.rate = rate};
  std::ranges::transform(wave, std::back_inserter(sound.samples), assets::to_sample);
  return sound;
}

}  // namespace

assets::Sound chimes(const std::vector<int>& notes, float apart) {
  Wave wave(static_cast<size_t>((apart * notes.size() + bell_seconds) * rate));
  for (size_t note = 0; note < notes.size(); ++note) {
    add_bell(wave, apart * note, notes[note], 0.26F);
  }
  return sound_of(wave);
}

assets::Sound music_box_loop() {
  constexpr std::array<std::array<int, 3>, 4> chords{
      {{0, 4, 7}, {-3, 0, 4}, {-7, -3, 0}, {-5, -1, 2}}};
  constexpr std::array<size_t, 12> figure{0, 1, 2, 1, 2, 0, 1, 2, 0, 2, 1, 2};
  constexpr float beat = static_cast<float>(loop_seconds) / (chords.size() * figure.size());
  Wave wave(size_t{loop_seconds} * rate);
  for (size_t count = 0; count < chords.size() * figure.size(); ++count) {
    const std::array<int, 3>& chord = chords[count / figure.size()];
    const size_t place = count % figure.size();
    add_bell(wave, count * beat, chord[figure[place]] + (place == 5 || place == 8 ? 24 : 12), 0.1F);
    add_bell(wave, count * beat, chord[0], place % 3 == 0 ? 0.13F : 0);
  }
  return sound_of(wave);
}

assets::Sound impact_sound(std::string_view material, float mass, int variant) {
  const auto* known = std::ranges::find(voices, material, &Voice::material);
  const Voice& voice = known == voices.end() ? voices.front() : *known;
  Random random{static_cast<uint64_t>(variant)};
  Wave wave(static_cast<size_t>(ring_seconds(voice) * rate));
  const float pitch = voice.pitch * std::pow(mass, -0.25F) * random.between(0.9F, 1.1F);
  add_knock(wave, 0, voice, pitch, 0.4F, random);
  return sound_of(wave);
}

assets::Sound wind_loop() {
  return sound_of(wind(200, 0.18F));
}

assets::Sound attic_loop() {
  constexpr Voice escapement{"", 0, 0.008F, 0.3F, {1, 1.6F, 2.3F, 3.4F}};
  Wave wave = wind(130, 0.16F);
  Random random{2};
  for (int second = 0; second < loop_seconds; ++second) {
    add_knock(wave, second + 0.5F, escapement, second % 2 == 0 ? 1250 : 1000, 0.025F, random);
  }
  return sound_of(wave);
}

assets::Sound meadow_loop() {
  Wave wave = wind(420, 0.22F);
  Random random{3};
  for (int song = 0; song < 9; ++song) {
    add_birdsong(wave, random.between(0, loop_seconds), random);
  }
  return sound_of(wave);
}

}  // namespace diorama::samples
