#pragma once

#include "world/world.h"

namespace diorama::make {

/// Somewhere that the player's feet can be.
struct Foothold {
  vec3 feet;
  float cell;      ///< The side of the square that it stands for.
  bool on_ground;  ///< And not on a thing.
};

/// A step from a spot with nothing under it.
struct Brink {
  vec3 from;
  vec3 way;
};

/// Where the player can get to from the spawn, by walking, dropping and jumping up. Doors count as
/// open, and light things as pushed aside. Far from the spawn it is searched more coarsely.
class Reach {
 public:
  static constexpr size_t most_spots = 1'000'000;

  static Result<Reach> of(world::World& world);

  /// The feet of a player who is let down from `feet`, if there is something to land on.
  [[nodiscard]] std::optional<Foothold> landing(vec3 feet) const;
  /// Whether a player standing there would be inside something.
  [[nodiscard]] bool is_cramped(vec3 feet) const;
  /// Whether a spot lies within `slack` of a point, level, and within `rise` of its height.
  [[nodiscard]] bool comes_to(vec3 point, float slack, float rise) const;
  [[nodiscard]] float area() const;

  std::vector<Foothold> spots;
  std::vector<Brink> brinks;
  Bounds extent;  ///< Of what was searched.

 private:
  explicit Reach(world::World& world);

  [[nodiscard]] std::optional<physics::RayHit> sweep(vec3 feet, vec3 way) const;
  [[nodiscard]] bool holds_feet(vec3 feet, vec3 way) const;
  /// Nothing if the way is blocked, or leads over a brink, which is added to `brinks`.
  std::optional<Foothold> step(vec3 from, vec3 way, std::span<const float> lifts, float headroom);
  [[nodiscard]] bool allows(vec3 feet) const;
  /// Returns the spots at which it stopped for being `within` metres from the spawn.
  std::vector<Foothold> flood(std::vector<Foothold> open, float cell, float within);

  world::World* world_;
  physics::BodyTest blocks_;
  vec3 spawn_;
  float height_;
  std::optional<float> endless_floor_;
};

}  // namespace diorama::make
