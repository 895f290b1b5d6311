#pragma once

#include "world/things/bodies.h"

namespace diorama::world {

/// The most that `ride_speed` may be, m/s.
inline constexpr float fastest_ride = 200;

/// Hands riders' wishes to the vehicles, and shows wheels and controls on their joints.
class Vehicles {
 public:
  explicit Vehicles(Bodies& bodies);

  /// Both do nothing to a vehicle that is still loading.
  Result<> drive(Index thing, Drive wish);
  Result<> balance(Index thing, bool upright);
  /// Before each step.
  void control();
  /// After a step that has moved one.
  void show(Index thing);

  float ride_speed = 10;

 private:
  template <class Value>
  Result<> set(Index thing, Value ThingState::* member, Value value);

  Bodies& bodies_;
  Things& things_;
  std::vector<Index> vehicles_;
};

}  // namespace diorama::world
