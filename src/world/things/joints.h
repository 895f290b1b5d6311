#pragma once

#include "world/things/things.h"

namespace diorama::world {

/// Raises an event for each joint that has gone more than this share of its range since the last.
void tell_joints(Things& things, Index thing, float least_share);

/// Returns the value within the joint's limits.
float set_joint(Things& things, Index thing, Index joint, float value);

/// Swings open and shut the joints of the things that are used.
class Joints {
 public:
  explicit Joints(Things& things) : things_(things) {}

  /// Starts the joints that have limits towards their other end. False if there are none.
  bool toggle(Index thing);
  /// Takes up the joints that were on their way when a state was saved.
  void resume();
  void step();

 private:
  Things& things_;
  std::vector<Index> opening_;
};

}  // namespace diorama::world
