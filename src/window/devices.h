#pragma once

#include <memory>
#include <vector>

#include "window/input.h"

struct SDL_Gamepad;
struct SDL_Window;
union SDL_Event;

namespace diorama::window {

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
