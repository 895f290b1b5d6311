#include <diorama/document.h>

#include <memory>

#include "commands.h"

namespace cli {

void add_format(Command program) {
  const auto file = std::make_shared<std::string>();
  Command command =
      program.add("format", "Rewrite a .world with normal white space, losing nothing");
  command.required("FILE", *file, "A .world file");
  command.on_run([file] {
    return diorama::WorldDocument::open(*file)
        .and_then(&diorama::WorldDocument::save)
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
