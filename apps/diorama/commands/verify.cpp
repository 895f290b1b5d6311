#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_verify(Command program) {
  struct Arguments {
    std::string address;
    diorama::Keys keys;
    bool json = false;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("verify", "Check a package's signature, hashes and paths");
  command.required("PACKAGE", given->address, about_package);
  add_key_flags(command, given->keys);
  command.flag("--json", given->json, "Print one JSON value");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return verify(engine, given->address, given->keys)
        .transform([&](const diorama::PackageInfo& package) {
          std::cout << (given->json ? to_json(package)
                                    : summary_of(package) + '\n' + signature_text(package))
                    << '\n';
          return Status::success;
        });
  }));
}

}  // namespace cli
