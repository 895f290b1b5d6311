#include "game/play/actions.h"

#include <algorithm>
#include <ranges>

namespace diorama::engine {
namespace {

using window::Control;

/// Each list of names has spaces between them.
struct Usual {
  const char* action;
  std::string_view keys;
  std::string_view buttons;
  std::string_view mouse;
  bool yields = true;
};

constexpr auto usual_actions = std::to_array<Usual>({
    {"forward", "W Up", "left-stick-up"},
    {"back", "S Down", "left-stick-down"},
    {"left", "A", "left-stick-left"},
    {"right", "D", "left-stick-right"},
    {"lookLeft", "Left", "right-stick-left"},
    {"lookRight", "Right", "right-stick-right"},
    {"lookUp", "PageUp", "right-stick-up"},
    {"lookDown", "PageDown", "right-stick-down"},
    {"run", "LeftShift RightShift", "left-shoulder left-stick"},
    {"jump", "Space", "south"},
    {"sink", "LeftCtrl"},
    {"throttle", "", "right-trigger"},
    {"reverse", "", "left-trigger"},
    {"use", "E", "west"},
    {"carry", "Q", "right-shoulder"},
    {"push", "F", "east", "left"},
    {"view", "V", "right-stick"},
    {"help", "H F1"},
    {"screenshot", "P"},
    {"reset", "R", "back"},
    {"boxes", "B", "north"},
    {"collision", "C"},
    {"navmesh", "N"},
    {"streaming", "L"},
    {"menu", "Escape", "start", "", false},
    {"previous", "Up Left W", "dpad-up dpad-left left-stick-up", "", false},
    {"next", "Down Right S Tab", "dpad-down dpad-right left-stick-down", "", false},
    {"accept", "Return Space KeypadEnter", "south", "", false},
});

}  // namespace

Actions::Actions() {
  // Every world of a scene has a game, so the names are looked up once.
  static const auto usual = [] {
    decltype(actions_) all;
    for (const Usual& each : usual_actions) {
      Action& action = all[each.action] = {.yields = each.yields};
      for (const auto& [kind, names] : {std::pair{Control::Kind::mouse, each.mouse},
                                        {Control::Kind::key, each.keys},
                                        {Control::Kind::button, each.buttons}}) {
        for (const auto name : std::views::split(names, ' ')) {
          action.controls.push_back(
              window::control_named(kind, std::string_view(name)).value_or(Control()));
        }
      }
    }
    return all;
  }();
  actions_ = usual;
}

Result<> Actions::bind(const std::string& action, std::vector<Control> controls) {
  constexpr size_t most_actions = 256;
  if (actions_.size() == most_actions && !has(action)) {
    return fail("a game has {} actions at most", most_actions);
  }
  for (Action& other : std::views::values(actions_)) {
    std::erase_if(other.controls, [&](Control control) {
      return other.yields && std::ranges::contains(controls, control);
    });
  }
  actions_[action].controls = std::move(controls);
  actions_[action].yields = false;
  return {};
}

float Actions::value_of(const Action& action) const {
  float most = action.asked;
  for (const Control control : action.controls) {
    const auto held = controls_.find(control);
    most = held != controls_.end() ? std::max(most, held->second) : most;
  }
  return most;
}

std::vector<Actions::Change> Actions::changes() {
  std::vector<Change> found;
  is_any_held_ = false;
  for (auto& [name, action] : actions_) {
    is_any_held_ |= value_of(action) > 0;
    // A stick that rests near the threshold must not chatter.
    const bool down = value_of(action) > (action.down ? 0.4F : 0.5F);
    if (std::exchange(action.down, down) != down) {
      found.push_back({name, down});
    }
  }
  return found;
}

std::vector<Actions::Change> Actions::set(Control control, float value) {
  controls_[control] = value;
  std::vector<Change> found = changes();
  for (const Change& change : found) {
    if (change.down && control.kind != Control::Kind::axis) {
      tapped_.insert(change.action);
    }
  }
  return found;
}

Result<std::vector<Actions::Change>> Actions::ask(const std::string& action, float value) {
  const auto found = actions_.find(action);
  if (found == actions_.end()) {
    auto names = std::views::keys(actions_) | std::views::join_with(std::string_view(", "));
    return fail("there is no action \"{}\", only {}", action, std::string(std::from_range, names));
  }
  found->second.asked = value;
  return changes();
}

float Actions::value(std::string_view action) const {
  const auto found = actions_.find(action);
  if (found == actions_.end()) {
    return 0;
  }
  return tapped_.contains(action) ? 1 : value_of(found->second);
}

std::map<std::string, float> Actions::values() const {
  std::map<std::string, float> all;
  for (const std::string& name : std::views::keys(actions_)) {
    if (const float now = value(name); now > 0) {
      all[name] = now;
    }
  }
  return all;
}

std::string Actions::key_for(std::string_view action) const {
  const auto found = actions_.find(action);
  return found == actions_.end() || found->second.controls.empty()
             ? ""
             : window::name_of(found->second.controls.front());
}

}  // namespace diorama::engine
