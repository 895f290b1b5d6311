#include <iostream>

#include "commands.h"
#include "opening.h"

namespace cli {

void add_new(Command program) {
  struct Arguments {
    std::string folder;
    std::string world;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("new", "Write a small working game round a world");
  command.required("FOLDER", given->folder, "A folder that is new or empty");
  command.required("--world", given->world, "The world to copy into it, or a scan to make one of");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return new_game(engine, given->world, given->folder).transform([&] {
      const std::string folder = diorama::printable(given->folder);
      std::cout << folder << '\n';
      const char* quote = folder.find_first_of(" '&()*;<>?[]|") != std::string::npos ? "\"" : "";
      std::cerr << "Its rules are in code/index.js. To play it as you change them:\n"
                << "  diorama play " << quote << folder << quote << " --watch\n";
      return Status::success;
    });
  }));
}

}  // namespace cli
