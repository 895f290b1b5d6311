#pragma once

#include "world/characters/character.h"
#include "world/environment/navigation.h"
#include "world/environment/zones.h"
#include "world/things/animations.h"
#include "world/things/behaviours.h"
#include "world/things/joints.h"
#include "world/things/spawner.h"
#include "world/things/vehicles.h"

namespace diorama::world {

/// One playing copy of a scene. It needs no GPU, window or sound card. One thread at a time may use
/// it.
struct World {
  /// What `loaded` holds is playable.
  explicit World(std::shared_ptr<load::Streaming> loaded);

  /// How many steps `seconds` more come to. What is left over is kept.
  size_t steps_in(double seconds);
  /// One fixed step. On an error no thing has moved.
  Result<> step();
  /// The part of a step that moves the things.
  Result<> step_bodies();
  /// Takes in what has loaded, until the deadline.
  void update(load::Deadline deadline);
  /// As `Bodies::status`, which knows nothing of how a character moves.
  [[nodiscard]] ThingStatus status(Index thing) const;
  /// Its own and its scene's. The list only grows at its end.
  std::vector<Problem> all_problems();

  // actions.cpp: the commands that concern several of its parts.

  /// What a character's one button does with a thing. With `whatever_it_is`, a thing that has no
  /// use of its own is told of too, since game code may give it one.
  Result<> use(Character& who, Index thing, bool whatever_it_is = false);
  /// The first thing that rays meet, or the ground. `direction` has length 1.
  Result<std::optional<RayHit>> pick(vec3 from, vec3 direction, float length,
                                     Index ignore = no_index);
  /// `no_index` resets every thing.
  void reset(Index thing);
  Result<> set_flag(Index thing, bool ThingState::* flag, bool value);
  Result<LiveTerrain*> terrain(Index thing);
  /// Pixel, then height from 0 to 1.
  Result<> deform(LiveTerrain& edited, const std::map<size_t, float>& heights);

  std::shared_ptr<load::Streaming> streaming;
  const load::Scene& scene;
  std::shared_ptr<Records> records;
  std::vector<Event> events;
  Problems problems;
  float spare_steps = 0;  ///< Time that was asked for and is less than a step.
  physics::Space space;
  Things things;
  Bodies bodies;
  Joints joints;
  Vehicles vehicles;
  GroundKeeper ground;
  /// By their things. The player comes first, under `no_index`.
  std::map<Index, Character> characters;
  Character& player;
  Sounds sounds;
  std::deque<LiveTerrain> terrains;
  Zones zones;
  Rigs rigs;
  Spawner spawner;
  Animations animations;
  Behaviours behaviours;
  Navigation navigation;
  /// Gives the model in a file, or the built-in figure for an empty name. The host sets it.
  std::function<Result<std::shared_ptr<const assets::Model>>(const std::string&)> read_model;
  std::vector<Index>
      picked_otherwise;  ///< Things that rays meet as another shape than their body's.
};

}  // namespace diorama::world
