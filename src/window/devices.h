#pragma once

#include <memory>
#include <vector>

#include "core/math.h"
#include "window/controls.h"

struct SDL_Gamepad;
struct SDL_Window;
union SDL_Event;

namespace diorama::window {

/// What a person has done in one frame, by keyboard, mouse or gamepad.
struct Input {
  /// Each control's new value, from 0 to 1, in the order in which they came.
  std::vector<std::pair<Control, float>> changes;
  vec2 motion{0};                    ///< Of the mouse while it is held, right and up.
  std::optional<vec2> pointer;       ///< Where it has moved to while it is free, in pixels.
  float wheel = 0;                   ///< Notches, away from the person.
  std::string typed;                 ///< While text is taken. A backspace is `\b`.
  std::vector<std::string> dropped;  ///< The files that were dropped on the window.
  bool close = false;
};

/// Turns the keyboard, the mouse and every gamepad into `Input`.
class Devices {
 public:
  explicit Devices(SDL_Window* window) : window_(window) {}

  Input poll();
  /// A pointer that is held is hidden, and stays in the window.
  void hold_pointer(bool holds);
  void take_text(bool takes);

 private:
  void take(const SDL_Event& event, Input& input);
  void take_mouse(const SDL_Event& event, Input& input) const;

  SDL_Window* window_;
  std::vector<std::shared_ptr<SDL_Gamepad>> gamepads_;
};

}  // namespace diorama::window
