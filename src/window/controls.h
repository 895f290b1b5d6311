#pragma once

#include <compare>
#include <optional>
#include <string>

namespace diorama::window {

/// A key, a button, or one half of a stick's axis.
struct Control {
  enum class Kind : uint8_t { key, mouse, button, axis };

  Kind kind = Kind::key;
  int code = 0;  ///< SDL's. For an axis, twice SDL's, and one more for its negative half.

  friend auto operator<=>(const Control&, const Control&) = default;
};

/// Letter case, spaces and dashes do not count. A key is named by its place on a US keyboard.
std::optional<Control> control_named(Control::Kind kind, std::string_view name);
/// What a player would call a key or a mouse button, on their own keyboard.
std::string name_of(Control control);

}  // namespace diorama::window
