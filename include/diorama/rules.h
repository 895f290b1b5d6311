#pragma once

#include <diorama/description.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// The pure functions by which the runtime reads a description. Tools and games may use them too.

namespace diorama {

// Placing

/// How a layer's files come to the world's frame: scale, half a turn about x if `flip_y`, a lift
/// by `floor_offset`, then `rotation` and `position`.
struct FileTransform {
  float scale = 1;
  bool flip_y = false;
  float floor_offset = 0;
  Vec3 position;
  Quat rotation;
};

Quat yaw_to_quaternion(float degrees);
Placement placement_of(const FileTransform& transform);
Matrix matrix_of(const Placement& placement);
Vec3 apply(const Placement& placement, Vec3 point);

/// Two sides' fits agree when they are within this share of each other.
inline constexpr float fit_agreement = 0.25F;

/// The scale that brings a model of `measured` size to `size`. Height decides, unless width and
/// depth agree with each other against it; `fallback` is for a model with no height.
float fit_of(Vec3 size, Vec3 measured, float fallback);

/// How a material slides and bounces. One that is not known is taken as wood.
Surface material_of(std::string_view material);

/// `velocity` without as much of its outward part as the limit takes at `position`.
Vec3 limit_walk(const WalkLimit& limit, Vec3 position, Vec3 velocity);

/// Which of `count` sounds to play: any but `last`. `random` is in [0, 1). `no_index` for none.
Index next_sound(int count, Index last, float random);

// Joints and vehicles

/// The move that a joint makes from its rest value to `value`, in the thing's frame.
Matrix joint_matrix(const Joint& joint, float value);
/// The joints that move a part, its own first.
std::vector<Index> joints_over(const Thing& thing, Index part);
/// Metres by which `axle` rises when its travel joint is at `value`.
float axle_rise(const Joint& joint, Vec3 axle, float value);
/// The value, within the joint's limits, that lifts `axle` by `rise`.
float travel_for(const Joint& joint, Vec3 axle, float rise);
/// What a steering joint shows of `angle`: all of it, or its share if the joint has less room.
float steer_shown(const Joint& joint, float steering_limit, float angle);

/// What a rider asks of a vehicle.
struct Drive {
  float throttle = 0;  ///< -1 (back) to 1.
  float right = 0;     ///< -1 (left) to 1.
  float brake = 0;     ///< 0 to 1.
};

float control_value(const Control& control, const Joint& joint, Drive drive);

/// Three directions of length 1, square to each other.
struct SpotFrame {
  Vec3 forward;
  Vec3 up;
  Vec3 left;
};

SpotFrame spot_frame(const RiderSpot& spot);

// Pieces

/// Loose, of two parts or more, and held together by break joints alone.
bool is_in_pieces(const Thing& thing);
/// The middle of a part's box, measured from the middle of its thing.
Vec3 piece_centre(const Thing& thing, const Part& part);
/// A part as a thing of its own, where it stands in the whole thing as placed.
Thing piece_of(const Thing& thing, const Part& part);
/// Appends the pieces of each thing in pieces to the list of things. Readers have done this.
void add_pieces(Description& description);

// Several places

inline constexpr std::size_t desk_places_budget = 12'000'000;
inline constexpr std::size_t phone_places_budget = 1'500'000;

/// Inside an odd number of the rings, so that a ring within a ring is a hole.
bool inside_rings(GroundPoint point, std::span<const Ring> rings);
/// Metres to a place's own ground, or to its box if it names none; 0 on it.
float place_distance(const Layer& place, GroundPoint point);
/// The place whose ground holds the spawn, or else the nearest; `no_index` if there is none.
Index start_place(const Description& description);

struct RankedPlace {
  Index place = no_index;
  float distance = 0;
};

/// The order in which places should load for a rider at `point`: by how far along `route` the
/// rider reaches each, or in a straight line where it does not.
std::vector<RankedPlace> rank_places(std::span<const Layer> places, GroundPoint point,
                                     const Route* route = nullptr);
/// The same for a rider on `path`, from `ride_path`: a place is as near as the way ahead comes.
std::vector<RankedPlace> rank_places_ahead(std::span<const Layer> places,
                                           std::span<const GroundPoint> path,
                                           const Route* route = nullptr);
/// Where a rider is, then where it will be over `seconds`: along a route that it is following,
/// or else straight on. Twelve points at most.
std::vector<GroundPoint> ride_path(GroundPoint point, GroundPoint velocity, float seconds,
                                   std::span<const Route> routes = {});

enum class PlaceState : std::uint8_t { waiting, loading, in };

struct PlaceSlot {
  std::size_t points = 0;
  PlaceState state = PlaceState::waiting;
  float distance = 0;
  bool keep = false;  ///< Never let go.
};

/// Load `place`; or, if `drop` names another, let that one go to make room for it.
struct PlaceStep {
  Index place = no_index;
  Index drop = no_index;

  friend bool operator==(const PlaceStep&, const PlaceStep&) = default;
};

/// What to do next with `room` points of the budget free; nothing while a place is on its way.
std::optional<PlaceStep> next_place_step(std::span<const PlaceSlot> places, std::int64_t room);

struct Sphere {
  Vec3 centre;
  float radius = 0;
};

/// Holds every box of the description; a wide one round the spawn if it has none.
Sphere world_sphere(const Description& description);

// The time of day

/// The sun, or at night the moon.
struct SkyBody {
  Vec3 towards;
  bool moon = false;
};
SkyBody sky_body(const DayCycle& cycle, float hours);

/// Two keys of a cycle, and the second's share.
struct KeyBlend {
  Index from = 0;
  Index to = 0;
  float share = 0;
};
/// The cycle has a key.
KeyBlend keys_at(const DayCycle& cycle, float hours);
Environment blend(const Environment& from, const Environment& to, float share);

// Height maps

struct Triangles {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

/// Triangles that face up. Those with a corner that is NaN or past the end of `heights` are holes.
Triangles heights_to_mesh(std::span<const float> heights, const HeightGrid& grid);

}  // namespace diorama
