#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {
namespace {

struct Arguments {
  Opening opening;
  std::string audio;
};

diorama::Result<> answer_lines(const diorama::Engine& engine, diorama::Game& game,
                               const std::string& audio) {
  // An unwritable file is found out before the game, and an old one is left as it is until the end.
  if (!audio.empty()) {
    if (std::error_code absent; std::filesystem::is_directory(audio, absent)) {
      return std::unexpected(diorama::Error{audio, "", "is a folder: name a file"});
    }
    const std::string trial = audio + "." + std::to_string(getpid()) + ".part";
    if (diorama::Result<> written = engine.write_recording(trial); !written) {
      written.error().file = audio;
      return written;
    }
    std::remove(trial.c_str());
  }
  // If the reader goes away, the recording is still written.
  std::signal(SIGPIPE, SIG_IGN);
  Teller teller;
  teller.tell(game);
  for (std::string line; std::cout && std::getline(std::cin, line);) {
    std::cout << answer_request(game, line) << '\n' << std::flush;
    teller.tell(game);
  }
  return audio.empty() ? diorama::Result<>() : engine.write_recording(audio);
}

}  // namespace

void add_sim(Command program) {
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("sim", "Run a world with no window, driven by lines of JSON");
  command.required("WORLD", given->opening.address, about_world);
  command.optional("--audio", given->audio, "Write what the player hears to this WAV file");
  add_game_flags(command, given->opening);
  command.on_run([given] {
    if (!given->audio.empty()) {
      given->opening.engine.sound = diorama::SoundOutput::recording;
    }
    given->opening.engine.headless = true;
    given->opening.load.patient = true;
    return diorama::Engine::create(given->opening.engine)
        .and_then([&](const diorama::Engine& engine) {
          return start_game(engine, given->opening).and_then([&](diorama::Game game) {
            wait_with_bar(*game.loading());
            return game.finish_travel().and_then(
                [&] { return answer_lines(engine, game, given->audio); });
          });
        })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
