#include "hosts/stage.h"

#include "engine/drawing.h"

namespace diorama::hosts {

Result<std::unique_ptr<Stage>> Stage::open(std::shared_ptr<engine::Core> core, glm::uvec2 size,
                                           float least_frame_rate) {
  DIORAMA_TRY(render::check(Camera(), {.width = size.x, .height = size.y}));
  render::Renderer& renderer = core->renderer;
  const std::scoped_lock lock(renderer.gpu_mutex);
  render::Gpu* gpu = renderer.back_end(core->options.splats) == SplatBackEnd::gpu
                         ? DIORAMA_TRY(renderer.gpu())
                         : nullptr;
  auto screen = DIORAMA_TRY(window::Screen::open(size));
  // A card that cannot reach the display still draws, and its pictures are copied to the window.
  auto painter = gpu != nullptr ? window::painter_on_gpu(*gpu, *screen).value_or(nullptr) : nullptr;
  const bool on_gpu = painter != nullptr;
  painter = on_gpu ? std::move(painter) : DIORAMA_TRY(window::painter_on_cpu(*screen));
  return std::make_unique<Stage>(std::move(core), gpu != nullptr ? gpu->name() : "CPU", on_gpu,
                                 std::move(screen), std::move(painter),
                                 window::Resolution(least_frame_rate));
}

double Stage::next_frame() {
  const double seconds = since_frame.lap() / 1000;
  // What seems a wait for the display may be one for the GPU.
  resolution.measure(std::max(seconds - painter->seconds_waited, drawing_seconds), drawing_seconds);
  return seconds;
}

RenderOptions Stage::view(bool full) const {
  const glm::uvec2 size =
      glm::max(glm::round(vec2(screen->pixels()) * (full ? 1 : resolution.scale())), 1.0F);
  return {.width = size.x, .height = size.y};
}

Result<> Stage::show(World& world, const RenderOptions& view,
                     std::span<const hud::Element> elements, std::string_view focus, float light) {
  const Stopwatch watch;
  const Picture picture = on_gpu ? Picture() : DIORAMA_TRY(world.render(view));
  const FrameStats queued =
      DIORAMA_TRY(on_gpu ? engine::queue_frame(engine::LiveWorld::of(world), view) : FrameStats());
  drawing_seconds = std::max(watch.milliseconds(), queued.gpu.milliseconds) / 1000;
  return paint({on_gpu ? nullptr : &picture,
                on_gpu ? &core->renderer.image() : nullptr,
                {vec2(0), screen->pixels()},
                light},
               sprites.lay_out(elements, screen->pixels(), focus));
}

Result<> Stage::paint(const window::Backdrop& backdrop, std::span<const hud::Sprite> laid_out) {
  DIORAMA_TRY(painter->show(backdrop, laid_out));
  if (painter->is_refused) {
    on_gpu = false;
    painter = DIORAMA_TRY(window::painter_on_cpu(*screen));
  }
  return {};
}

Result<> Stage::show(const Picture* picture, const hud::Element& message) {
  const vec2 pixels = screen->pixels();
  const vec2 own = picture != nullptr ? vec2(picture->width, picture->height) : pixels;
  const vec2 size = own * std::max(pixels.x / own.x, pixels.y / own.y);
  return paint({.picture = picture, .area = {(pixels - size) / 2.0F, size}, .light = 0.6F},
               sprites.lay_out(std::span(&message, 1), screen->pixels(), ""));
}

}  // namespace diorama::hosts
