#pragma once

#include <diorama/description.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// The pure functions with which the runtime interprets a description. Tools and games may use them.

namespace diorama {

// Placing

/// Takes a layer's files to the world's frame. It applies `scale`, then half a turn about x if
/// `flip_y` is set, then a lift by `floor_offset`, then `rotation`, then `position`.
struct FileTransform {
  float scale = 1;
  bool flip_y = false;
  float floor_offset = 0;
  Vec3 position;
  Quat rotation;
};

/// Returns the rotation about y for a heading.
Quat yaw_to_quaternion(float degrees);
/// Combines the steps of a file transform into one placement.
Placement placement_of(const FileTransform& transform);
/// Returns a placement as a matrix.
Matrix matrix_of(const Placement& placement);
/// Transforms a point: scales it, rotates it and then translates it.
Vec3 apply(const Placement& placement, Vec3 point);

/// In `fit_of`, two axes agree if their scales differ by no more than this share of the smaller.
inline constexpr float fit_agreement = 0.25F;

/// Returns the uniform scale that brings a model of the `measured` size to `size`. The height
/// decides, unless width and depth agree with each other and both disagree with it: then their mean
/// is used. Returns `fallback` if either height is zero.
float fit_of(Vec3 size, Vec3 measured, float fallback);

/// Returns the friction and restitution of a material: wood, metal, stone, glass, ceramic, plastic,
/// rubber, fabric, cloth, leather, paper, cardboard or ice. Any other name is treated as wood.
Surface material_of(std::string_view material);

/// Returns `velocity` with its outward part reduced by the walk limit. Nothing is taken within
/// `fade_from` of the centre, and all of the outward part is taken at `radius` and beyond.
Vec3 limit_walk(const WalkLimit& limit, Vec3 position, Vec3 velocity);

/// Picks one of `count` sounds, and avoids repeating `last` if there is a choice. `random` is in
/// [0, 1). Returns `no_index` if `count` is 0.
Index next_sound(int count, Index last, float random);

// Joints and vehicles

/// Returns the transform that a joint applies as it goes from its rest value to `value`, in the
/// thing's frame.
Matrix joint_matrix(const Joint& joint, float value);
/// Lists the joints that move a part: its own first, then those of its ancestors.
std::vector<Index> joints_over(const Thing& thing, Index part);
/// Returns how many metres `axle` rises when its suspension joint is at `value`.
float axle_rise(const Joint& joint, Vec3 axle, float value);
/// Returns the joint value, within the joint's limits, that lifts `axle` by `rise` metres.
float travel_for(const Joint& joint, Vec3 axle, float rise);
/// Returns the angle at which to draw a steering joint when the vehicle steers by `angle`. That is
/// `angle` itself, scaled down if the joint's range is smaller than `steering_limit`.
float steer_shown(const Joint& joint, float steering_limit, float angle);

/// A rider's input to a vehicle.
struct Drive {
  float throttle = 0;  ///< From -1 (reverse) to 1.
  float right = 0;     ///< Steering, from -1 (left) to 1 (right).
  float brake = 0;     ///< From 0 to 1.
};

/// Returns the value of a control's joint for a rider's input, clamped to the joint's limits.
float control_value(const Control& control, const Joint& joint, Drive drive);

/// Three perpendicular unit vectors.
struct SpotFrame {
  Vec3 forward;
  Vec3 up;
  Vec3 left;
};

/// Returns the orientation of a rider's spot, in its thing's frame at rest.
SpotFrame spot_frame(const RiderSpot& spot);

// Pieces

/// Returns whether a thing can break apart: it is loose, has two parts or more, and is held
/// together by breaking joints alone.
bool is_in_pieces(const Thing& thing);
/// Returns the centre of a part's box, measured from the centre of its thing.
Vec3 piece_centre(const Thing& thing, const Part& part);
/// Returns the record of a part as a thing of its own, placed where it is in the whole thing.
Thing piece_of(const Thing& thing, const Part& part);
/// Appends the pieces of each breakable thing to the list of things. A description that was read
/// from a file has them already.
void add_pieces(Description& description);

// Several places

/// The default for `LoadOptions::places_budget`, in splats.
inline constexpr std::size_t desk_places_budget = 12'000'000;
/// The default with `LoadOptions::lite`.
inline constexpr std::size_t phone_places_budget = 1'500'000;

/// Returns whether a point is inside an odd number of the rings, so a ring within a ring is a hole.
bool inside_rings(GroundPoint point, std::span<const Ring> rings);
/// Returns the distance in metres from a point to a place's `good` ground, or to its bounds if it
/// has none. The distance is 0 inside.
float place_distance(const Layer& place, GroundPoint point);
/// Returns the place whose ground holds the spawn, or else the nearest place. Returns `no_index` if
/// `Description::places` is empty.
Index start_place(const Description& description);

/// The index of a place, and how many metres away it counts as being.
struct RankedPlace {
  Index place = no_index;
  float distance = 0;
};

/// Sorts places into the order in which they should load for a rider at `point`, nearest first.
/// Distance is measured along `route` to a place that the route reaches, and otherwise in a
/// straight line.
std::vector<RankedPlace> rank_places(std::span<const Layer> places, GroundPoint point,
                                     const Route* route = nullptr);
/// Does the same for a rider who will follow `path`, which comes from `ride_path`. A place's
/// distance is that of the nearest point of the path.
std::vector<RankedPlace> rank_places_ahead(std::span<const Layer> places,
                                           std::span<const GroundPoint> path,
                                           const Route* route = nullptr);
/// Predicts a rider's path over the next `seconds`: along a route if the rider is following one,
/// and otherwise straight on. Returns twelve points at most, of which the first is `point`.
std::vector<GroundPoint> ride_path(GroundPoint point, GroundPoint velocity, float seconds,
                                   std::span<const Route> routes = {});

/// Says whether a place is not loaded (`waiting`), is loading, or has loaded (`in`).
enum class PlaceState : std::uint8_t { waiting, loading, in };

/// What `next_place_step` needs to know about one place.
struct PlaceSlot {
  std::size_t points = 0;  ///< Its number of splats.
  PlaceState state = PlaceState::waiting;
  float distance = 0;  ///< Metres, from `rank_places`.
  bool keep = false;   ///< If true, it is never unloaded.
};

/// Says to load `place`. If `drop` is set, it says instead to unload that place to make room.
struct PlaceStep {
  Index place = no_index;
  Index drop = no_index;

  friend bool operator==(const PlaceStep&, const PlaceStep&) = default;
};

/// Chooses the next place to load or unload, given that `room` splats of the budget are free.
/// Returns nothing while a place is loading, or if there is nothing to do.
std::optional<PlaceStep> next_place_step(std::span<const PlaceSlot> places, std::int64_t room);

/// A bounding sphere.
struct Sphere {
  Vec3 centre;
  float radius = 0;
};

/// Returns a sphere that encloses the boxes of all the places and things. If there are none, it
/// returns a sphere of radius 1 km round the spawn.
Sphere world_sphere(const Description& description);

// The time of day

/// Says where the sun is, or the moon at night.
struct SkyBody {
  Vec3 towards;  ///< A unit vector that points at it.
  bool moon = false;
};
/// Returns where the sun or the moon is at a time of day.
SkyBody sky_body(const DayCycle& cycle, float hours);

/// A blend of two of a day cycle's keys.
struct KeyBlend {
  Index from = 0;
  Index to = 0;
  float share = 0;  ///< The weight of `to`, from 0 to 1.
};
/// Returns the keys to blend at a time of day. The cycle must have at least one key.
KeyBlend keys_at(const DayCycle& cycle, float hours);
/// Interpolates between two environments. A `share` of 0 gives `from`, and 1 gives `to`.
Environment blend(const Environment& from, const Environment& to, float share);

// Height maps

/// An indexed triangle mesh, with three indices for each triangle.
struct Triangles {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

/// Turns a height map, given row by row, into triangles that face up. A triangle is left out, as a
/// hole, if one of its corners is NaN or lies past the end of `heights`.
Triangles heights_to_mesh(std::span<const float> heights, const HeightGrid& grid);

}  // namespace diorama
