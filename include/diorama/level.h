#pragma once

#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

// The parts of a description that make a world a game level: behaviours, movement and navigation.

/// A thing that opens by sliding and turning from where it is placed, both in the world's frame.
struct Door {
  Vec3 slide;            ///< The offset when it is open, in metres.
  float turn = 0;        ///< The turn when it is open, in degrees about y through its origin.
  float seconds = 0.8F;  ///< How long it takes to open or close.
  std::string needs;     ///< The inventory item that opens it, or empty if it needs none.
};

/// A thing that disappears when it is used, and adds an item to the inventory.
struct Pickup {
  std::string item;
  bool on_touch = false;  ///< If true, walking into it also picks it up.
};

/// A thing that takes the player to another level when it is used.
struct LevelDoor {
  std::string level;  ///< The id of that level.
  std::string spawn;  ///< The id of a spawn there, or empty for the default one.
  std::string needs;  ///< The inventory item that opens it, or empty if it needs none.
};

/// Attaches a behaviour to a thing, by the name under which the game's code registers it.
struct Component {
  std::string name;
  std::string params = "{}";  ///< JSON.
};

/// A starting point that `LoadOptions::spawn` or `Game::travel` can choose by id.
struct NamedSpawn {
  std::string id;
  Stand stand;
};

/// Sets how the player walks. Speeds are in m/s.
struct Movement {
  float walk_speed = 2.2F;
  float run_speed = 5;
  float jump_speed = 4.4F;       ///< Upwards. The default clears about a metre.
  float step_height = 0.4F;      ///< The highest step that the player climbs, in metres.
  float steepest_slope = 45;     ///< In degrees.
  std::optional<float> gravity;  ///< Downwards, in m/s². It overrides the world's for the player.
};

/// A box that is rotated about y.
struct TurnedBox {
  Box box;
  float yaw = 0;  ///< Degrees, about its centre.
};

/// Sets how the navmesh is built. Lengths are in metres. These can keep a path farther from walls
/// and steps than a body needs, and never nearer. What `World::set_body` has set takes their place.
struct NavigationRules {
  float agent_radius = 0.3F;
  std::optional<float> agent_height;
  std::optional<float> climb;  ///< The highest step.
  std::optional<float> slope;  ///< The steepest slope, in degrees.
  /// The size of a voxel. The default is the largest that always leaves a door of 0.8 m open.
  float cell = 0.075F;
  /// The navmesh is built inside the union of these boxes, or everywhere if there are none.
  std::vector<Box> bounds;
  std::vector<TurnedBox> excluded;  ///< Volumes that are left out of it.
  Index baked = no_index;           ///< The asset of a prebuilt navmesh.
  /// If true, building starts when the world loads. Otherwise it starts when a path needs it.
  bool at_load = false;
};

/// Overrides the friction and restitution between two physics materials, given by name.
struct MaterialPair {
  std::string one;
  std::string other;
  std::optional<float> friction;
  std::optional<float> restitution;
};

/// A level of graphics quality. See `LoadOptions::quality`.
enum class Quality : std::uint8_t { low, medium, high };

/// Gives the lowest quality at which each feature is on.
struct QualityTiers {
  Quality shadows = Quality::medium;
  Quality fog = Quality::low;
  Quality effects = Quality::high;
};

/// A name that a level uses and that game code has to supply, such as a custom behaviour's.
struct Want {
  std::string list;  ///< The list of a package's `provides` that would hold it, such as `kinds`.
  std::string name;
  std::string path;  ///< The JSON path at which the record uses it.
};

}  // namespace diorama
