#pragma once

#include <diorama/world.h>

#include <functional>

#include "core/math.h"

namespace diorama::engine {

/// As `World::use`, but a thing that has no use of its own raises the event too.
Result<> use_any(World& world, ThingId thing, Who who = {});

/// What the built-in actions do, through the same calls that game code has. While no action is
/// held, it leaves the world alone.
class Controls {
 public:
  using Values = std::function<float(std::string_view action)>;

  // An error is something to tell the player; the game goes on.

  /// For an action that has gone down. `aimed` is the thing in view.
  Result<> press(World& world, std::string_view action, std::optional<ThingId> aimed);
  /// For the actions that are held, over this time.
  Result<> hold(World& world, const Values& value, float seconds);
  /// In degrees, right and up.
  Result<> turn(World& world, vec2 degrees);

  /// Set for a bare file, through which the camera flies.
  [[nodiscard]] const std::optional<Camera>& camera() const { return flying_; }

  /// Whether `hold` has nothing to do until an action is held.
  [[nodiscard]] bool is_at_rest() const { return !moving && swing_ == vec2(0); }

  /// Whether the player's walk, or drive, is the controls' own to end.
  bool moving = false;

 private:
  Result<> walk(World& world, vec2 move, bool runs);
  Result<> ride(World& world, ThingId ridden, const Values& value, vec2 move, float seconds);
  void fly(const World& world, vec2 turn, vec3 move);

  std::optional<Camera> flying_;
  vec2 swing_{0};  ///< Degrees by which the chase camera is turned from straight behind.
};

}  // namespace diorama::engine
