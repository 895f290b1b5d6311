#pragma once

#include <memory>
#include <vector>

#include "core/math.h"

struct SDL_Gamepad;
struct SDL_Window;
union SDL_Event;

namespace diorama::window {

enum class Action : uint8_t {
  jump,
  push,
  use,
  carry,
  third_person,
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

/// Turns the keyboard, the mouse and every gamepad into `Input`.
class Devices {
 public:
  explicit Devices(SDL_Window* window) : window_(window) {}

  Input poll();
  /// Hides the pointer and turns the view with it, until Escape.
  void hold_pointer();

 private:
  void take(const SDL_Event& event, Input& input);
  void read_keys(Input& input) const;

  SDL_Window* window_;
  std::vector<std::shared_ptr<SDL_Gamepad>> gamepads_;
  std::vector<int> tapped_;  ///< Keys that went down in this frame, and may be up again.
};

}  // namespace diorama::window
