#pragma once

#include "world/characters/player.h"
#include "world/environment/navigation.h"

namespace diorama::world {

/// What a saved state holds of a walk that the player takes by themselves.
struct PathState {
  std::vector<vec3> corners;  ///< Those that are left, the last first. None when there is no walk.
  vec3 goal{0};
  std::optional<float> facing;  ///< At the end.
  bool complete = false;
  float nearest = world_reach;  ///< To the next corner so far.
  int stalled = 0;              ///< Steps since that fell.
  int replans = 0;
};

/// Walks the player along a path, and finds another when something is in the way.
class PathFollower {
 public:
  PathFollower(const Description& description, Navigation& navigation, Player& player,
               std::vector<Event>& events)
      : movement_(description.movement),
        navigation_(navigation),
        player_(player),
        events_(events) {}

  Result<nav::Way> start(vec3 goal, std::optional<float> facing);
  /// Stops the player too, if they were on their way.
  void cancel();
  /// Before the player's step.
  void step();

  PathState state;

 private:
  void follow(const nav::Way& way);
  void end(bool reached);

  const Movement& movement_;
  Navigation& navigation_;
  Player& player_;
  std::vector<Event>& events_;
};

}  // namespace diorama::world
