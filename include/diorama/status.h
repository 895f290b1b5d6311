#pragma once

#include <diorama/events.h>
#include <diorama/load_options.h>
#include <diorama/picture.h>
#include <diorama/rules.h>

#include <optional>
#include <string>
#include <vector>

// Snapshots of the current state of a world and its things, and the results of queries.

namespace diorama {

/// The current state of a thing, in the world's frame.
struct ThingStatus {
  Vec3 position;  ///< The middle of its base.
  Vec3 origin;    ///< The origin of its own frame. In a world package, this equals `position`.
  Quat rotation;
  float yaw = 0;    ///< Its heading in degrees.
  Box box;          ///< Its bounding box.
  Vec3 velocity;    ///< In m/s.
  float speed = 0;  ///< In m/s. For a vehicle it is the forward speed, negative in reverse.
  /// False if the thing or a parent is hidden or removed. It is also false for a thing that is
  /// still loading, a piece that has not come off, and a thing that has lost all its pieces.
  bool visible = true;
  bool enabled = true;
  bool removed = false;
  bool in = true;             ///< False while it is still loading. See `LoadOptions::things_first`.
  bool asleep = true;         ///< True while physics is not moving it.
  bool held = false;          ///< True while it waits for the ground under it to load.
  bool broken = false;        ///< True if a piece has come off it, or it is a piece that has.
  bool drives = false;        ///< True for a vehicle.
  std::optional<bool> open;   ///< For a door, whether it is open or opening.
  std::vector<float> joints;  ///< Each joint's value, in the order of `Thing::joints`.
  Vec3 scale{1, 1, 1};        ///< As `World::move` last set it.
  std::optional<Stand> stand;  ///< The record's stand, while the thing has not left its place.
};

/// The current state of the player, or of another character.
struct PlayerStatus {
  Vec3 position;     ///< The feet or, while riding, the middle of the base of what is ridden.
  Vec3 velocity;     ///< In m/s, as it really moved in the last step.
  float facing = 0;  ///< The heading in degrees.
  float pitch = 0;   ///< Degrees above level.
  bool on_ground = false;
  std::optional<ThingId> riding;  ///< What the player is riding, if anything.
  bool going = false;             ///< True while it is walking along a path.
  bool blocked = false;           ///< True if something held it back in the last step.
  /// What did, unless that was the player or the place. A part of the place that lies in a fixed
  /// thing's box counts as that thing.
  std::optional<ThingId> blocked_by;
  bool blocked_by_player = false;
  std::optional<ThingId> holding;  ///< What it is carrying, if anything.
};

/// A walking path over the navmesh.
struct Path {
  std::vector<Vec3> points;  ///< Its corners. Empty if the start is over 2 m from the navmesh.
  bool complete = false;     ///< If false, it ends as near to the goal as one can walk.
  /// Metres from its end to the goal. A complete path stops short of a goal that is too near a wall
  /// to stand at.
  float short_by = 0;
};

/// The floor that a character can reach, as seen from above.
struct FloorMap {
  /// White where the character can stand, and black elsewhere. Columns run along +x, and rows along
  /// +z.
  Picture picture;
  Vec3 origin;     ///< The outer corner of the first pixel, at the height of the lowest floor.
  float cell = 0;  ///< The side of a pixel, in metres.
};

/// Says where a ray hit something.
struct RayHit {
  Vec3 point;
  Vec3 normal;
  float distance = 0;  ///< Metres from the ray's start.
  /// The thing that was hit, or nothing for the ground. A hit on the ground inside a fixed thing's
  /// box counts as a hit on that thing.
  std::optional<ThingId> thing;
};

/// Says how deep a point is inside a body.
struct Penetration {
  float depth = 0;               ///< Metres.
  std::optional<ThingId> thing;  ///< The thing that it is inside, or nothing for the ground.
};

/// The loading state of the backdrop, or of one of several places.
struct LayerStatus {
  std::string id;
  std::string name;
  PlaceState state = PlaceState::waiting;
  std::size_t points = 0;  ///< Its splats: the record's count until it loads, then the real one.
  std::size_t bytes = 0;   ///< The size of its file, likewise.
  /// When it was requested, from the start of the world's load.
  std::optional<double> asked_milliseconds;
  /// When it arrived, from the start of the world's load.
  std::optional<double> in_milliseconds;
};

/// The loading state of collision that loads by piece.
struct CollisionStatus {
  std::size_t pieces = 0;                 ///< The total number of pieces.
  std::size_t in = 0;                     ///< How many have loaded.
  std::size_t waiting = 0;                ///< How many are on their way.
  double longest_build_milliseconds = 0;  ///< The time that the slowest piece took to build.
};

/// Counts the assets of a streaming world by their state.
struct StreamingStatus {
  std::size_t loaded = 0;
  std::size_t parked = 0;  ///< In memory, with no copy on the GPU.
  std::size_t unloaded = 0;
  std::size_t waiting = 0;  ///< Needed, but not loaded yet.
  std::size_t bytes = 0;    ///< The memory that counts against the budget.
  // The current settings. See `StreamingOptions`.
  std::size_t budget = 0;
  float detail = 0;
  float wait = 0;
  float fade = 0;
};

/// Reports what a playing world has loaded, and what is still coming.
struct LoadStatus {
  bool busy = false;         ///< Something is still loading.
  bool things_in = false;    ///< All things have loaded, even those not in `things_first`.
  bool places_in = false;    ///< All the places that fit the budget have loaded.
  bool lite_things = false;  ///< Things are drawn from their lite copies.
  /// The share, from 0 to 1, of the `Loading::streaming` assets that have loaded or failed.
  float streaming_progress = 0;
  std::vector<LoadProgress> timings;  ///< The latest report of each stage.

  std::optional<LayerStatus> backdrop;
  std::vector<LayerStatus> places;
  std::size_t places_budget = 0;             ///< In splats. It is 0 for a world of one place.
  std::size_t points_in = 0;                 ///< The loaded splats of the backdrop and `places`.
  std::optional<CollisionStatus> collision;  ///< Set if collision loads by piece.
  std::optional<StreamingStatus> streaming;  ///< Set if the world streams.

  std::size_t things_with_points = 0;  ///< How many things have a splat form.
  std::size_t points_of_things = 0;    ///< Their splats, as the record counts them.
  bool room_sound_in = false;          ///< A background loop has loaded.
  std::size_t impact_sounds_in = 0;    ///< How many impact sounds have loaded.
  std::size_t impacts_played = 0;      ///< How many times one has been played.
};

}  // namespace diorama
