#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/error.h"
#include "window/controls.h"

namespace diorama::engine {

/// The named actions of a game, each bound to some controls. An action's value is from 0 to 1.
class Actions {
 public:
  struct Change {
    std::string action;
    bool down = false;
  };

  /// With the built-in actions.
  Actions();

  /// Replaces an action's controls. Other built-in actions lose them, apart from the menus'.
  Result<> bind(const std::string& action, std::vector<window::Control> controls);
  /// Each returns the actions that have gone down or come up.
  std::vector<Change> set(window::Control control, float value);
  Result<std::vector<Change>> ask(const std::string& action, float value);
  /// Forgets the controls that were pressed and let go since the last step.
  void end_step() { tapped_.clear(); }

  [[nodiscard]] bool has(std::string_view action) const { return actions_.contains(action); }
  [[nodiscard]] bool is_any_held() const { return is_any_held_ || !tapped_.empty(); }
  [[nodiscard]] float value(std::string_view action) const;
  /// Those that are above 0.
  [[nodiscard]] std::map<std::string, float> values() const;
  /// The name of its first key or mouse button, if it has one.
  [[nodiscard]] std::string key_for(std::string_view action) const;

 private:
  struct Action {
    std::vector<window::Control> controls;
    bool yields = false;  ///< It gives up its controls to an action that a game binds.
    float asked = 0;      ///< By a request.
    bool down = false;
  };

  [[nodiscard]] float value_of(const Action& action) const;
  std::vector<Change> changes();

  std::map<std::string, Action, std::less<>> actions_;
  std::map<window::Control, float> controls_;
  std::set<std::string, std::less<>> tapped_;
  bool is_any_held_ = false;
};

}  // namespace diorama::engine
