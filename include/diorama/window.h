#pragma once

#include <diorama/editing.h>
#include <diorama/game.h>

namespace diorama {

namespace hosts {
class Editor;
struct Playtest;
}  // namespace hosts

/// Holds the options of `Window::open`.
struct WindowOptions {
  std::uint32_t width = 1280;
  std::uint32_t height = 720;
  /// Below this many frames a second, the world is drawn at a lower resolution and stretched. 0
  /// turns that off.
  float least_frame_rate = 30;
  std::string screenshot_folder = ".";  ///< Where the P key saves pictures.
};

/// Shows the world that its engine has selected for drawing, and lets a person play it.
/// Use it on the program's main thread.
class Window {
 public:
  /// Returns whether there is a display to open a window on.
  static bool is_possible();
  /// Opens a window. Fails if there is no display.
  static Result<Window> open(Engine& engine, const WindowOptions& options = {});
  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  /// Shows a loading screen until the load is done, and returns its world. Closing the window
  /// cancels the load.
  Result<World> wait_for(Load& load);
  /// Runs one frame: updates the loads, reads input, advances the world by the time that has passed
  /// and draws it. Returns false once the window has been closed.
  Result<bool> frame();
  /// Does the same for a game, with its HUD and its menu, and shows a loading screen while it
  /// travels. It also returns false once the game has quit.
  Result<bool> frame(Game& game);
  /// Returns the scale at which the world is being drawn. 1 is the window's full width and height.
  [[nodiscard]] float resolution() const;

 private:
  friend struct hosts::Playtest;
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Lets a person edit a world package, as `diorama edit` does. Use it on the program's main thread.
class EditorWindow {
 public:
  /// Opens a window on the package at `world`. Fails if there is no display.
  static Result<EditorWindow> open(Engine& engine, const std::string& world,
                                   const WindowOptions& options = {});
  EditorWindow(EditorWindow&& other) noexcept;
  EditorWindow& operator=(EditorWindow&& other) noexcept;
  ~EditorWindow();

  /// Runs one frame. Returns false once the window has been closed, and its work saved or given up.
  Result<bool> frame();

 private:
  explicit EditorWindow(std::unique_ptr<hosts::Editor> editor);

  std::unique_ptr<hosts::Editor> editor_;
};

}  // namespace diorama
