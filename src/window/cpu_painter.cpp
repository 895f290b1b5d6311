#include <SDL3/SDL.h>

#include <thread>

#include "core/clock.h"
#include "window/painter.h"

namespace diorama::window {
namespace {

using Renderer = render::Owned<SDL_Renderer*, SDL_DestroyRenderer>;
using Texture = render::Owned<SDL_Texture*, SDL_DestroyTexture>;

/// Paints with SDL's software renderer.
class CpuPainter final : public Painter {
 public:
  CpuPainter(Screen& screen, Renderer renderer) : screen_(screen), renderer_(std::move(renderer)) {}

  Result<> show(const Backdrop& backdrop, std::span<const hud::Sprite> sprites) override {
    textures_.update(sprites, [&](const Picture& picture) {
      Texture made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, static_cast<int>(picture.width),
                                     static_cast<int>(picture.height)));
      SDL_UpdateTexture(made.get(), nullptr, picture.pixels.data(),
                        static_cast<int>(4 * picture.width));
      return made;
    });
    // SDL takes a display of 30 bits for one of high dynamic range, on which all would look grey.
    if (const SDL_PixelFormat format = SDL_GetWindowPixelFormat(screen_.window());
        SDL_ISPIXELFORMAT_10BIT(format)) {
      SDL_SetSurfaceColorspace(SDL_GetWindowSurface(screen_.window()), SDL_COLORSPACE_SRGB);
    }
    SDL_SetRenderDrawColorFloat(renderer_.get(), 0.06F, 0.055F, 0.05F, 1);
    bool drawn = backdrop.picture != nullptr
                     ? take(*backdrop.picture, backdrop.light) && paint(taken_, backdrop.area)
                     : SDL_RenderClear(renderer_.get());
    for (const hud::Sprite& sprite : sprites) {
      drawn = drawn && paint(textures_[sprite], sprite.area);
    }
    if (!drawn || !SDL_RenderPresent(renderer_.get())) {
      return fail("the window cannot be drawn into: {}", SDL_GetError());
    }
    // Nothing makes this renderer wait for the display.
    const SDL_DisplayMode* mode =
        SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(screen_.window()));
    const double rate = mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
    seconds_waited = std::max(0.0, 1 / rate - since_shown_.milliseconds() / 1000);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds_waited));
    since_shown_.lap();
    return {};
  }

 private:
  bool take(const Picture& picture, float light) {
    const glm::ivec2 size(picture.width, picture.height);
    if (!taken_ || size != glm::ivec2(taken_->w, taken_->h)) {
      taken_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888,
                                     SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
    }
    // In a window's usual order of channels, it is scaled and copied in one go.
    void* pixels = nullptr;
    int pitch = 0;
    if (!SDL_LockTexture(taken_.get(), nullptr, &pixels, &pitch)) {
      return false;
    }
    SDL_ConvertPixels(size.x, size.y, SDL_PIXELFORMAT_RGBX32, picture.pixels.data(), 4 * size.x,
                      SDL_PIXELFORMAT_XRGB8888, pixels, pitch);
    SDL_UnlockTexture(taken_.get());
    return SDL_SetTextureColorModFloat(taken_.get(), light, light, light);
  }

  bool paint(const Texture& texture, const hud::Area& area) {
    const SDL_FRect place{area.corner.x, area.corner.y, area.size.x, area.size.y};
    return SDL_RenderTexture(renderer_.get(), texture.get(), nullptr, &place);
  }

  Screen& screen_;
  Renderer renderer_;
  SpriteTextures<Texture> textures_;
  Texture taken_;
  Stopwatch since_shown_;
};

}  // namespace

Result<std::unique_ptr<Painter>> painter_on_cpu(Screen& screen) {
  // Otherwise SDL would show the pixels through a graphics driver. Wayland has no other way.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") {
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
  }
  Renderer renderer(SDL_CreateRenderer(screen.window(), SDL_SOFTWARE_RENDERER));
  if (!renderer) {
    return fail("the window cannot be drawn into: {}", SDL_GetError());
  }
  return std::make_unique<CpuPainter>(screen, std::move(renderer));
}

}  // namespace diorama::window
