#pragma once

#include <diorama/character.h>

#include "core/math.h"

// What a saved state holds of a character, beside where its walker is. A character is named by the
// index of its thing, and the player by `no_index`.
namespace diorama::world {

/// A walk that a character takes by itself.
struct PathState {
  std::vector<vec3> corners;  ///< Those that are left, the last first. None when there is no walk.
  vec3 goal{0};
  std::optional<float> facing;  ///< At the end.
  bool complete = false;
  float nearest = world_reach;  ///< To the next corner so far.
  int stalled = 0;              ///< Steps since that fell.
  int replans = 0;
  float least_left = world_reach;  ///< The shortest that the way has been, when it was found anew.
  bool pushes = false;             ///< There was no way round all that is in the way.
  bool runs = false;
  int aside = 0;     ///< While it steps aside for another: the steps for which it will wait there.
  int settling = 0;  ///< Steps for which it has waited at the goal to come to rest.
  vec3 dodge{0};     ///< The velocity that takes it round others.
  std::vector<vec3> snags;  ///< Where it has stuck, on floor that the navmesh calls free.
};

/// What a character goes on doing until it is told otherwise.
struct Activity {
  enum class Kind : uint8_t { none, follow, wander };

  Kind kind = Kind::none;
  Index target = no_index;
  float distance = 0;  ///< From the target, or the most from `home`.
  vec3 home{0};
  uint64_t random = 0;
  int rest = 0;  ///< Steps until it walks again.
};

/// The thing in a character's hands.
struct Grip {
  Index thing = no_index;
  quat turn = no_turn;   ///< In the frame of the character's front.
  float height = 0.55F;  ///< Of the hands, as a share of the body's.
  uint8_t generation =
      0;             ///< The thing's. It changes when something else puts the thing somewhere.
  int strained = 0;  ///< Steps for which the thing has been out of reach.
  Index let_go = no_index;  ///< What it held last, which passes through it for `clearing` steps.
  int clearing = 0;
};

/// How a body moves, for its animation. Shares run from 0 to 1.
struct Gait {
  float heading = 0;  ///< The way that the body faces, in degrees.
  float aim = 0;      ///< The heading that it is turning to.
  float walked = 0;   ///< Metres since it last stood still.
  float moving = 0;
  float running = 0;
  float airborne = 0;
  float holding = 0;
  float in_air = 0;  ///< Seconds.
};

struct CharacterState {
  float facing = 0;
  float pitch = 0;  ///< Degrees above level.
  vec3 wish{0};     ///< The velocity asked for.
  vec3 carried{0};  ///< That of the ground last stood on, which a jump from it keeps.
  bool jump = false;
  Index riding = no_index;
  std::string rider;  ///< The file that is drawn while it rides; empty for its own model.
  vec3 moved{0};      ///< The velocity of its last step.
  bool blocked = false;
  bool blocked_by_player = false;
  Index blocker = no_index;  ///< A thing.
  vec3 blocked_at{0};
  std::vector<std::string> inventory;
  CharacterBody body;  ///< Only what has been set.
  CharacterCamera camera;
  PathState path;
  Activity activity;
  Grip grip;
  Gait gait;
};

}  // namespace diorama::world
