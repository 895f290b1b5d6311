#include <diorama/window.h>

#include <filesystem>

#include "engine/core.h"
#include "engine/live_world.h"
#include "hosts/controls.h"
#include "window/resolution.h"

namespace diorama {
namespace {

using window::Action;

constexpr double notice_milliseconds = 3000;
constexpr double help_milliseconds = 12'000;
/// Drawing the loading screen more often would take a core from the load.
constexpr Seconds between_loading_pictures{0.1};

std::string free_screenshot_name(const std::filesystem::path& folder) {
  for (int number = 1;; ++number) {
    const std::filesystem::path file = folder / text("diorama-{:03}.png", number);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
      return file.string();
    }
  }
}

}  // namespace

struct Window::State {
  void tell(std::string message) {
    notice = printable(std::move(message));
    since_notice.lap();
  }

  /// For a world that was not the one shown last.
  void meet(const World& world) {
    if (shown.expired()) {
      since_start.lap();
    }
    shown = engine::LiveWorld::of(world).records;
    controls = {};
    screen->set_title(world.description().name + " - Diorama");
    screen->devices().hold_pointer();
    since_frame.lap();
  }

  RenderOptions view_at(float scale) const {
    const glm::uvec2 size = glm::max(glm::round(vec2(screen->pixels()) * scale), 1.0F);
    return {.camera = controls.camera(),
            .width = size.x,
            .height = size.y,
            .boxes = boxes,
            .collision = collision,
            .navmesh = navmesh};
  }

  void take_screenshot(World& world) {
    const std::string file = free_screenshot_name(options.screenshot_folder);
    const Result<> written = world.render(view_at(1)).and_then([&](const Picture& picture) {
      return write_png(picture, file);
    });
    tell(written ? "Saved " + file : written.error().text());
  }

  bool shows_help() const { return help.value_or(since_start.milliseconds() < help_milliseconds); }

  void obey(Action action, World& world) {
    boxes ^= action == Action::boxes;
    collision ^= action == Action::collision;
    navmesh ^= action == Action::navmesh;
    loading ^= action == Action::streaming;
    if (action == Action::help) {
      help = !shows_help();
    } else if (action == Action::screenshot) {
      take_screenshot(world);
    }
  }

  Result<> play(World& world, Game* game, const window::Input& input) {
    const double seconds = since_frame.lap() / 1000;
    // After a stall the game carries on from where it was.
    const double played = std::min(seconds, 0.25);
    resolution.measure(seconds - painter->seconds_waited, drawing_seconds);
    frame_milliseconds = glm::mix(frame_milliseconds, 1000 * played, std::min(1.0, 4 * played));
    if (const Result<> done = controls.apply(world, input, static_cast<float>(played)); !done) {
      tell(done.error().text());
    }
    for (const Action action : input.actions) {
      obey(action, world);
    }
    if (game == nullptr) {
      return world.advance_frame(Seconds(played));
    }
    return advance(*game, Seconds(played));
  }

  Result<> advance(Game& game, Seconds time) {
    DIORAMA_TRY(game.advance_frame(time));
    for (const GameEvent& event : game.events()) {
      if (!event.text.empty() && event.kind != "log") {
        tell(event.text);
      }
    }
    return {};
  }

  /// Returns the id of the texture that holds the frame.
  Result<uint64_t> draw(World& world, const RenderOptions& view) const {
    if (!on_gpu) {
      return painter->take(DIORAMA_TRY(world.render(view)));
    }
    DIORAMA_TRY(world.draw(view));
    return std::bit_cast<uint64_t>(&core->renderer.image());
  }

  Result<> show(World& world) {
    const RenderOptions view = view_at(resolution.scale());
    const Stopwatch watch;
    const uint64_t frame = DIORAMA_TRY(draw(world, view));
    drawing_seconds = watch.milliseconds() / 1000;
    window::Overlay overlay{
        .timing = text("{:.1f} ms   {}x{}   {}", frame_milliseconds, view.width, view.height,
                       on_gpu ? "GPU" : "CPU"),
        .notice = since_notice.milliseconds() < notice_milliseconds ? notice : "",
        .help = shows_help(),
        .labels = boxes ? engine::labels_for(world, view) : std::vector<window::Label>(),
        .loading = loading ? std::optional(world.loading()) : std::nullopt};
    controls.describe(world, overlay);
    return hud.show_world(frame, overlay);
  }

  Result<bool> frame(Game* game) {
    const window::Input input = screen->devices().poll();
    closed |= input.close;
    if (closed) {
      return false;
    }
    // Worlds on other threads would draw over the picture before it is shown.
    const std::scoped_lock lock(core->renderer.gpu_mutex);
    core->update_loads(std::chrono::milliseconds(2));
    if (Load* load = game != nullptr ? game->loading() : nullptr) {
      DIORAMA_TRY(hud.show_loading(load->picture(), load->stage(), load->progress()));
      load->wait_for(between_loading_pictures);
      if (game->world() == nullptr || !load->done()) {
        return advance(*game, {}).transform([] { return true; });
      }
    }
    if (core->drawn == nullptr) {
      DIORAMA_TRY(hud.show_loading(nullptr, "no world is selected", 0));
      return true;
    }
    World& world = *core->drawn.load()->owner;
    if (shown.lock() != core->drawn.load()->records) {
      meet(world);
    }
    DIORAMA_TRY(play(world, game, input));
    DIORAMA_TRY(show(world));
    return true;
  }

  std::shared_ptr<engine::Core> core;
  bool on_gpu;
  std::unique_ptr<window::Screen> screen;
  std::unique_ptr<window::Painter> painter;
  WindowOptions options;
  window::Hud hud{*screen, *painter};
  window::Resolution resolution{options.least_frame_rate};
  engine::Controls controls;
  std::weak_ptr<world::Records> shown;
  bool closed = false;
  bool boxes = false;
  bool collision = false;
  bool navmesh = false;
  bool loading = false;
  std::optional<bool> help;  ///< Until it is set, help shows for the first seconds.
  std::string notice;
  Stopwatch since_start;
  Stopwatch since_notice;
  Stopwatch since_frame;
  double drawing_seconds = 0;
  double frame_milliseconds = 0;
};

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::is_possible() {
  return window::Screen::has_display();
}

Result<Window> Window::open(Engine& engine, const WindowOptions& options) {
  return guarded([&]() -> Result<Window> {
    DIORAMA_TRY(render::check(Camera(), {.width = options.width, .height = options.height}));
    render::Renderer& renderer = engine.core_->renderer;
    const std::scoped_lock lock(renderer.gpu_mutex);
    const bool on_gpu = renderer.back_end(engine.core_->options.splats) == SplatBackEnd::gpu;
    auto screen = DIORAMA_TRY(window::Screen::open({options.width, options.height}));
    auto painter =
        DIORAMA_TRY(on_gpu ? window::painter_on_gpu(*DIORAMA_TRY(renderer.gpu()), *screen)
                           : window::painter_on_cpu(*screen));
    return Window(std::make_unique<State>(engine.core_, on_gpu, std::move(screen),
                                          std::move(painter), options));
  });
}

Result<World> Window::wait_for(Load& load) {
  return guarded([&]() -> Result<World> {
    while (!load.done()) {
      state_->closed |= state_->screen->devices().poll().close;
      if (state_->closed) {
        load.cancel();
      }
      DIORAMA_TRY(state_->hud.show_loading(load.picture(), load.stage(), load.progress()));
      load.wait_for(between_loading_pictures);
    }
    return load.take();
  });
}

Result<bool> Window::frame() {
  return guarded([&] { return state_->frame(nullptr); });
}

Result<bool> Window::frame(Game& game) {
  return guarded([&] { return state_->frame(&game); });
}

float Window::resolution() const {
  return state_->resolution.scale();
}

}  // namespace diorama
