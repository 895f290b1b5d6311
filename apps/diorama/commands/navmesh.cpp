#include "commands.h"
#include "opening.h"

namespace cli {

void add_navmesh(Command program) {
  struct Arguments {
    Opening opening;
    std::string output;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("navmesh", "Bake a world's navmesh");
  command.required("WORLD", given->opening.address, about_world);
  command.required("-o,--output", given->output, "The file to write, such as navmesh.bin");
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    // The old navmesh may be the very file that cannot be read.
    given->opening.load.baked_navmesh = false;
    return open_fully(given->opening)
        .and_then([&](const Opened& opened) { return opened.world.bake_navmesh(given->output); })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
