#pragma once

#include <diorama/window.h>

#include "engine/core.h"
#include "window/painter.h"
#include "window/resolution.h"

namespace diorama::hosts {

/// A window in which an engine's worlds are shown, with elements over them.
class Stage {
 public:
  /// Below `least_frame_rate`, worlds are drawn at a lower resolution.
  static Result<std::unique_ptr<Stage>> open(std::shared_ptr<engine::Core> core, glm::uvec2 size,
                                             float least_frame_rate);

  /// Starts a frame, and returns the seconds since the last one began.
  double next_frame();
  /// A picture of the window's shape, at the resolution that holds the frame rate, or in `full`.
  [[nodiscard]] RenderOptions view(bool full = false) const;
  /// `light` dims the world. `focus` is the button that stands out.
  Result<> show(World& world, const RenderOptions& view, std::span<const hud::Element> elements,
                std::string_view focus, float light = 1);
  /// The picture covers the window, and loses what sticks out. It may be null.
  Result<> show(const Picture* picture, const hud::Element& message);
  /// If the GPU can no longer reach the display, later pictures are copied to the window.
  Result<> paint(const window::Backdrop& backdrop, std::span<const hud::Sprite> laid_out);

  std::shared_ptr<engine::Core> core;
  std::string adapter;
  bool on_gpu;  ///< The adapter shows its own frames.
  std::unique_ptr<window::Screen> screen;
  std::unique_ptr<window::Painter> painter;
  window::Resolution resolution;
  hud::Sprites sprites;
  Stopwatch since_frame;
  double drawing_seconds = 0;
};

/// Lets the editor use a player's window, and play in it.
struct Playtest {
  static Stage& stage_of(Window& window);
  static Result<> frame(Window& window, World& world, const window::Input& input);
};

}  // namespace diorama::hosts
