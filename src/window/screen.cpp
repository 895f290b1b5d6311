#include "window/screen.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdlib>

#include "render/renderer.h"

namespace diorama::window {
namespace {

/// Keeps SDL's video and gamepads started. Null where there is no display.
std::shared_ptr<void> start_library() {
  // Otherwise SDL settles for a driver that shows nothing, and takes over the host's Ctrl-C.
  // Wayland's library complains aloud if it is tried where there is none.
  const bool wayland = std::getenv("WAYLAND_DISPLAY") != nullptr;
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, wayland ? "x11,wayland" : "x11", SDL_HINT_DEFAULT);
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
    return nullptr;
  }
  const SDL_InitFlags started =
      SDL_INIT_VIDEO | (SDL_InitSubSystem(SDL_INIT_GAMEPAD) ? SDL_INIT_GAMEPAD : 0);
  return std::shared_ptr<SDL_InitFlags>(new SDL_InitFlags(started), [](const SDL_InitFlags* flags) {
    SDL_QuitSubSystem(*flags);
    delete flags;
  });
}

}  // namespace

bool Screen::has_display() {
  return start_library() != nullptr;
}

Screen::Screen(std::shared_ptr<void> library, SDL_Window* window)
    : library_(std::move(library)), window_(window, SDL_DestroyWindow), devices_(window) {}

Result<std::unique_ptr<Screen>> Screen::open(glm::uvec2 size) {
  std::shared_ptr<void> library = start_library();
  if (!library) {
    return fail("there is no display to open a window on; render and sim need none");
  }
  SDL_Window* window =
      SDL_CreateWindow("Diorama", static_cast<int>(size.x), static_cast<int>(size.y),
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  if (window == nullptr) {
    return fail("the window cannot be opened: {}", SDL_GetError());
  }
  return std::unique_ptr<Screen>(new Screen(std::move(library), window));
}

void Screen::set_title(const std::string& title) {
  SDL_SetWindowTitle(window_.get(), title.c_str());
}

glm::uvec2 Screen::pixels() const {
  glm::ivec2 size(1);
  SDL_GetWindowSizeInPixels(window_.get(), &size.x, &size.y);
  return glm::clamp(size, 1, int{render::largest_picture_side});
}

void Screen::set_fullscreen(bool on) {
  SDL_SetWindowFullscreen(window_.get(), on);
}

}  // namespace diorama::window
