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
  bool linear = false;  ///< Its colours are linear light, not display values.
};

struct ModelObject {
  std::shared_ptr<const assets::Model> model;
  mat4 matrix{1};
  /// Each node's matrix in the model's frame; empty for the rest pose.
  std::vector<mat4> nodes;
  float opacity = 1;  ///< Below 1 while it fades in.
  bool casts_shadow = true;
  bool overlay = false;  ///< Drawn a little nearer than it is, over the surface that it traces.
};

struct Frame {
  std::vector<SplatObject> splats;
  std::vector<ModelObject> models;

  std::shared_ptr<const assets::Texture> panorama;
  vec3 background{0};  ///< Linear.
  Light light;
  float light_gain = 1;
  std::optional<PlainWorld> plain;
};

/// A sound that starts now, somewhere.
struct SoundCue {
  std::shared_ptr<const assets::Sound> sound;
  vec3 position{0};
  float volume = 1;
};

struct SoundFrame {
  Camera listener;
  /// The place's loops, played one after another for ever.
  std::vector<std::shared_ptr<const assets::Sound>> room;
  float room_volume = 0;
  std::vector<SoundCue> cues;
};

}  // namespace diorama::scene
