#include <SDL3/SDL.h>
#include <imgui.h>

#include <map>
#include <thread>

#include "core/clock.h"
#include "window/painter.h"

namespace diorama::window {
namespace {

using Renderer = render::Owned<SDL_Renderer*, SDL_DestroyRenderer>;
using Texture = render::Owned<SDL_Texture*, SDL_DestroyTexture>;

/// Paints with SDL's software renderer. A texture's id is the address of SDL's.
class CpuPainter final : public Painter {
 public:
  CpuPainter(Screen& screen, Renderer renderer) : screen_(screen), renderer_(std::move(renderer)) {}

  uint64_t take(const Picture& picture) override {
    const glm::ivec2 size(picture.width, picture.height);
    if (!taken_ || size != glm::ivec2(taken_->w, taken_->h)) {
      taken_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888,
                                     SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
    }
    // In a window's usual order of channels, it is scaled and copied in one go.
    void* pixels = nullptr;
    if (int pitch = 0; taken_ && SDL_LockTexture(taken_.get(), nullptr, &pixels, &pitch)) {
      SDL_ConvertPixels(size.x, size.y, SDL_PIXELFORMAT_RGBX32, picture.pixels.data(), 4 * size.x,
                        SDL_PIXELFORMAT_XRGB8888, pixels, pitch);
      SDL_UnlockTexture(taken_.get());
    }
    return std::bit_cast<uint64_t>(taken_.get());
  }

  Result<> show(const ImDrawData& lists) override {
    std::ranges::for_each(*lists.Textures, [&](ImTextureData* texture) { update(*texture); });
    SDL_SetRenderDrawColorFloat(renderer_.get(), 0.06F, 0.055F, 0.05F, 1);
    bool drawn = SDL_RenderClear(renderer_.get());
    for (const ImDrawList* list : lists.CmdLists) {
      drawn = drawn && paint(*list);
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
  void update(ImTextureData& texture) {
    if (texture.Status == ImTextureStatus_WantCreate ||
        texture.Status == ImTextureStatus_WantUpdates) {
      Texture& made = textures_[&texture];
      made.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                   SDL_TEXTUREACCESS_STATIC, texture.Width, texture.Height));
      SDL_UpdateTexture(made.get(), nullptr, texture.Pixels, texture.GetPitch());
      texture.SetTexID(std::bit_cast<ImTextureID>(made.get()));
      texture.SetStatus(ImTextureStatus_OK);
    } else if (texture.Status == ImTextureStatus_WantDestroy) {
      textures_.erase(&texture);
      texture.SetTexID(ImTextureID_Invalid);
      texture.SetStatus(ImTextureStatus_Destroyed);
    }
  }

  bool paint(const ImDrawList& list) {
    std::vector<vec4> colours;
    for (const ImDrawVert& vertex : list.VtxBuffer) {
      colours.push_back(glm::unpackUnorm4x8(vertex.col));
    }
    return std::ranges::all_of(list.CmdBuffer, [&](const ImDrawCmd& command) {
      const ImDrawVert* first = list.VtxBuffer.Data + command.VtxOffset;
      return command.ElemCount == 0 ||
             SDL_RenderGeometryRaw(renderer_.get(), std::bit_cast<SDL_Texture*>(command.GetTexID()),
                                   &first->pos.x, sizeof(ImDrawVert),
                                   reinterpret_cast<const SDL_FColor*>(&colours[command.VtxOffset]),
                                   sizeof(vec4), &first->uv.x, sizeof(ImDrawVert),
                                   static_cast<int>(colours.size() - command.VtxOffset),
                                   list.IdxBuffer.Data + command.IdxOffset,
                                   static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    });
  }

  Screen& screen_;
  Renderer renderer_;
  std::map<const ImTextureData*, Texture> textures_;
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
