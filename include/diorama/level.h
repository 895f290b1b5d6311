#pragma once

#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// What makes a world a level of a game: things that behave, and how the player gets about.

/// It moves from where it is placed. Both moves are in the world's frame.
struct Door {
  Vec3 slide;
  float turn = 0;  ///< Degrees about the upright through its origin.
  float seconds = 0.8F;
  std::string needs;  ///< An item of the inventory.
};

struct Pickup {
  std::string item;
  bool on_touch = false;  ///< Walking into it is as good as using it.
};

struct LevelDoor {
  std::string level;
  std::string spawn;
  std::string needs;
};

/// A behaviour that the game's own code registers.
struct Component {
  std::string name;
  std::string params = "{}";  ///< JSON.
};

struct NamedSpawn {
  std::string id;
  Stand stand;
};

struct Movement {
  float walk_speed = 2.2F;  ///< m/s
  float run_speed = 5;
  float jump_speed = 4.4F;  ///< Clears about a metre.
  float step_height = 0.4F;
  float steepest_slope = 45;
  std::optional<float> gravity;  ///< Downwards, m/s², in place of the world's.
};

struct TurnedBox {
  Box box;
  float yaw = 0;  ///< About its centre.
};

/// How the navmesh is built. What is unset follows the player.
struct NavigationRules {
  float agent_radius = 0.3F;
  std::optional<float> agent_height;
  std::optional<float> climb;
  std::optional<float> slope;
  float cell = 0.075F;      ///< The largest that leaves a door of 0.8 m open wherever it stands.
  std::vector<Box> bounds;  ///< It is built inside their union. None is everywhere.
  std::vector<TurnedBox> excluded;
  Index baked = no_index;  ///< An asset.
  bool at_load = false;    ///< It starts building with the world, and not when it is first needed.
};

/// How two materials slide and bounce on each other, in place of what their own values give.
struct MaterialPair {
  std::string one;
  std::string other;
  std::optional<float> friction;
  std::optional<float> restitution;
};

enum class Quality : std::uint8_t { low, medium, high };

/// The least quality at which each is on.
struct QualityTiers {
  Quality shadows = Quality::medium;
  Quality fog = Quality::low;
  Quality effects = Quality::high;
};

/// A name that only game code can give a meaning, and the list of `provides` that would hold it.
struct Want {
  std::string list;
  std::string name;
  std::string path;  ///< Where the record asks for it.
};

}  // namespace diorama
