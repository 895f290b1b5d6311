#pragma once

#include <diorama/geometry.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// How a world looks and sounds, by time and by place. Colours are linear.

struct Sun {
  Vec3 direction{0, -1, 0};  ///< Where the light travels.
  Vec3 colour{1, 1, 1};
  float strength = 1;
};

/// What is left of a thing at distance d is `(1 - (d - start) * rate) * exp(-(d * density)²)`.
struct Fog {
  Vec3 colour{0.5F, 0.6F, 0.7F};
  float start = 0;
  float rate = 0;
  float density = 0;
};

/// One look of a world. It starts as a clear day.
struct Environment {
  Vec3 ambient{0.3F, 0.34F, 0.42F};
  Sun sun{{-0.36F, -0.8F, -0.48F}, {1, 0.95F, 0.85F}, 2.4F};
  Vec3 moonlight{0.1F, 0.14F, 0.25F};  ///< Takes the sun's place at night, under a clock.
  Vec3 zenith{0.08F, 0.24F, 0.7F};
  Vec3 horizon{0.55F, 0.7F, 0.88F};
  float stars = 0;            ///< 0 to 1.
  Index panorama = no_index;  ///< Seen in place of those colours.
  Fog fog;
};

/// What a camera does to the whole picture.
struct Effects {
  Vec3 tint{1, 1, 1};
  float exposure = 1;
  float saturation = 1;
  float contrast = 1;
  float vignette = 0;  ///< 0 to 1.
};

struct DayKey {
  float time = 0;  ///< Hours.
  Index environment = no_index;
  Index soundscape = no_index;  ///< In place of the world's.
  float fade = 1;               ///< Hours from `time`, in a cycle of looks.
};

struct DayCycle {
  /// The sun and moon travel their arc, and the keys either side are blended. Otherwise each key
  /// is shown as it was made, sun and all.
  bool by_clock = true;
  float day_length = 1200;  ///< Seconds; 0 stops the clock.
  float start = 12;         ///< Hours, as are the next two.
  float sunrise = 6;
  float sunset = 18;
  float rises_towards = 90;  ///< A heading.
  float tilt = 0;            ///< Degrees from overhead at noon, to the right of that heading.
  std::vector<DayKey> keys;  ///< By time.
};

enum class Bus : std::uint8_t { effects, ambience, music };

struct SoundDefinition {
  std::vector<Index> assets;  ///< One is picked each time.
  float volume = 1;
  float pitch = 1;
  bool spatial = true;
  float full_within = 2;  ///< Metres.
  float reach = 60;       ///< It is silent beyond.
  Bus bus = Bus::effects;
};

/// Each index is of a sound definition.
struct Soundscape {
  struct OneShot {
    Index sound = no_index;
    float every = 10;    ///< Seconds, on average.
    float distance = 8;  ///< From the listener, metres.
  };

  Index music = no_index;
  std::vector<Index> beds;
  std::vector<OneShot> one_shots;
};

struct AudioMix {
  std::array<float, 3> volumes{1, 1, 1};  ///< For each `Bus`.
  float reverb = 0;                       ///< 0 to 1.
  float decay = 1.5F;                     ///< Seconds.
  float muffle = 0;                       ///< The share of the treble that is lost.
};

struct TriggerAction {
  enum class Kind : std::uint8_t { show, hide, enable, disable, remove, play_sound };

  Kind kind = Kind::show;
  Index target = no_index;  ///< A thing.
  Index sound = no_index;
};

struct Trigger {
  std::string entered_by = "player";  ///< A tag.
  bool once = false;
  std::vector<TriggerAction> actions;
};

/// A part of the world with a look and sound of its own. It is centred on its thing.
struct Zone {
  enum class Shape : std::uint8_t { box, sphere, region };

  Index thing = no_index;
  Shape shape = Shape::box;
  Vec3 size{10, 4, 10};
  float radius = 5;
  Index terrain = no_index;  ///< The thing whose ground the region is painted on.
  std::string region;
  float height = 30;  ///< Of a region, above the ground; or below it, if negative.
  float fade = 2;     ///< Metres outside the shape over which its weight falls to 0.
  float priority = 0;
  Index environment = no_index;
  Index effects = no_index;
  Index mix = no_index;
  Index soundscape = no_index;
  std::optional<Trigger> trigger;
};

struct Ambience {
  std::vector<Environment> environments;
  std::vector<Effects> effects;
  std::vector<SoundDefinition> sounds;
  std::vector<Soundscape> soundscapes;
  std::vector<AudioMix> mixes;

  /// The world's own. Without one, its `Look` holds.
  Index environment = no_index;
  Index soundscape = no_index;
  Index camera_effects = no_index;  ///< Of the player's camera.
  std::optional<DayCycle> cycle;
  std::vector<Zone> zones;                       ///< By priority, the lowest first.
  std::map<std::string, Index> environment_ids;  ///< What game code calls the environments.
};

}  // namespace diorama
