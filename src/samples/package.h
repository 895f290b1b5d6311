#pragma once

#include "assets/sound.h"
#include "samples/modelling/scenery.h"
#include "samples/props.h"

namespace diorama::samples {

struct LooseThing {
  std::string id;
  Prop prop;
  vec3 position;
  float yaw = 0;
  std::string rests = "floor";
};

/// A named part of the scenery.
struct FixedThing {
  std::string id;
  std::string label;
  Bounds box;
};

/// A world before it is baked. The player starts at the origin, looking along -z.
struct Sample {
  std::string id;
  std::string name;
  std::string about;
  std::string kind;
  Scenery scenery;
  Lighting lighting;
  vec3 probe_at;  ///< The loose things are lit as this point is.
  /// The place casts no shadow on loose things, so under a roof they get only part of the sun.
  float sun_on_things = 1;
  std::optional<float> walk_radius;
  std::vector<LooseThing> loose;
  std::vector<FixedThing> fixed;
  assets::Sound loop;
  std::optional<Stand> companion;  ///< The built-in figure, who follows the player.
};

/// Bakes the sample and writes it as a format 1 world package.
Result<> write_package(Sample sample, const std::string& folder, Workers& workers);

}  // namespace diorama::samples
