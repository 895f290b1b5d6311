#include <iostream>

#include "commands.h"
#include "interruption.h"
#include "opening.h"
#include "progress.h"
#include "sample.h"

namespace cli {
namespace {

using diorama::Result;

struct PlayArguments {
  Opening opening;
  diorama::Sample sample = diorama::Sample::attic;
  diorama::RenderOptions size;
  diorama::WindowOptions window;
};

Result<> run_frames(diorama::Window& window, diorama::Game& game) {
  Teller teller;
  Result<bool> open = true;
  catch_interruptions();
  for (; open.value_or(false); open = window.frame(game)) {
    if (game.is_debugging()) {
      teller.tell(game);
    } else {
      tell_failures(game);
    }
  }
  // A frame that was interrupted has failed, and the next one saves the game and closes.
  return (!open && is_interrupted() ? window.frame(game) : open).transform([](bool /*closed*/) {});
}

Result<> play_in_window(PlayArguments& given) {
  given.opening.engine.sound = diorama::SoundOutput::speakers;
  given.opening.game.autosave = std::chrono::minutes(1);
  given.opening.game.interrupted = is_interrupted;
  given.window.width = given.size.width;
  given.window.height = given.size.height;
  return diorama::Engine::create(given.opening.engine).and_then([&](diorama::Engine engine) {
    return start_game(engine, given.opening).and_then([&](diorama::Game game) {
      return diorama::Window::open(engine, given.window).and_then([&](diorama::Window window) {
        return run_frames(window, game);
      });
    });
  });
}

Result<> play_sample(PlayArguments& given) {
  return cached_sample(given.sample).and_then([&](const std::filesystem::path& record) {
    const bool is_game = given.sample == diorama::Sample::attic;
    given.opening.address = is_game ? record.parent_path() : record;
    if (diorama::Window::is_possible()) {
      return play_in_window(given);
    }
    std::cerr << "There is no display, so here are pictures of it instead:\n";
    return open_fully(given.opening).and_then([&](Opened opened) {
      return write_pictures(opened.world, record.parent_path().string() + "-pictures");
    });
  });
}

}  // namespace

void add_play(Command program) {
  const auto given = std::make_shared<PlayArguments>();
  Command command = program.add("play", "Walk through a world in a window");
  command.optional("WORLD", given->opening.address, about_world);
  command.optional(
      "--sample", "attic|meadow|valley",
      one_of({sample_names.begin(), sample_names.end()},
             [given](std::size_t which) { given->sample = static_cast<diorama::Sample>(which); }),
      "What to play when no world is named (default: attic)");
  command.optional(
      "--size", "WxH",
      [given](const std::string& text) { return read_picture_size(text, given->size); },
      "Of the window (default: 1280x720)");
  command.optional(
      "--min-fps", "N",
      whole_number(0, 1000, [given](std::size_t rate) { given->window.least_frame_rate = rate; }),
      "Lower the resolution to hold this frame rate; 0 never does (default: 30)");
  command.optional("--screenshots", given->window.screenshot_folder,
                   "The folder that P saves to (default: this one)");
  add_game_flags(command, given->opening);
  const Action play = [given] {
    return (given->opening.address.empty() ? play_sample(*given) : play_in_window(*given))
        .transform(end_if_interrupted)
        .transform([] { return Status::success; });
  };
  command.on_run(play);
  program.on_run(play);
}

}  // namespace cli
