#include <iostream>

#include "commands.h"
#include "interruption.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_record(Command program) {
  struct Arguments {
    Opening opening;
    std::string path;
    std::string output;
    diorama::FilmOptions film;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("record", "Film a world along a camera path. Needs no display");
  command.required("WORLD", given->opening.address, about_world);
  command.required("--path", given->path, R"(A JSON list of {"seconds", "eye", "look"})");
  command.required("-o,--output", given->output, "The .webp to write, or an .mp4 through ffmpeg");
  command.optional(
      "--size", "WxH",
      [given](const std::string& text) { return read_picture_size(text, given->film.view); },
      "Of the film (default: 960x540)");
  command.optional(
      "--fps", "N",
      whole_number(1, 60, [given](std::size_t rate) { given->film.frame_rate = rate; }),
      "Frames a second (default: 30)");
  command.optional("--webp-quality", "N",
                   number(0, 100, [given](float level) { given->film.quality = level; }),
                   "From 0 to 100 (default: 75)");
  command.flag("--hud", given->film.hud, "Draw the game's HUD");
  add_game_flags(command, given->opening);
  command.on_run([given] {
    Opening& opening = given->opening;
    opening.engine.headless = true;
    opening.engine.sound =
        given->output.ends_with(".webp") ? opening.engine.sound : diorama::SoundOutput::recording;
    opening.load.patient = true;
    catch_interruptions();
    const auto outcome =
        diorama::Engine::create(opening.engine).and_then([&](diorama::Engine engine) {
          return start_game(engine, opening).and_then([&](diorama::Game game) {
            wait_with_bar(*game.loading());
            return game.finish_travel().and_then([&] {
              tell_problems(*game.world());
              return record_film(engine, game, given->path, given->output, given->film);
            });
          });
        });
    end_if_interrupted();
    return outcome.transform([&](std::size_t frames) {
      std::cout << diorama::printable(given->output) << ": " << frames << " frames\n";
      return Status::success;
    });
  });
}

}  // namespace cli
