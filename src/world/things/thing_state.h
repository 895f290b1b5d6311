#pragma once

#include "physics/space.h"
#include "world/things/motion_tracker.h"

namespace diorama::world {

/// What a thing's model is playing.
struct Playing {
  Index clip = no_index;        ///< An animation of its model,
  Index state = no_index;       ///< or a state of its graph.
  uint64_t start = 0;           ///< The step.
  Index last_state = no_index;  ///< It fades out over `blend` seconds.
  uint64_t last_start = 0;
  float blend = 0;
};

/// What changes about a thing. A saved state holds all of it.
struct ThingState {
  Pose pose;      ///< Of its own frame.
  vec3 scale{1};  ///< Along that frame's axes, on top of its record's.
  // Its own. Its parents' count too.
  bool present = true;
  bool visible = true;
  bool enabled = true;
  /// Whether it is an object of its own: a thing while some of it holds together, a piece once off.
  bool separate = true;
  /// Set while it waits for ground, with no body: how it was moving.
  std::optional<physics::Motion> held;
  uint8_t generation = 0;
  std::vector<float> joints;
  std::vector<float> told;     ///< Each joint's value as events last gave it.
  std::vector<float> targets;  ///< Where `use` is taking the joints; empty when they are still.
  Drive drive;
  bool balanced = true;
  bool opening = false;  ///< A door, and the share of its way that it has gone.
  float opened = 0;
  MotionTracker tracker;
  uint64_t tracked_at = 0;  ///< The step at which the tracker last saw it.
  Index last_sound = no_index;
  Playing playing;
  bool seated =
      false;  ///< A character that rides has no body. A state holds this with the character.
};

}  // namespace diorama::world
