#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "commands.h"
#include "interruption.h"
#include "opening.h"
#include "progress.h"

namespace cli {
namespace {

struct SimArguments {
  Opening opening;
  std::string audio;
};

/// Finds a fault before the game does, and leaves an old recording as it is until the end.
diorama::Result<> check_recording(const diorama::Engine& engine, const diorama::World& world,
                                  const std::string& file) {
  return check_output(world, file, diorama::FileKind::wav).and_then([&] {
    const std::string trial = file + "." + std::to_string(getpid()) + ".part";
    diorama::Result<> written = engine.write_recording(trial);
    std::remove(trial.c_str());
    if (!written) {
      written.error().file = file;
    }
    return written;
  });
}

void answer_lines(diorama::Game& game) {
  Teller teller;
  teller.tell(game);
  for (std::string line; std::cout && std::getline(std::cin, line) && !is_interrupted();) {
    std::cout << answer_request(game, line) << '\n' << std::flush;
    teller.tell(game);
  }
}

diorama::Result<> answer_and_record(const diorama::Engine& engine, diorama::Game& game,
                                    const std::string& file) {
  return check_recording(engine, *game.world(), file).and_then([&] {
    catch_interruptions();
    answer_lines(game);
    // The game may be in another level by now.
    return check_output(*game.world(), file, diorama::FileKind::wav)
        .and_then([&] { return engine.write_recording(file); })
        .transform(end_if_interrupted);
  });
}

}  // namespace

void add_sim(Command program) {
  const auto given = std::make_shared<SimArguments>();
  Command command = program.add("sim", "Run a world with no window, driven by lines of JSON");
  command.required("WORLD", given->opening.address, about_world);
  command.optional("--audio", given->audio, "Write what the player hears to this WAV file");
  add_game_flags(command, given->opening);
  command.on_run([given] {
    if (!given->audio.empty()) {
      given->opening.engine.sound = diorama::SoundOutput::recording;
    }
    // If the reader goes away, the recording is still written.
    std::signal(SIGPIPE, SIG_IGN);
    given->opening.engine.headless = true;
    given->opening.load.patient = true;
    return diorama::Engine::create(given->opening.engine)
        .and_then([&](const diorama::Engine& engine) {
          return start_game(engine, given->opening).and_then([&](diorama::Game game) {
            wait_with_bar(*game.loading());
            const diorama::Result<> arrived = game.finish_travel();
            return given->audio.empty() ? arrived.transform([&] { answer_lines(game); })
                                        : arrived.and_then([&] {
                                            return answer_and_record(engine, game, given->audio);
                                          });
          });
        })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
