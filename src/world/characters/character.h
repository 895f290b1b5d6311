#pragma once

#include "physics/walker.h"
#include "world/characters/character_state.h"
#include "world/characters/rider.h"
#include "world/characters/stand.h"

namespace diorama::world {

/// The size of a body in a world, with what has not been set filled in.
physics::Build build_of(const Description& description, const CharacterBody& body);

/// The player, or a thing that walks: on foot, or seated on a thing.
class Character {
 public:
  /// `own` is `no_index` for the player.
  Character(Bodies& bodies, GroundKeeper& ground, Index own);

  [[nodiscard]] bool is_player() const { return thing == no_index; }
  /// As a message names it.
  [[nodiscard]] std::string name() const;
  /// Nothing for the player.
  [[nodiscard]] std::optional<ThingId> id() const { return id_; }
  [[nodiscard]] physics::BodyId body_id() const { return is_player() ? space_.spare_id() : thing; }
  /// False while its thing is hidden, disabled, removed or loading.
  [[nodiscard]] bool is_active() const {
    return is_player() || (things_.is_in(thing) && things_.is_active(thing));
  }
  [[nodiscard]] bool is_riding() const { return state.riding != no_index; }
  [[nodiscard]] bool is_going() const { return !state.path.corners.empty(); }

  /// The feet; on a thing, the middle of its base.
  [[nodiscard]] vec3 position() const;
  [[nodiscard]] vec3 velocity() const;
  [[nodiscard]] float facing() const;
  /// The feet and the heading of the body, `share` of the way through the last step.
  [[nodiscard]] Pose pose(float share) const;
  [[nodiscard]] float radius() const { return walker.build().radius; }
  [[nodiscard]] float eye_height() const;
  /// The line from the feet to the eyes.
  [[nodiscard]] Bounds upright() const { return {position(), position() + y_axis * eye_height()}; }
  /// With every member set.
  [[nodiscard]] CharacterBody body() const;
  [[nodiscard]] PlayerStatus status() const;

  /// Brings the walker and the thing to the size and the seat that the state gives.
  void refit();
  /// The pitch is held to 89 degrees.
  void look(float facing, float pitch);
  /// Ends its walk and what it was doing. A velocity that it was given stays.
  void cancel();
  /// Takes it off what it rides.
  Result<> teleport(vec3 feet);
  /// Moves the walker alone, and pictures do not glide there.
  void put(vec3 feet, vec3 velocity = vec3(0));
  /// Starts afresh from where its thing is, with what its record has it do.
  void restart();
  /// Goes to where a command has put its thing, if one has.
  void follow_thing();
  Result<> get_on(Index seat, std::shared_ptr<const assets::Model> drawn, std::string file);
  Result<> get_off();
  /// Takes it off a thing that is no longer there to be ridden.
  void keep_seat();
  void step();
  /// After the things' step: goes along with a floor that has moved without a velocity, such as a
  /// door or a child of what moves, and takes its thing along.
  void end_step();

  const Index thing;
  CharacterState state;
  std::shared_ptr<const assets::Model> model;        ///< Null unless `body.model` names one.
  std::shared_ptr<const assets::Model> rider_model;  ///< Null unless `rider` names one.
  physics::Walker walker;
  /// The camera's way to its settings. It only smooths the picture, so it is not saved.
  struct Glide {
    Camera from;
    uint64_t start = 0;  ///< The world's count of steps.
    float seconds = 0;

    /// From 0 to 1, `share` of the way through the last of `steps`.
    [[nodiscard]] float done(uint64_t steps, float share) const;
  } glide;

 private:
  [[nodiscard]] vec3 home() const;
  [[nodiscard]] bool can_carry(Index seat) const;
  /// Has fallen off the edge of the world.
  [[nodiscard]] bool is_lost() const;
  [[nodiscard]] vec3 allowed(vec3 wish) const;
  void take_stride(const physics::Stride& stride);
  void animate();
  void turn(float degrees);

  const Description& description_;
  physics::Space& space_;
  Bodies& bodies_;
  Things& things_;
  GroundKeeper& ground_;
  std::optional<ThingId> id_;
  Pose before_;
};

}  // namespace diorama::world
