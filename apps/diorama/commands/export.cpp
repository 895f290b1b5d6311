#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_export(Command program) {
  struct Arguments {
    std::string game;
    std::string folder;
  };
  const auto given = std::make_shared<Arguments>();
  Command command =
      program.add("export", "Write a folder that plays a game with nothing installed");
  command.required("GAME", given->game, "A game's or a world's folder, or a .ferret");
  command.required("-o,--output", given->folder, "A folder that is new or empty");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return export_game(engine, given->game, given->folder)
        .transform([&](const diorama::PackageInfo& package) {
          for (const diorama::Problem& problem : package.left_out) {
            std::cerr << line_for(problem) << '\n';
          }
          std::cout << diorama::printable(given->folder) << "/play\n";
          return Status::success;
        });
  }));
}

}  // namespace cli
