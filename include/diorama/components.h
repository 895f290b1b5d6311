#pragma once

#include <diorama/geometry.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// What things can carry beside a model and a body. Each `thing` is an index in the list of things,
// directions are in that thing's frame, and colours are linear.

struct Lamp {
  enum class Kind : std::uint8_t { sun, point, spot };

  Index thing = no_index;
  Kind kind = Kind::point;
  Vec3 colour{1, 1, 1};
  float strength = 1;
  Vec3 direction{0, 0, -1};
  float range = 10;  ///< Its light has faded out here, metres.
  float inner = 30;  ///< A spot's whole cone, and the one outside which it is dark. Degrees.
  float outer = 45;
};

struct Emitter {
  Index thing = no_index;
  Index sound = no_index;  ///< A sound definition.
  float volume = 1;
  bool loop = true;  ///< Otherwise it sounds once, each time that its thing comes to be enabled.
};

/// Soft round particles. Each pair is at the start of a particle's life, and at the end.
struct Particles {
  Index thing = no_index;
  float rate = 20;  ///< A second.
  float life = 2;   ///< Seconds.
  float speed = 1;
  float spread = 15;  ///< Degrees from the thing's up.
  Vec3 acceleration;  ///< In the world's frame.
  std::array<float, 2> size{0.2F, 0.2F};
  std::array<Vec3, 2> colour{Vec3{1, 1, 1}, Vec3{1, 1, 1}};
  std::array<float, 2> opacity{1, 0};
};

struct Viewpoint {
  Index thing = no_index;  ///< It looks along the thing's -z.
  float fov = 70;
  Index effects = no_index;
  bool zone_looks = true;  ///< False keeps it on the world's own look.
};

/// An image whose pixels each belong to the region with the nearest colour, if that is near.
struct RegionMap {
  struct Region {
    std::string id;
    std::array<std::uint8_t, 3> colour{255, 255, 255};  ///< As in the file.
  };

  Index image = no_index;
  std::vector<Region> regions;
};

/// Ground from a square image of N pixels: N cells each way and 1 high, before its thing's `frame`.
/// Pixel (column, row) stands at x = column, z = row + 1 - N, and the far edges repeat the near.
struct Terrain {
  Index thing = no_index;
  Index relief = no_index;
  /// Cells from the eye within which each level is drawn, the finest first. A level reaches at
  /// least twice as far as the one before, and so do those that are not listed.
  std::vector<float> level_ranges{128};
  bool morph = true;
  bool shading = true;
  std::vector<RegionMap> region_maps;
};

/// What happens when the player, or a thing of one type, is moved into a thing of another.
struct CollisionRule {
  enum class Response : std::uint8_t { stop, slide, slide_without_slipping };

  int source = 0;
  int destination = 0;
  Response response = Response::slide;
};

/// Named ways to play a model's animations, and when one leads to another.
struct AnimationGraph {
  struct State {
    std::string name;
    std::string clip;  ///< The model's animation; empty for its first.
    float from = 0;    ///< Seconds within it.
    std::optional<float> to;
    float speed = 1;
    bool loop = true;
  };
  struct Transition {
    Index from = no_index;  ///< A state; none for any.
    Index to = 0;
    std::string on;   ///< A signal; empty for when the state has played to its end.
    float blend = 0;  ///< Seconds.
  };

  std::vector<State> states;
  std::vector<Transition> transitions;
};

/// How a surface looks, in place of a model's own materials.
struct Material {
  struct Layer {
    Index texture = no_index;
    std::array<float, 2> repeats{1, 1};  ///< For each unit of the surface's coordinates.
  };

  Vec3 colour{1, 1, 1};
  float opacity = 1;
  float roughness = 0.9F;
  float metallic = 0;
  Vec3 glow;
  bool unlit = false;
  bool double_sided = false;
  bool masked = false;        ///< What the texture has clear is cut out.
  std::vector<Layer> layers;  ///< Up to four; more than one only on terrain.
  Index normal_map = no_index;
  Index splat_map = no_index;  ///< Over a whole terrain: its red weighs the first layer, and so on.
};

}  // namespace diorama
