#include <diorama/window.h>

#include <filesystem>

#include "game/session.h"
#include "hosts/overlays.h"
#include "hosts/stage.h"

namespace diorama {
namespace {

constexpr double help_milliseconds = 12'000;
/// Drawing the loading screen more often would take a core from the load.
constexpr Seconds between_loading_pictures{0.1};
constexpr window::Control left_button{window::Control::Kind::mouse, 1};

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
  /// A world that is no game's has the window's own.
  engine::Interface& interface() { return game != nullptr ? game->interface : own_interface; }

  /// For a world that was not the one shown last.
  void meet(const World& world) {
    if (shown.expired()) {
      since_start.lap();
    }
    shown = engine::LiveWorld::of(world).records;
    own_interface.controls = {};
    own_interface.on_menu = [this](const std::string& /*button*/) {
      closed |= std::exchange(mouse_is_freed, true);
    };
    if (game != nullptr) {
      game->menu.recall_settings();
    }
    stage->screen->set_title((game != nullptr ? game->menu.title : world.description().name) +
                             (interface().developer ? " - Diorama" : ""));
    stage->since_frame.lap();
  }

  RenderOptions view_at(bool full) {
    RenderOptions view = stage->view(full);
    view.camera = interface().controls.camera();
    view.boxes = outlines.contains("boxes");
    view.collision = outlines.contains("collision");
    view.navmesh = outlines.contains("navmesh");
    return view;
  }

  void take_screenshot(World& world) {
    const std::string file = free_screenshot_name(options.screenshot_folder);
    const Result<> written = world.render(view_at(true)).and_then([&](const Picture& picture) {
      return write_png(picture, file);
    });
    interface().tell(written ? "Saved " + file : written.error().text());
  }

  /// A game that has code brings its own look.
  bool is_bare() { return interface().developer && (game == nullptr || game->running().empty()); }
  bool shows_help() {
    return help.value_or(is_bare() && since_start.milliseconds() < help_milliseconds);
  }

  /// Carries out the actions that are the window's own.
  void obey(const std::string& action, World& world) {
    if (interface().replaced.contains(action) || interface().menu) {
      return;
    }
    if (action == "help") {
      help = !shows_help();
    } else if (action == "screenshot") {
      take_screenshot(world);
    } else if (interface().developer &&
               (action == "boxes" || action == "collision" || action == "navmesh" ||
                action == "streaming") &&
               outlines.erase(action) == 0) {
      outlines.insert(action);
    }
  }

  /// Returns whether a click was meant for a button, or for taking hold of the mouse again.
  bool takes_click() {
    const std::string button =
        stage->sprites.button_at(interface().pointer * vec2(stage->screen->pixels()));
    return std::exchange(mouse_is_freed, false) || (!button.empty() && interface().press(button));
  }

  void take_input(World& world, const window::Input& input) {
    engine::Interface& player = interface();
    const vec2 pixels = stage->screen->pixels();
    player.aspect = pixels.x / pixels.y;
    if (input.pointer) {
      player.pointer = glm::clamp(*input.pointer / pixels, 0.0F, 1.0F);
      const std::string button = stage->sprites.button_at(*input.pointer);
      // A pointer that is set free lands on some button, which the player has not chosen.
      freed_at = freed_at.value_or(*input.pointer);
      player.focus = button.empty() || freed_at == input.pointer ? player.focus : button;
    }
    player.move_mouse(world, input.motion);
    for (const auto& [control, value] : input.changes) {
      if (control == left_button && value > 0 && takes_click()) {
        continue;
      }
      const std::vector<engine::Actions::Change> changes = player.actions.set(control, value);
      for (const auto& [action, down] : changes) {
        down ? obey(action, world) : void();
      }
      player.take(world, changes);
    }
    const bool holds = player.is_playing() && !player.pointer_is_free && !mouse_is_freed;
    stage->screen->devices().hold_pointer(holds);
    freed_at = holds ? std::nullopt : freed_at;
    stage->core->sound.set_volume(player.settings.volume);
    if (std::exchange(is_fullscreen, player.settings.fullscreen) != player.settings.fullscreen) {
      stage->screen->set_fullscreen(is_fullscreen);
    }
  }

  Result<> play(World& world, const window::Input& input) {
    // After a stall the game carries on from where it was.
    const double passed = stage->next_frame();
    const double played = std::min(passed, 0.25);
    frame_milliseconds = glm::mix(frame_milliseconds, 1000 * passed, std::min(1.0, 4 * played));
    take_input(world, input);
    if (game != nullptr) {
      return game->advance(Seconds(played), true);
    }
    own_interface.step(world, static_cast<float>(played));
    own_interface.end_step();
    return world.advance_frame(Seconds(played));
  }

  std::vector<hud::Element> elements_over(const World& world, const RenderOptions& view) {
    std::vector<hud::Element> all = interface().over(world, view);
    if (interface().menu) {
      return all;
    }
    if (interface().is_playing() && !interface().pointer_is_free && world.description().spawn &&
        !world.player().riding &&
        world.camera_of().value_or(CharacterCamera()).mode != CharacterCamera::Mode::fixed) {
      all.push_back(hosts::dot_at(vec2(0.5F), vec4(1), 8));
    }
    if (shows_help()) {
      all.push_back(hosts::help_for(world, interface(), game != nullptr));
    }
    if (is_bare() || (game != nullptr && game->options.debug)) {
      all.push_back({.text = text("{:.1f} ms   {}x{}   {}", frame_milliseconds, view.width,
                                  view.height, stage->adapter),
                     .size = 16,
                     .anchor = hud::Anchor::top_right});
    }
    if (outlines.contains("streaming")) {
      all.push_back(hosts::streaming_panel(world.loading()));
    }
    if (view.boxes) {
      all.append_range(hosts::labels_for(world, view));
    }
    return all;
  }

  Result<> show(World& world) {
    const RenderOptions view = view_at(false);
    return stage->show(world, view, elements_over(world, view), interface().focused(),
                       interface().menu ? 0.55F : 1);
  }

  Result<> show_loading(const Load& load) {
    return stage->show(
        load.picture().get(),
        hosts::progress_panel(interface().developer ? load.stage() : "", load.progress()));
  }

  Result<bool> frame(Game* played) {
    game = played != nullptr ? &engine::Session::of(*played) : nullptr;
    const window::Input input = stage->screen->devices().poll();
    closed |= input.close ||
              (game != nullptr &&
               (game->has_quit || (game->options.interrupted && game->options.interrupted())));
    if (closed) {
      return (game != nullptr ? game->autosave() : Result<>()).transform([] { return false; });
    }
    // Worlds on other threads would draw over the picture before it is shown.
    const std::scoped_lock lock(stage->core->renderer.gpu_mutex);
    stage->core->update_loads(std::chrono::milliseconds(2));
    if (Load* load = played != nullptr ? played->loading() : nullptr) {
      DIORAMA_TRY(show_loading(*load));
      load->wait_for(between_loading_pictures);
      if (!game->world || !load->done()) {
        // A key that comes up meanwhile must not stay down.
        for (const auto& [control, value] : input.changes) {
          interface().actions.set(control, value);
        }
        return game->advance({}, true).transform([] { return true; });
      }
    }
    if (stage->core->drawn == nullptr) {
      DIORAMA_TRY(
          stage->show(nullptr, {.text = "No world is selected.", .anchor = hud::Anchor::centre}));
      return true;
    }
    World& world = *stage->core->drawn.load()->owner;
    if (shown.lock() != stage->core->drawn.load()->records) {
      meet(world);
    }
    DIORAMA_TRY(play(world, input));
    DIORAMA_TRY(show(world));
    return true;
  }

  std::unique_ptr<hosts::Stage> stage;
  WindowOptions options;
  engine::Interface own_interface;
  engine::Session* game = nullptr;  ///< That of the frame that is under way.
  std::weak_ptr<world::Records> shown;
  std::set<std::string> outlines;  ///< The actions for debugging that are switched on.
  std::optional<bool> help;        ///< Until it is set, help shows for the first seconds.
  std::optional<vec2> freed_at;    ///< Where the pointer appeared.
  bool closed = false;
  bool mouse_is_freed = false;
  bool is_fullscreen = false;
  Stopwatch since_start;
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
    return Window(std::make_unique<State>(
        DIORAMA_TRY(hosts::Stage::open(engine.core_, {options.width, options.height},
                                       options.least_frame_rate)),
        options));
  });
}

Result<World> Window::wait_for(Load& load) {
  return guarded([&]() -> Result<World> {
    state_->game = nullptr;
    while (!load.done()) {
      state_->closed |= state_->stage->screen->devices().poll().close;
      if (state_->closed) {
        load.cancel();
      }
      DIORAMA_TRY(state_->show_loading(load));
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

hosts::Stage& hosts::Playtest::stage_of(Window& window) {
  return *window.state_->stage;
}

Result<> hosts::Playtest::frame(Window& window, World& world, const window::Input& input) {
  Window::State& state = *window.state_;
  if (state.shown.lock() != engine::LiveWorld::of(world).records) {
    state.own_interface.actions = {};
    state.help = false;
    state.meet(world);
    state.own_interface.tell("Tab goes back to editing, and H shows the keys.");
  }
  DIORAMA_TRY(state.play(world, input));
  return state.show(world);
}

float Window::resolution() const {
  return state_->stage->resolution.scale();
}

}  // namespace diorama
