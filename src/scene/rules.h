#pragma once

#include <diorama/rules.h>

#include <algorithm>

#include "core/error.h"
#include "core/math.h"

// The runtime's own forms of the public rules.
namespace diorama::scene {

inline constexpr float step_seconds = 1.0F / 60;

/// How far from the origin, along each axis, the player and things can be put. Beyond it, a float
/// has steps of 4 mm, which is all the overlap that bodies are allowed.
inline constexpr float play_reach = 32'000;

/// An error for a point that is farther out than that.
inline Result<> check_playable(vec3 point) {
  return glm::all(glm::lessThanEqual(glm::abs(point), vec3(play_reach)))
             ? Result<>()
             : fail(
                   "is more than 32 km from the origin, where positions are too coarse to play: "
                   "bring the world nearer to its origin");
}
/// The same for where the player starts.
inline Result<> check_playable(const Description& world) {
  return check_playable(to_glm(world.spawn.value_or(Stand()).position))
      .transform_error([&](const Error& error) {
        return Error{world.record, world.spawn_named_at, "the spawn " + error.message};
      });
}

/// One number of a character's body, under the name that records, requests and states give it.
struct BodyNumber {
  std::string_view name;
  std::optional<float> CharacterBody::* member;
  float least;
  float most;
};
inline constexpr auto body_numbers = std::to_array<BodyNumber>({
    {"radius", &CharacterBody::radius, 0.02F, 10},
    {"height", &CharacterBody::height, 0.04F, 100},
    {"eyeHeight", &CharacterBody::eye_height, 0.01F, 100},
    {"stepHeight", &CharacterBody::step_height, 0, 10},
    {"maxSlope", &CharacterBody::max_slope, 0, 89},
    {"walkSpeed", &CharacterBody::walk_speed, 0.05F, 100},
    {"runSpeed", &CharacterBody::run_speed, 0.05F, 100},
});
/// An error that names the first number that is out of range.
Result<> check_body(const CharacterBody& body);

inline Pose pose_of(const Placement& placement) {
  return {to_glm(placement.position), to_glm(placement.rotation)};
}

inline mat4 transform_of(const Placement& placement) {
  return pose_of(placement).matrix(vec3(placement.scale));
}

inline vec2 ground_of(GroundPoint point) {
  return {point.x, point.z};
}
inline vec2 ground_of(vec3 point) {
  return {point.x, point.z};
}

inline Matrix to_matrix(const mat4& matrix) {
  return std::bit_cast<Matrix>(matrix);
}

inline bool allows(const std::optional<WalkLimit>& limit, vec3 feet) {
  return !limit || glm::length(ground_of(feet - to_glm(limit->centre))) <= limit->radius;
}

inline bool moves(const Body& body) {
  return body.kind == Body::Kind::dynamic || body.kind == Body::Kind::kinematic;
}

inline constexpr float heaviest_carried = 40;  // kilograms
inline bool can_be_carried(const Thing& thing) {
  return thing.loose && thing.body.kind == Body::Kind::dynamic &&
         (thing.vehicle ? thing.vehicle->mass : thing.body.mass) <= heaviest_carried;
}

inline Drive within_range(Drive wish) {
  return {std::clamp(wish.throttle, -1.0F, 1.0F), std::clamp(wish.right, -1.0F, 1.0F),
          std::clamp(wish.brake, 0.0F, 1.0F)};
}

/// The box along the world's axes round a thing of this size at this pose.
Bounds box_at(const Pose& pose, vec3 size);

/// Brings a thing's model, whose own bounds are `measured`, to the thing's frame.
mat4 model_fit(const Thing& thing, const Bounds& measured);

float within_limits(const Joint& joint, float value);
Pose joint_pose(const Joint& joint, float value);
/// How a part has moved from rest, in the thing's frame, given each joint's value.
Pose part_pose(const Thing& thing, Index part, std::span<const float> values);
/// A spot's frame at rest: +z forward, +y up, +x left.
Pose spot_pose(const RiderSpot& spot);

/// The middle of a part's base, in its thing's frame.
vec3 piece_base(const Part& part);

/// The point of the segment from `a` to `b` that is nearest to `point`.
vec2 nearest_on_segment(vec2 point, vec2 a, vec2 b);

inline mat4 frame_of(const Thing& thing) {
  return thing.frame ? std::bit_cast<mat4>(*thing.frame) : mat4(1);
}
/// Whether its model is scaled to its size and stood on its base, since its record gives no frame.
inline bool is_fitted(const Thing& thing) {
  return !thing.frame;
}

/// Its box in its own frame, unless that has to be measured from its model.
std::optional<Bounds> extent_of(const Thing& thing);

/// Brings a thing's splats to the thing's frame. They take one scale for all three axes.
float splat_fit(const Thing& thing);

/// Sets the size and box of a thing that has an extent.
void measure(Thing& thing);

Result<Index> asset_named(const Description& description, std::string_view id);

/// The place of the part or joint with this id. The error lists those that there are.
template <class Item>
Result<Index> named(const Thing& thing, const std::vector<Item>& items, std::string Item::* name,
                    std::string_view wanted, std::string_view what) {
  if (const auto found = std::ranges::find(items, wanted, name); found != items.end()) {
    return static_cast<Index>(found - items.begin());
  }
  std::string known;
  for (const Item& item : items) {
    known += text("{} \"{}\"", known.empty() ? ", only" : ",", item.*name);
  }
  return fail(R"("{}" has no {} "{}"{})", thing.id, what, wanted, known);
}

}  // namespace diorama::scene
