#include "window/devices.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <array>

namespace diorama::window {
namespace {

constexpr float degrees_per_pixel = 0.12F;
constexpr float turning_speed = 130;  // Degrees a second.
constexpr float dead_zone = 0.15F;

struct Binding {
  Action action;
  SDL_Scancode key;
  SDL_GamepadButton button = SDL_GAMEPAD_BUTTON_INVALID;
};

constexpr auto bindings = std::to_array<Binding>({
    {Action::jump, SDL_SCANCODE_SPACE, SDL_GAMEPAD_BUTTON_SOUTH},
    {Action::push, SDL_SCANCODE_F, SDL_GAMEPAD_BUTTON_EAST},
    {Action::use, SDL_SCANCODE_E, SDL_GAMEPAD_BUTTON_WEST},
    {Action::carry, SDL_SCANCODE_Q, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER},
    {Action::third_person, SDL_SCANCODE_V, SDL_GAMEPAD_BUTTON_RIGHT_STICK},
    {Action::reset, SDL_SCANCODE_R, SDL_GAMEPAD_BUTTON_BACK},
    {Action::boxes, SDL_SCANCODE_B, SDL_GAMEPAD_BUTTON_NORTH},
    {Action::collision, SDL_SCANCODE_C},
    {Action::navmesh, SDL_SCANCODE_N},
    {Action::streaming, SDL_SCANCODE_L},
    {Action::screenshot, SDL_SCANCODE_P},
    {Action::help, SDL_SCANCODE_H, SDL_GAMEPAD_BUTTON_START},
    {Action::help, SDL_SCANCODE_F1},
});

void read_gamepad(SDL_Gamepad* pad, Input& input) {
  const auto axis = [&](SDL_GamepadAxis which) {
    const float value = SDL_GetGamepadAxis(pad, which) / float{SDL_JOYSTICK_AXIS_MAX};
    return std::copysign(std::max(0.0F, std::abs(value) - dead_zone) / (1 - dead_zone), value);
  };
  const float triggers = axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) - axis(SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
  input.move += vec2(axis(SDL_GAMEPAD_AXIS_LEFTX), -axis(SDL_GAMEPAD_AXIS_LEFTY));
  input.turn_rate +=
      turning_speed * vec2(axis(SDL_GAMEPAD_AXIS_RIGHTX), -axis(SDL_GAMEPAD_AXIS_RIGHTY));
  input.throttle += triggers;
  input.rise += triggers;
  input.brake += SDL_GetGamepadButton(pad, SDL_GAMEPAD_BUTTON_SOUTH) ? 1 : 0;
  input.run |= SDL_GetGamepadButton(pad, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER) ||
               SDL_GetGamepadButton(pad, SDL_GAMEPAD_BUTTON_LEFT_STICK);
}

void add_actions(Input& input, auto Binding::* control, int pressed) {
  for (const Binding& binding : bindings) {
    if (binding.*control == pressed) {
      input.actions.push_back(binding.action);
    }
  }
}

}  // namespace

void Devices::hold_pointer() {
  SDL_SetWindowRelativeMouseMode(window_, true);
}

void Devices::take(const SDL_Event& event, Input& input) {
  const bool pointer_held = SDL_GetWindowRelativeMouseMode(window_);
  if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
    input.close = true;
  } else if (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat) {
    tapped_.push_back(event.key.scancode);
    add_actions(input, &Binding::key, event.key.scancode);
    if (event.key.scancode == SDL_SCANCODE_ESCAPE) {
      input.close |= !pointer_held;
      SDL_SetWindowRelativeMouseMode(window_, false);
    }
  } else if (event.type == SDL_EVENT_MOUSE_MOTION && pointer_held) {
    input.turn += degrees_per_pixel * vec2(event.motion.xrel, -event.motion.yrel);
  } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && event.button.button == SDL_BUTTON_LEFT) {
    if (pointer_held) {
      input.actions.push_back(Action::push);
    }
    hold_pointer();
  } else if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN) {
    add_actions(input, &Binding::button, event.gbutton.button);
  } else if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
    gamepads_.emplace_back(SDL_OpenGamepad(event.gdevice.which), SDL_CloseGamepad);
  }
}

void Devices::read_keys(Input& input) const {
  const bool* held = SDL_GetKeyboardState(nullptr);
  const auto down = [&](SDL_Scancode key) {
    return held[key] || std::ranges::contains(tapped_, key) ? 1.0F : 0.0F;
  };
  input.move = {down(SDL_SCANCODE_D) - down(SDL_SCANCODE_A),
                down(SDL_SCANCODE_W) + down(SDL_SCANCODE_UP) - down(SDL_SCANCODE_S) -
                    down(SDL_SCANCODE_DOWN)};
  input.turn_rate = turning_speed * vec2(down(SDL_SCANCODE_RIGHT) - down(SDL_SCANCODE_LEFT),
                                         down(SDL_SCANCODE_PAGEUP) - down(SDL_SCANCODE_PAGEDOWN));
  input.throttle = input.move.y;
  input.brake = down(SDL_SCANCODE_SPACE);
  input.rise = down(SDL_SCANCODE_SPACE) - down(SDL_SCANCODE_LCTRL);
  input.run = down(SDL_SCANCODE_LSHIFT) + down(SDL_SCANCODE_RSHIFT) > 0;
}

Input Devices::poll() {
  Input input;
  tapped_.clear();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    take(event, input);
  }
  read_keys(input);
  std::erase_if(gamepads_, [](const auto& pad) { return !SDL_GamepadConnected(pad.get()); });
  for (const auto& pad : gamepads_) {
    read_gamepad(pad.get(), input);
  }
  input.move = glm::clamp(input.move, -1.0F, 1.0F);
  return input;
}

}  // namespace diorama::window
