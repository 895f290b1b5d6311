#pragma once

#include <diorama/events.h>
#include <diorama/load_options.h>
#include <diorama/rules.h>

#include <optional>
#include <string>
#include <vector>

// How a world and its things stand now.

namespace diorama {

struct ThingStatus {
  Vec3 position;  ///< The middle of its base.
  Vec3 origin;    ///< Of its own frame. For a thing of a world package, the same point.
  Quat rotation;
  float yaw = 0;
  Box box;
  Vec3 velocity;
  float speed = 0;  ///< m/s. For a thing that drives, along its own front, so negative backwards.
  /// False if it or a parent is hidden or removed, for a piece that has not come off, and for a
  /// thing of which nothing holds together.
  bool visible = true;
  bool enabled = true;
  bool removed = false;
  bool in = true;  ///< False while it is still loading, after the things that a load named first.
  bool asleep = true;
  bool held = false;    ///< Waiting for the ground under it.
  bool broken = false;  ///< Something has come off it; for a piece, it has come off.
  bool drives = false;
  std::optional<bool> open;    ///< Of a door: whether it is open, or on its way there.
  std::vector<float> joints;   ///< In the order of `Thing::joints`.
  Vec3 scale{1, 1, 1};         ///< As `World::move` last set it.
  std::optional<Stand> stand;  ///< The record's, while the thing is where the record put it.
};

struct PlayerStatus {
  Vec3 position;  ///< The feet; while riding, the middle of the base of what is ridden.
  Vec3 velocity;
  float facing = 0;
  float pitch = 0;  ///< Degrees above level.
  bool on_ground = false;
  std::optional<ThingId> riding;
  bool going = false;  ///< A `World::go_to` is under way.
};

struct Path {
  std::vector<Vec3> points;  ///< Its corners. None if its start is more than 2 m off the navmesh.
  bool complete = false;     ///< Otherwise it ends as near to its goal as can be walked.
};

struct RayHit {
  Vec3 point;
  Vec3 normal;
  float distance = 0;
  std::optional<ThingId> thing;  ///< A fixed thing is hit where the ground is, inside its box.
};

struct Penetration {
  float depth = 0;               ///< Metres.
  std::optional<ThingId> thing;  ///< Nothing for the ground.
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
  // As in `StreamingOptions`.
  std::size_t budget = 0;
  float detail = 0;
  float wait = 0;
  float fade = 0;
};

/// What a playing world has in, and what is still coming.
struct LoadStatus {
  bool busy = false;         ///< Something is on its way.
  bool things_in = false;    ///< All of them, those after `things_first` too.
  bool places_in = false;    ///< All that the budget has room for.
  bool lite_things = false;  ///< Things are drawn from their lighter copies.
  /// The share, 0 to 1, of the `streaming` assets that have come or failed.
  float streaming_progress = 0;
  std::vector<LoadProgress> timings;  ///< The last word of each stage.

  std::optional<LayerStatus> backdrop;
  std::vector<LayerStatus> places;
  std::size_t places_budget = 0;  ///< 0 for a world of one place.
  std::size_t points_in = 0;      ///< Of the backdrop and those places.
  std::optional<CollisionStatus> collision;
  std::optional<StreamingStatus> streaming;

  std::size_t things_with_points = 0;
  std::size_t points_of_things = 0;  ///< As the record counts them.
  bool room_sound_in = false;
  std::size_t impact_sounds_in = 0;
  std::size_t impacts_played = 0;
};

}  // namespace diorama
