#pragma once

#include "game/play/actions.h"
#include "game/play/controls.h"
#include "game/play/media.h"
#include "hud/sprites.h"
#include "io/json/json_text.h"

namespace diorama::engine {

/// What a player has chosen in the menu.
struct Settings {
  float volume = 1;
  float mouse_speed = 1;
  bool invert_mouse = false;
  bool fullscreen = false;
};

/// All that is between a player and a world: their actions, the built-in controls and the HUD. It
/// needs no window.
class Interface {
 public:
  /// An element that game code has set.
  struct Shown {
    hud::Element element;
    std::string json;    ///< As it was given.
    int steps_left = 0;  ///< With 0, it stays.
  };

  /// Carries out actions that have gone down or come up.
  void take(World& world, std::span<const Actions::Change> changes);
  /// Turns the view by the mouse's motion.
  void move_mouse(World& world, vec2 motion);
  /// Carries out the actions that are held, before this much time passes.
  void step(World& world, float seconds);
  /// After game code has had its turn in that time.
  void end_step();
  /// Fails unless the button is showing.
  Result<> press(const std::string& button);
  /// Shows a line for a few seconds.
  void tell(const std::string& line);

  /// Replaces the element of the same id, which keeps its place. `problems` are those of the JSON.
  Result<> show(const std::string& id, const io::Json& json, const Problems& problems,
                Media& media);
  /// With no id, it removes them all.
  void remove(const std::optional<std::string>& id);
  /// What a saved game holds: the elements, and what game code has asked of the controls.
  [[nodiscard]] io::JsonText saved() const;
  /// What cannot be shown again goes to `problems`.
  void restore(const io::Json& saved, Problems& problems, Media& media);
  /// The ids of the buttons that are showing.
  [[nodiscard]] std::vector<std::string> buttons() const;
  /// The one of those that `accept` would press.
  [[nodiscard]] std::string focused() const;
  [[nodiscard]] bool is_paused() const { return paused || menu; }
  /// Whether the built-in controls act now.
  [[nodiscard]] bool is_playing() const { return !is_paused() && buttons().empty(); }
  [[nodiscard]] bool is_built_in(std::string_view action) const;
  /// What the pointer is on, or the crosshair while the pointer is not free.
  [[nodiscard]] std::optional<RayHit> pointed_at(const World& world) const;
  /// All that is to be drawn over a picture of the world.
  [[nodiscard]] std::vector<hud::Element> over(const World& world, const RenderOptions& view) const;

  /// Raises a game's event.
  std::function<void(std::string_view kind, const io::JsonText& members)> post =
      [](std::string_view, const io::JsonText&) {};
  /// Hears of each of the menu's buttons, and of the action `menu` as an empty id.
  std::function<void(const std::string& button)> on_menu = [](const std::string&) {};

  Actions actions;
  Controls controls;
  Settings settings;
  std::vector<Shown> elements;
  std::optional<hud::Element> menu;
  std::string focus;
  std::string fault;  ///< A developer's message, which stays until it is cleared.
  bool paused = false;
  bool developer = true;  ///< The keys for debugging work, and developers' messages show.
  /// The built-in actions that only raise their events, since game code has replaced them.
  std::set<std::string, std::less<>> replaced;
  bool all_replaced = false;
  bool pointer_is_free = false;
  vec2 pointer{0.5F};  ///< In shares of the picture's width and height.
  float aspect = 16.0F / 9;
  vec2 turned{0};  ///< By the mouse since the last step, in degrees.

 private:
  void choose(const std::string& action);
  void act(World& world, const std::string& action);
  void report(const Result<>& outcome);
  [[nodiscard]] std::string prompt(const World& world) const;

  std::string notice_;
  float notice_seconds_ = 0;
};

}  // namespace diorama::engine
