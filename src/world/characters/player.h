#pragma once

#include "physics/walker.h"
#include "world/characters/rider.h"
#include "world/characters/stand.h"

namespace diorama::world {

/// What a saved state holds of the player, beside where the walker is.
struct PlayerState {
  float facing = 0;
  float pitch = 0;  ///< Degrees above level.
  vec3 wish{0};     ///< The velocity asked for.
  vec3 carried{0};  ///< That of the ground last stood on, which a jump from it keeps.
  bool jump = false;
  Index riding = no_index;
  std::string character;  ///< The rider's file; empty for the built-in figure.
};

/// The one person in a world: on foot, or seated on a thing.
class Player {
 public:
  Player(Bodies& bodies, GroundKeeper& ground);

  /// The feet; on a thing, the middle of its base.
  [[nodiscard]] vec3 position() const;
  [[nodiscard]] vec3 velocity() const;
  [[nodiscard]] float facing() const;
  /// From the eyes, or from behind what is being ridden. `share` is how far through the last step.
  [[nodiscard]] Camera camera(float share) const;

  /// The pitch is held to 89 degrees.
  void look(float facing, float pitch);
  /// Takes the player off what they ride.
  Result<> teleport(vec3 feet);
  /// Moves the walker alone, and pictures do not glide there.
  void put(vec3 feet, vec3 velocity = vec3(0));
  Result<> get_on(Index thing, Rider seated, std::string character);
  Result<> get_off();
  /// Takes the player off a thing that is no longer there to be ridden.
  void keep_seat();
  void step();
  /// After the things' step: goes along with a floor that has moved without a velocity, such as a
  /// door or a child of what moves.
  void follow_floor();

  PlayerState state;
  std::optional<Rider> rider;
  physics::Walker walker;

 private:
  [[nodiscard]] vec3 spawn() const;
  [[nodiscard]] bool can_carry(Index thing) const;
  /// Has fallen off the edge of the world.
  [[nodiscard]] bool is_lost() const;

  const Description& description_;
  physics::Space& space_;
  Bodies& bodies_;
  Things& things_;
  GroundKeeper& ground_;
  vec3 before_;
};

}  // namespace diorama::world
