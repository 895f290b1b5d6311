#include "window/screen.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdlib>

#include "core/clock.h"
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

WGPUSurface surface_of(SDL_Window* window, WGPUInstance instance) {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
  const auto pointer = [&](const char* name) {
    return SDL_GetPointerProperty(properties, name, nullptr);
  };
  const WGPUSurfaceSourceXlibWindow x11{{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                        pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER),
                                        static_cast<uint64_t>(SDL_GetNumberProperty(
                                            properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
  const WGPUSurfaceSourceWaylandSurface wayland{{.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
                                                pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)};
  if (x11.display == nullptr && wayland.display == nullptr) {
    return nullptr;
  }
  const WGPUSurfaceDescriptor descriptor{.nextInChain =
                                             x11.display != nullptr ? &x11.chain : &wayland.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

bool Screen::has_display() {
  return start_library() != nullptr;
}

Screen::Screen(render::Gpu& gpu, std::shared_ptr<void> library, SDL_Window* window)
    : gpu_(gpu),
      library_(std::move(library)),
      window_(window, SDL_DestroyWindow),
      devices_(window) {}

Result<std::unique_ptr<Screen>> Screen::open(render::Gpu& gpu, glm::uvec2 size) {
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
  std::unique_ptr<Screen> screen(new Screen(gpu, std::move(library), window));
  DIORAMA_TRY(screen->open_surface());
  return screen;
}

Result<> Screen::open_surface() {
  surface_.reset(surface_of(window_.get(), gpu_.instance()));
  if (WGPUSurfaceCapabilities offered{};
      surface_ &&
      wgpuSurfaceGetCapabilities(surface_.get(), gpu_.adapter(), &offered) == WGPUStatus_Success) {
    // Frames hold display values already, which an sRGB format would encode again.
    for (const auto format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm}) {
      if (std::ranges::contains(std::span(offered.formats, offered.formatCount), format)) {
        format_ = format;
      }
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
  }
  if (format_ == WGPUTextureFormat_Undefined) {
    return fail("{} cannot draw into a window of this display; try DIORAMA_ADAPTER=software",
                gpu_.name());
  }
  return {};
}

void Screen::set_title(const std::string& title) {
  SDL_SetWindowTitle(window_.get(), title.c_str());
}

glm::uvec2 Screen::pixels() const {
  glm::ivec2 size(1);
  SDL_GetWindowSizeInPixels(window_.get(), &size.x, &size.y);
  return glm::clamp(size, 1, int{render::largest_picture_side});
}

float Screen::scale() const {
  return std::max(1.0F, SDL_GetWindowDisplayScale(window_.get()));
}

Result<render::Image> Screen::next_image() {
  DIORAMA_TRY(gpu_.status());
  const glm::uvec2 size = pixels();
  if (std::exchange(configured_, size) != size) {
    // wgpu-native ends the process if it is here that the device turns out to be lost.
    DIORAMA_TRY(gpu_.finish());
    const WGPUSurfaceConfiguration configuration{.device = gpu_.device(),
                                                 .format = format_,
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = size.x,
                                                 .height = size.y,
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    wgpuSurfaceConfigure(surface_.get(), &configuration);
  }
  WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
  const Stopwatch watch;
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  waited_ = watch.milliseconds();
  render::Image image{.width = size.x, .height = size.y};
  image.texture.reset(next.texture);
  if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
      next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    configured_ = {};
    return render::Image();
  }
  image.view.reset(wgpuTextureCreateView(next.texture, nullptr));
  return image;
}

void Screen::present() {
  const Stopwatch watch;
  wgpuSurfacePresent(surface_.get());
  waited_ += watch.milliseconds();
}

double Screen::seconds_waited() const {
  // A software driver spends that time copying the picture.
  return gpu_.is_software() ? 0 : waited_ / 1000;
}

}  // namespace diorama::window
