#include <iostream>

#include "commands.h"
#include "progress.h"

namespace cli {

void add_keygen(Command program) {
  const auto name = std::make_shared<std::string>();
  Command command = program.add("keygen", "Make the keys that sign and encrypt packages");
  command.required("-o,--output", *name, "Their name, without .key, .pub and .secret");
  command.on_run([name] {
    return diorama::write_keys(*name).transform([&] {
      const std::string shown = diorama::printable(*name);
      std::cout << shown << ".key     signs: keep it to yourself\n"
                << shown << ".pub     is what others trust\n"
                << shown << ".secret  encrypts, and opens what it has encrypted\n";
      return Status::success;
    });
  });
}

}  // namespace cli
