#include "window/devices.h"

#include <SDL3/SDL.h>

#include <algorithm>

namespace diorama::window {
namespace {

constexpr float dead_zone = 0.15F;

void add_axis(const SDL_GamepadAxisEvent& moved, Input& input) {
  for (const int half : {0, 1}) {
    const float value = (half == 0 ? 1 : -1) * moved.value / float{SDL_JOYSTICK_AXIS_MAX};
    input.changes.emplace_back(Control{Control::Kind::axis, 2 * moved.axis + half},
                               std::clamp((value - dead_zone) / (1 - dead_zone), 0.0F, 1.0F));
  }
}

}  // namespace

void Devices::hold_pointer(bool holds) {
  if (holds != SDL_GetWindowRelativeMouseMode(window_)) {
    SDL_SetWindowRelativeMouseMode(window_, holds);
  }
}

void Devices::take_text(bool takes) {
  if (takes != SDL_TextInputActive(window_)) {
    takes ? SDL_StartTextInput(window_) : SDL_StopTextInput(window_);
  }
}

void Devices::take_mouse(const SDL_Event& event, Input& input) const {
  const bool moves = event.type == SDL_EVENT_MOUSE_MOTION;
  if (!SDL_GetWindowRelativeMouseMode(window_)) {
    input.pointer =
        SDL_GetWindowPixelDensity(window_) *
        (moves ? vec2(event.motion.x, event.motion.y) : vec2(event.button.x, event.button.y));
  } else if (moves) {
    input.motion += vec2(event.motion.xrel, -event.motion.yrel);
  }
  if (!moves) {
    input.changes.emplace_back(Control{Control::Kind::mouse, event.button.button},
                               event.button.down);
  }
}

void Devices::take(const SDL_Event& event, Input& input) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      input.close = true;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      if (!event.key.repeat) {
        input.changes.emplace_back(Control{Control::Kind::key, event.key.scancode}, event.key.down);
      }
      input.typed += event.key.down && event.key.key == SDLK_BACKSPACE ? "\b" : "";
      break;
    case SDL_EVENT_TEXT_INPUT:
      input.typed += event.text.text;
      break;
    case SDL_EVENT_DROP_FILE:
      input.dropped.emplace_back(event.drop.data);
      input.pointer = SDL_GetWindowPixelDensity(window_) * vec2(event.drop.x, event.drop.y);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      input.wheel += event.wheel.y;
      break;
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      take_mouse(event, input);
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      input.changes.emplace_back(Control{Control::Kind::button, event.gbutton.button},
                                 event.gbutton.down);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      add_axis(event.gaxis, input);
      break;
    case SDL_EVENT_GAMEPAD_ADDED:
      gamepads_.emplace_back(SDL_OpenGamepad(event.gdevice.which), SDL_CloseGamepad);
      break;
    default:
      break;
  }
}

Input Devices::poll() {
  Input input;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    take(event, input);
  }
  std::erase_if(gamepads_, [](const auto& pad) { return !SDL_GamepadConnected(pad.get()); });
  return input;
}

}  // namespace diorama::window
