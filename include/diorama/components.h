#pragma once

#include <diorama/geometry.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// These types describe what a thing can have beside a model and a body. Each `thing` is an index in
// `Description::things`, directions are in that thing's frame, and colours are linear.

/// A light that is attached to a thing.
struct Lamp {
  enum class Kind : std::uint8_t { sun, point, spot };

  Index thing = no_index;
  Kind kind = Kind::point;
  Vec3 colour{1, 1, 1};
  float strength = 1;
  Vec3 direction{0, 0, -1};
  float range = 10;  ///< The distance at which its light has faded out, in metres.
  float inner = 30;  ///< The full angle of a spot's bright cone, in degrees.
  float outer = 45;  ///< The full angle of the cone outside which a spot gives no light.
  Vec3 offset;       ///< Where it is in its thing's frame, in metres.
};

/// A source of sound that is attached to a thing.
struct Emitter {
  Index thing = no_index;
  Index sound = no_index;  ///< An index in `Ambience::sounds`.
  float volume = 1;
  bool loop = true;  ///< If false, it plays once each time that its thing becomes enabled.
};

/// An emitter of soft round particles. Each pair holds the values at the start and at the end of a
/// particle's life.
struct Particles {
  Index thing = no_index;
  float rate = 20;    ///< Particles emitted each second.
  float life = 2;     ///< Seconds.
  float speed = 1;    ///< The starting speed, in m/s.
  float spread = 15;  ///< The most degrees by which they stray from the thing's up.
  Vec3 acceleration;  ///< In m/s², in the world's frame.
  std::array<float, 2> size{0.2F, 0.2F};
  std::array<Vec3, 2> colour{Vec3{1, 1, 1}, Vec3{1, 1, 1}};
  std::array<float, 2> opacity{1, 0};
};

/// A camera that is attached to a thing, and looks along the thing's -z.
struct Viewpoint {
  Index thing = no_index;
  float fov = 70;            ///< The vertical field of view, in degrees.
  Index effects = no_index;  ///< An index in `Ambience::effects`.
  bool zone_looks = true;    ///< If false, zones do not change what it sees.
};

/// An image that divides a terrain into regions. Each pixel belongs to the region whose colour is
/// nearest to its own, or to none if no colour is close.
struct RegionMap {
  /// Names the region that one colour marks.
  struct Region {
    std::string id;
    std::array<std::uint8_t, 3> colour{255, 255, 255};  ///< As stored in the image.
  };

  Index image = no_index;  ///< An asset.
  std::vector<Region> regions;
};

/// Ground that is made from a square height map. Before its thing's `frame` is applied, a map of N
/// by N pixels is N cells along each side and 1 unit high. Pixel (column, row) is at x = column, z
/// = row + 1 - N, and the far edges repeat the near ones.
struct Terrain {
  Index thing = no_index;
  Index relief = no_index;  ///< The asset of the height map.
  /// The distance from the eye, in cells, up to which each level of detail is drawn, the finest
  /// first. Each level reaches at least twice as far as the one before, including the levels that
  /// are not listed.
  std::vector<float> level_ranges{128};
  bool morph = true;    ///< Blends between levels of detail, so that they do not pop.
  bool shading = true;  ///< If false, all the ground is lit as if it were level.
  std::vector<RegionMap> region_maps;
};

/// Says what happens when the player, or a thing moved by `World::slide`, runs into another thing.
struct CollisionRule {
  enum class Response : std::uint8_t { stop, slide, slide_without_slipping };

  int source = 0;       ///< The `Body::type` of the one that moves.
  int destination = 0;  ///< The `Body::type` of the one that it runs into.
  Response response = Response::slide;
};

/// A state machine that plays a model's animations.
struct AnimationGraph {
  /// A named way to play one animation, or a part of one.
  struct State {
    std::string name;
    std::string clip;         ///< The name of the model's animation, or empty for its first.
    float from = 0;           ///< Where in the clip to start, in seconds.
    std::optional<float> to;  ///< Where to stop. The default is the clip's end.
    float speed = 1;
    bool loop = true;
  };
  /// Says when one state leads to another.
  struct Transition {
    Index from = no_index;  ///< A state, or `no_index` for any.
    Index to = 0;
    std::string on;   ///< The signal that triggers it, or empty for the end of the state.
    float blend = 0;  ///< The length of the cross-fade, in seconds.
  };

  std::vector<State> states;
  std::vector<Transition> transitions;
};

/// Describes how a surface looks. It replaces a model's own materials.
struct Material {
  /// One colour texture of a material.
  struct Layer {
    Index texture = no_index;            ///< An asset.
    std::array<float, 2> repeats{1, 1};  ///< Repeats for each unit of texture coordinates.
  };

  Vec3 colour{1, 1, 1};
  float opacity = 1;
  float roughness = 0.9F;
  float metallic = 0;
  Vec3 glow;  ///< The emissive colour.
  bool unlit = false;
  bool double_sided = false;
  bool masked = false;          ///< If true, the texture's transparent parts are cut out.
  std::vector<Layer> layers;    ///< Up to four. Only terrain can have more than one.
  Index normal_map = no_index;  ///< An asset.
  /// An image asset that covers a whole terrain and blends its layers. Red is the weight of the
  /// first layer, green of the second, and so on.
  Index splat_map = no_index;
};

}  // namespace diorama
