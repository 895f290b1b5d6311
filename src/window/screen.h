#pragma once

#include <memory>

#include "core/error.h"
#include "window/devices.h"

namespace diorama::window {

/// A window of the desktop.
class Screen {
 public:
  static bool has_display();
  static Result<std::unique_ptr<Screen>> open(glm::uvec2 size);

  void set_title(const std::string& title);
  void set_fullscreen(bool on);
  [[nodiscard]] glm::uvec2 pixels() const;
  [[nodiscard]] SDL_Window* window() const { return window_.get(); }
  Devices& devices() { return devices_; }

 private:
  Screen(std::shared_ptr<void> library, SDL_Window* window);

  std::shared_ptr<void> library_;
  std::shared_ptr<SDL_Window> window_;
  Devices devices_;
};

}  // namespace diorama::window
