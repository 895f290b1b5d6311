#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_unpack(Command program) {
  struct Arguments {
    std::string address;
    std::string folder;
    diorama::Keys keys;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("unpack", "Verify a package, and write its files to a folder");
  command.required("PACKAGE", given->address, about_package);
  command.required("-o,--output", given->folder, "A folder that is new or empty");
  add_key_flags(command, given->keys);
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return unpack(engine, given->address, given->folder, given->keys)
        .transform([&](const diorama::PackageInfo& package) {
          std::cout << summary_of(package) << '\n' << signature_text(package) << '\n';
          return Status::success;
        });
  }));
}

}  // namespace cli
