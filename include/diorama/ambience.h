#pragma once

#include <diorama/geometry.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// These types describe how a world looks and sounds, by time of day and by zone. Colours are
// linear. An `Index` of an environment, effects, a mix, a sound or a soundscape points into that
// list of `Ambience`.

/// A directional light.
struct Sun {
  Vec3 direction{0, -1, 0};  ///< The direction in which the light travels.
  Vec3 colour{1, 1, 1};
  float strength = 1;
};

/// Distance fog. At a distance of d metres, the share of a surface's own colour that remains is `(1
/// - (d - start) * rate) * exp(-(d * density)²)`.
struct Fog {
  Vec3 colour{0.5F, 0.6F, 0.7F};
  float start = 0;
  float rate = 0;
  float density = 0;
};

/// One look of a world: its light, sky and fog. The defaults give a clear day.
struct Environment {
  Vec3 ambient{0.3F, 0.34F, 0.42F};
  Sun sun{{-0.36F, -0.8F, -0.48F}, {1, 0.95F, 0.85F}, 2.4F};
  Vec3 moonlight{0.1F, 0.14F, 0.25F};  ///< Replaces the sun at night. See `DayCycle::by_clock`.
  Vec3 zenith{0.08F, 0.24F, 0.7F};     ///< The sky's colour overhead.
  Vec3 horizon{0.55F, 0.7F, 0.88F};    ///< The sky's colour at the horizon.
  float stars = 0;                     ///< The brightness of the stars, from 0 to 1.
  Index panorama = no_index;           ///< An image asset that replaces the sky's colours.
  Fog fog;
};

/// Post-processing that a camera applies to the whole picture. The defaults change nothing.
struct Effects {
  Vec3 tint{1, 1, 1};
  float exposure = 1;
  float saturation = 1;
  float contrast = 1;
  float vignette = 0;  ///< From 0 to 1.
};

/// Gives the environment and soundscape for one time of day.
struct DayKey {
  float time = 0;  ///< Hours.
  Index environment = no_index;
  Index soundscape = no_index;  ///< Replaces the world's own soundscape.
  float fade = 1;               ///< Hours from `time` over which it fades in, without `by_clock`.
};

/// Describes how a world changes over a day.
struct DayCycle {
  /// If true, the sun and moon move along their arc, and the keys before and after the current time
  /// are blended. If false, each key is shown unchanged in turn, with its own sun.
  bool by_clock = true;
  float day_length = 1200;  ///< Seconds for a whole day. 0 stops the clock.
  float start = 12;         ///< The time of day at the start, in hours, as are the next two.
  float sunrise = 6;
  float sunset = 18;
  float rises_towards = 90;  ///< The heading of the sunrise, in degrees.
  float tilt = 0;            ///< Degrees from overhead at noon, to the right of that heading.
  std::vector<DayKey> keys;  ///< Sorted by time.
};

/// A group of sounds that share one volume in an `AudioMix`.
enum class Bus : std::uint8_t { effects, ambience, music };

/// Describes a sound and how it is played.
struct SoundDefinition {
  std::vector<Index> assets;  ///< Sound assets, of which one is picked each time.
  float volume = 1;
  float pitch = 1;
  bool spatial = true;    ///< If true, it is heard from a position.
  float full_within = 2;  ///< It is at full volume within this many metres.
  float reach = 60;       ///< It is silent beyond this many metres.
  Bus bus = Bus::effects;
};

/// The background sound of a world or a zone. Each index points into `Ambience::sounds`.
struct Soundscape {
  /// A sound that plays now and then near the listener.
  struct OneShot {
    Index sound = no_index;
    float every = 10;    ///< The average interval, in seconds.
    float distance = 8;  ///< Metres from the listener.
  };

  Index music = no_index;
  std::vector<Index> beds;  ///< Sounds that loop all the time.
  std::vector<OneShot> one_shots;
};

/// Sets the volumes, reverb and muffling inside a zone.
struct AudioMix {
  std::array<float, 3> volumes{1, 1, 1};  ///< For each `Bus`.
  float reverb = 0;                       ///< The amount of reverb, from 0 to 1.
  float decay = 1.5F;                     ///< The reverb's decay time, in seconds.
  float muffle = 0;                       ///< The share of the treble that is lost.
};

/// One action that a trigger takes when it fires.
struct TriggerAction {
  enum class Kind : std::uint8_t { show, hide, enable, disable, remove, play_sound };

  Kind kind = Kind::show;
  Index target = no_index;  ///< The thing to act on, or to play the sound at.
  Index sound = no_index;   ///< Only for `play_sound`.
};

/// Makes a zone raise `Entered` and `Left` events, and take actions when it is entered.
struct Trigger {
  std::string entered_by = "player";  ///< The tag of those who set it off.
  bool once = false;                  ///< If true, it fires only the first time.
  std::vector<TriggerAction> actions;
};

/// A volume with its own look and sound. A box or a sphere is centred on the zone's thing.
struct Zone {
  enum class Shape : std::uint8_t { box, sphere, region };

  Index thing = no_index;
  Shape shape = Shape::box;
  Vec3 size{10, 4, 10};      ///< A box's full size, in metres.
  float radius = 5;          ///< A sphere's radius, in metres.
  Index terrain = no_index;  ///< For a region, the terrain thing that it is painted on.
  std::string region;        ///< The region's id.
  float height = 30;   ///< How far a region reaches above the ground, or below it if negative.
  float fade = 2;      ///< Metres outside the shape over which its weight falls to 0.
  float priority = 0;  ///< Where zones overlap, the higher priority wins.
  Index environment = no_index;
  Index effects = no_index;
  Index mix = no_index;
  Index soundscape = no_index;
  std::optional<Trigger> trigger;
};

/// Holds all of a world's environments, sounds and zones.
struct Ambience {
  std::vector<Environment> environments;
  std::vector<Effects> effects;
  std::vector<SoundDefinition> sounds;
  std::vector<Soundscape> soundscapes;
  std::vector<AudioMix> mixes;

  /// The environment outside all zones. If there is none, `Description::look` is used.
  Index environment = no_index;
  Index soundscape = no_index;      ///< The soundscape outside all zones.
  Index camera_effects = no_index;  ///< The effects of the player's camera.
  std::optional<DayCycle> cycle;
  std::vector<Zone> zones;                       ///< Sorted by priority, the lowest first.
  std::map<std::string, Index> environment_ids;  ///< The ids for `World::set_environment`.
};

}  // namespace diorama
