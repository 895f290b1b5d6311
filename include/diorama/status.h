#pragma once

#include <diorama/rules.h>

#include <optional>
#include <string>
#include <vector>

// How a world and its things stand now.

namespace diorama {

struct ThingStatus {
  Vec3 position;  ///< The middle of its base.
  Quat rotation;
  float yaw = 0;
  Box box;
  Vec3 velocity;
  float speed = 0;  ///< m/s. For a thing that drives, along its own front, so negative backwards.
  /// False for a piece that has not come off, and for a thing of which nothing holds together.
  bool visible = true;
  bool in = true;  ///< False while it is still loading, after the things that a load named first.
  bool asleep = true;
  bool held = false;    ///< Waiting for the ground under it.
  bool broken = false;  ///< Something has come off it; for a piece, it has come off.
  bool drives = false;
  std::vector<float> joints;  ///< In the order of `Thing::joints`.
};

/// The backdrop, or one of several places.
struct LayerStatus {
  std::string id;
  std::string name;
  PlaceState state = PlaceState::waiting;
  std::size_t points = 0;                    ///< The record's count, and then the file's own.
  std::size_t bytes = 0;                     ///< Of its file, likewise.
  std::optional<double> asked_milliseconds;  ///< From the start of the load.
  std::optional<double> in_milliseconds;
};

/// Collision that comes by piece.
struct CollisionStatus {
  std::size_t pieces = 0;
  std::size_t in = 0;
  std::size_t waiting = 0;
  double longest_build_milliseconds = 0;
};

/// The assets of a streaming world, counted by where they are.
struct StreamingStatus {
  std::size_t loaded = 0;
  std::size_t parked = 0;  ///< In memory, with no copy on the GPU.
  std::size_t unloaded = 0;
  std::size_t waiting = 0;  ///< Wanted, and not in yet.
  std::size_t bytes = 0;
  std::size_t budget = 0;
};

}  // namespace diorama
