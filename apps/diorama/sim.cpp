#include <csignal>
#include <iostream>

#include "commands.h"
#include "progress.h"

namespace cli {
namespace {

struct Arguments {
  Opening opening;
  std::string audio;
};

diorama::Result<> answer_lines(Opened opened, const std::string& audio) {
  // An unwritable file is found out before the game, not after it.
  if (diorama::Result<> written; !audio.empty()) {
    if (written = opened.engine.write_recording(audio); !written) {
      return written;
    }
  }
  // If the reader goes away, the recording is still written.
  std::signal(SIGPIPE, SIG_IGN);
  std::size_t told = opened.world.problems().size();
  for (std::string line; std::cout && std::getline(std::cin, line);) {
    std::cout << answer_request(opened.world, line) << '\n' << std::flush;
    told = tell_problems(opened.world, told);
  }
  return audio.empty() ? diorama::Result<>() : opened.engine.write_recording(audio);
}

}  // namespace

void add_sim(Command program) {
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("sim", "Run a world with no window, driven by lines of JSON");
  command.required("WORLD", given->opening.address, about_world);
  command.optional("--audio", given->audio, "Write what the player hears to this WAV file");
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    if (!given->audio.empty()) {
      given->opening.engine.sound = diorama::SoundOutput::recording;
    }
    return open_fully(given->opening)
        .and_then([&](Opened opened) { return answer_lines(std::move(opened), given->audio); })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
