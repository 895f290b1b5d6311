#pragma once

#include <vector>

#include "core/math.h"

namespace diorama::window {

enum class Action : uint8_t {
  jump,
  push,
  use,
  reset,
  boxes,
  collision,
  navmesh,
  streaming,
  screenshot,
  help,
};

/// What a person asks in one frame, by keyboard, mouse or gamepad.
struct Input {
  vec2 move{0};       ///< Right and forward, each from -1 to 1.
  vec2 turn{0};       ///< Degrees right and up, from the mouse.
  vec2 turn_rate{0};  ///< The same in degrees a second, from keys and sticks.
  float throttle = 0;
  float brake = 0;
  float rise = 0;  ///< For a camera that flies.
  bool run = false;
  bool close = false;
  std::vector<Action> actions;
};

}  // namespace diorama::window
