#pragma once

#include <memory>

#include "render/gpu/gpu.h"
#include "window/devices.h"

namespace diorama::window {

/// A window of the desktop, and the surface that is drawn into it.
class Screen {
 public:
  static bool has_display();
  static Result<std::unique_ptr<Screen>> open(render::Gpu& gpu, glm::uvec2 size);

  void set_title(const std::string& title);
  [[nodiscard]] glm::uvec2 pixels() const;
  /// How much larger than usual the desktop draws text.
  [[nodiscard]] float scale() const;
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }
  Devices& devices() { return devices_; }

  /// The image to draw the next frame into. It has no texture while the window cannot be seen.
  Result<render::Image> next_image();
  void present();
  /// How long the last frame waited for the display to refresh.
  [[nodiscard]] double seconds_waited() const;

 private:
  Screen(render::Gpu& gpu, std::shared_ptr<void> library, SDL_Window* window);
  Result<> open_surface();

  render::Gpu& gpu_;
  std::shared_ptr<void> library_;
  std::shared_ptr<SDL_Window> window_;
  Devices devices_;
  render::Owned<WGPUSurface, wgpuSurfaceRelease> surface_;
  WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
  glm::uvec2 configured_{0};
  double waited_ = 0;  ///< Milliseconds.
};

}  // namespace diorama::window
