#include "world/things/motion_tracker.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

float turn_between(quat a, quat b) {
  return 1 - std::abs(glm::dot(a, b));
}

}  // namespace

void MotionTracker::placed(const Pose& pose, const MotionTuning& tuning) {
  *this = {.reported = pose, .position = pose.position, .settling = tuning.settle};
}

void MotionTracker::pushed(vec3 change) {
  velocity += change;
  settling = 0;
}

MotionStep MotionTracker::step(const Pose& pose, float elapsed, const MotionTuning& tuning) {
  settling = std::max(0.0F, settling - elapsed);
  since_knock += elapsed;
  since_report += elapsed;
  const vec3 now = (pose.position - position) / scene::step_seconds;
  const float change = glm::distance(now, velocity);
  position = pose.position;
  velocity = now;

  MotionStep found;
  const float bar =
      since_knock < tuning.recover ? 2 * last_knock * (1 - since_knock / tuning.recover) : 0;
  if (change >= std::max(tuning.hit_speed, bar) && settling == 0 && since_knock >= tuning.quiet) {
    found.hit = std::min(1.0F, change / tuning.full_speed);
    last_knock = change;
    since_knock = 0;
  }
  // Sums of steps fall a hair short of a round interval.
  found.moved = since_report >= tuning.move_every - 1e-4F &&
                (glm::distance(pose.position, reported.position) >= tuning.move_distance ||
                 turn_between(pose.rotation, reported.rotation) >= tuning.move_turn);
  if (found.moved) {
    reported = pose;
    since_report = 0;
  }
  return found;
}

bool MotionTracker::rested(const Pose& pose) {
  velocity = vec3(0);
  const bool moved = glm::distance(pose.position, reported.position) > 0.005F ||
                     turn_between(pose.rotation, reported.rotation) > 1e-4F;
  reported = moved ? pose : reported;
  return moved;
}

}  // namespace diorama::world
