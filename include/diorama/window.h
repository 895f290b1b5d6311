#pragma once

#include <diorama/game.h>

namespace diorama {

struct WindowOptions {
  std::uint32_t width = 1280;
  std::uint32_t height = 720;
  /// Below this many frames a second, frames are drawn smaller and stretched. 0 never does.
  float least_frame_rate = 30;
  std::string screenshot_folder = ".";
};

/// Shows the world that its engine has selected for drawing, and lets a person play it.
/// Use it on the program's main thread.
class Window {
 public:
  /// Whether there is a display to open one on.
  static bool is_possible();
  static Result<Window> open(Engine& engine, const WindowOptions& options = {});
  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  /// Shows a loading screen until the load is done. Closing the window cancels it.
  Result<World> wait_for(Load& load);
  /// Updates the loads, takes input, advances the world by the time that has passed and draws it.
  /// False once the window has been closed.
  Result<bool> frame();
  /// The same for a game, with a loading screen while it travels.
  Result<bool> frame(Game& game);
  /// The share of the window's width and height at which the world is being drawn.
  [[nodiscard]] float resolution() const;

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace diorama
