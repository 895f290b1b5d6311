#include "window/controls.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace diorama::window {
namespace {

// Each is in the order of SDL's codes.
constexpr auto mouse_names = std::to_array<std::string_view>({"", "left", "middle", "right"});
constexpr auto button_names = std::to_array<std::string_view>(
    {"south", "east", "west", "north", "back", "guide", "start", "leftstick", "rightstick",
     "leftshoulder", "rightshoulder", "dpadup", "dpaddown", "dpadleft", "dpadright"});
constexpr auto axis_names = std::to_array<std::string_view>(
    {"leftstickright", "leftstickleft", "leftstickdown", "leftstickup", "rightstickright",
     "rightstickleft", "rightstickdown", "rightstickup", "lefttrigger", "", "righttrigger"});

/// The names that browsers and people have for keys, where SDL's differ.
constexpr auto other_key_names =
    std::to_array<std::pair<std::string_view, SDL_Scancode>>({{"enter", SDL_SCANCODE_RETURN},
                                                              {"esc", SDL_SCANCODE_ESCAPE},
                                                              {"shift", SDL_SCANCODE_LSHIFT},
                                                              {"ctrl", SDL_SCANCODE_LCTRL},
                                                              {"control", SDL_SCANCODE_LCTRL},
                                                              {"alt", SDL_SCANCODE_LALT},
                                                              {"arrowup", SDL_SCANCODE_UP},
                                                              {"arrowdown", SDL_SCANCODE_DOWN},
                                                              {"arrowleft", SDL_SCANCODE_LEFT},
                                                              {"arrowright", SDL_SCANCODE_RIGHT}});

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  if (plain.size() > 1) {
    std::erase_if(plain,
                  [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
  }
  return plain;
}

std::optional<Control> among(Control::Kind kind, std::span<const std::string_view> names,
                             const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found != names.end()
             ? std::optional(Control{kind, static_cast<int>(found - names.begin())})
             : std::nullopt;
}

std::optional<Control> key_named(const std::string& name) {
  for (const auto& [other, code] : other_key_names) {
    if (other == name) {
      return Control{.code = code};
    }
  }
  for (int code = 0; code < SDL_SCANCODE_COUNT; ++code) {
    if (plain_name(SDL_GetScancodeName(static_cast<SDL_Scancode>(code))) == name) {
      return Control{.code = code};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Control> control_named(Control::Kind kind, std::string_view name) {
  using enum Control::Kind;
  const std::string plain = plain_name(name);
  if (plain.empty()) {
    return std::nullopt;
  }
  if (kind == key) {
    return key_named(plain);
  }
  if (kind == mouse) {
    return among(mouse, mouse_names, plain);
  }
  return among(button, button_names, plain).or_else([&] { return among(axis, axis_names, plain); });
}

std::string name_of(Control control) {
  if (control.kind != Control::Kind::key) {
    constexpr std::array clicks{"", "Click", "Middle click", "Right click"};
    return control.kind == Control::Kind::mouse ? clicks.at(control.code) : "";
  }
  const auto place = static_cast<SDL_Scancode>(control.code);
  return SDL_WasInit(SDL_INIT_VIDEO) != 0
             ? SDL_GetKeyName(SDL_GetKeyFromScancode(place, SDL_KMOD_NONE, true))
             : SDL_GetScancodeName(place);
}

}  // namespace diorama::window
