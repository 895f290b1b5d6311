#pragma once

#include <diorama/description.h>

#include <memory>
#include <vector>

#include "core/math.h"

namespace diorama::assets {
struct Model;
struct Sound;
struct SplatCloud;
struct Texture;
}  // namespace diorama::assets

// One moment of a world, as `world` fills it and `render` and `audio` read it.
namespace diorama::scene {

struct SplatObject {
  std::shared_ptr<const assets::SplatCloud> cloud;
  Pose pose;
  float scale = 1;
  bool linear = false;     ///< Its colours are linear light, not display values.
  bool lit = true;         ///< False for what glows by itself.
  Index thing = no_index;  ///< A thing casts a shadow; a place takes shadows.
  bool casts_shadow = false;
};

/// How a patch of terrain turns into the next coarser one. In the terrain's frame.
struct Morph {
  vec3 eye{0};  ///< Its y is the height above the ground.
  float from = 0;
  float to = 0;  ///< 0 for a model that is no terrain.
};

struct ModelObject {
  std::shared_ptr<const assets::Model> model;
  mat4 matrix{1};
  /// Each node's matrix in the model's frame; empty for the rest pose.
  std::vector<mat4> nodes;
  float opacity = 1;  ///< Below 1 while it fades in.
  bool casts_shadow = true;
  bool overlay = false;      ///< Drawn a little nearer than it is, over the surface that it traces.
  std::vector<bool> chosen;  ///< The nodes to draw; empty for all.
  std::shared_ptr<const assets::Model> material;  ///< Its first is used in place of the model's.
  Morph morph;
  Index thing = no_index;
  /// Each node's morph weights; empty for those at rest.
  std::vector<std::vector<float>> weights;
};

struct Sky {
  vec3 zenith{0};
  vec3 horizon{0};
  float stars = 0;
  bool moon = false;  ///< The frame's sun is the moon.
  std::shared_ptr<const assets::Texture> second_panorama;
  float second_share = 0;  ///< A panorama that is null stands for the colours.
};

/// Its direction is in the world's frame.
struct PlacedLamp {
  Lamp lamp;
  vec3 position{0};
  bool inverse_square = false;  ///< As a real lamp. Otherwise it fades evenly over its range.
};
inline constexpr size_t most_lamps = 32;

struct Frame {
  std::vector<SplatObject> splats;
  std::vector<ModelObject> models;

  std::shared_ptr<const assets::Texture> panorama;
  vec3 background{0};  ///< Linear.
  Light light;
  float light_gain = 1;
  std::optional<PlainWorld> plain;
  std::optional<Sky> sky;
  std::vector<PlacedLamp> lamps;
  Fog fog;
  Effects effects;
  float shadow_reach = 20;
  vec3 splat_light{1};  ///< Linear: the light now, as a share of that which splats were made in.
  std::optional<vec3>
      splats_made_in;  ///< That light on level ground, if it is not the frame's own.
  /// It waits for levels of detail, and does not draw without them meanwhile.
  bool blocking = false;
  /// The things that are part of the place, with their boxes. Of two that overlap, the later is
  /// seen.
  std::vector<std::pair<Index, Bounds>> fixed_things;
};

/// A sound that starts now, somewhere.
struct SoundCue {
  std::shared_ptr<const assets::Sound> sound;
  vec3 position{0};
  float volume = 1;
  float pitch = 1;
  bool spatial = true;
  float full_within = 2;  ///< Metres. It falls off with distance beyond.
  bool repeats = true;    ///< Without this, one of the `loops` plays once.
};

struct SoundFrame {
  Camera listener;
  /// The place's loops, played one after another for ever.
  std::vector<std::shared_ptr<const assets::Sound>> room;
  float room_volume = 0;
  std::vector<SoundCue> cues;
  /// Each plays for as long as its key is here.
  std::vector<std::pair<uint64_t, SoundCue>> loops;
  AudioMix mix;
  float volume = 1;  ///< Of everything.
};

}  // namespace diorama::scene
