#pragma once

#include <diorama/load_options.h>

#include "core/math.h"

namespace diorama::world {

struct MotionStep {
  float hit = 0;  ///< How hard it was knocked, 0 to 1; 0 when it was not.
  bool moved = false;
};

/// Tells one thing's knocks and moves from the poses of its middle.
struct MotionTracker {
  /// It was put somewhere by hand: forget its motion, and keep quiet while it settles.
  void placed(const Pose& pose, const MotionTuning& tuning);
  /// A push is no knock, and a thing that is pushed has stopped settling.
  void pushed(vec3 change);
  /// Takes its pose after a step that ended `elapsed` seconds after the last call.
  MotionStep step(const Pose& pose, float elapsed, const MotionTuning& tuning);
  /// It has fallen asleep. Returns whether it lies anywhere but where it was last reported.
  bool rested(const Pose& pose);

  Pose reported;
  vec3 position{0};
  vec3 velocity{0};
  float settling = 0;    ///< Seconds left.
  float last_knock = 0;  ///< m/s
  float since_knock = 1e3F;
  float since_report = 1e3F;
};

}  // namespace diorama::world
