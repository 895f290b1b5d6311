#pragma once

#include "world/characters/path_follower.h"
#include "world/hearing.h"
#include "world/soundscapes.h"
#include "world/things/behaviours.h"
#include "world/things/rigs.h"
#include "world/viewer.h"

namespace diorama::world {

/// A running world. It needs no GPU, window or sound card. One thread at a time may use it.
struct World {
  /// `loaded` is playable. `serial` marks the ids of this world's things.
  World(std::shared_ptr<load::Content> loaded, uint32_t serial);

  /// How many steps `seconds` more come to. What is left over is kept.
  size_t steps_in(double seconds);
  /// One fixed step. On an error no thing has moved.
  Result<> step();
  /// Takes in what has loaded, until the deadline.
  void update(load::Deadline deadline);
  /// What a player's one button does with a thing.
  /// `figure` gives the rider, if one is needed.
  Result<> use(Index thing, const std::function<Result<Rider>()>& figure);

  /// The first thing that rays meet, or the ground. `direction` has length 1.
  Result<std::optional<RayHit>> pick(vec3 from, vec3 direction, float length,
                                     Index ignore = no_index);

  std::shared_ptr<load::Content> content;
  std::vector<Event> events;
  float spare_steps = 0;  ///< Time that was asked for and is less than a step.
  physics::Space space;
  Things things;
  GroundKeeper ground;
  Player player;
  std::deque<LiveTerrain> terrains;
  Zones zones;
  Rigs rigs;
  Animations animations;
  Behaviours behaviours;
  Navigation navigation;
  PathFollower follower;
  Hearing hearing;
  Soundscapes soundscapes;
  Viewer viewer;
};

}  // namespace diorama::world
