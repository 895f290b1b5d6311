#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_pack(Command program) {
  struct Arguments {
    std::string folder;
    std::string output;
    diorama::PackOptions options;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("pack", "Make one .ferret file of a world or a game");
  command.required("FOLDER", given->folder,
                   "A world of any format, or a folder with a ferret.json");
  command.required("-o,--output", given->output, "The .ferret file to write");
  command.optional("--sign", given->options.sign, "The .key file to sign it with");
  command.optional("--encrypt", given->options.encrypt, "The .secret file to encrypt it with");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return pack(engine, given->folder, given->output, given->options)
        .transform([&](const diorama::PackageInfo& package) {
          for (const diorama::Problem& problem : package.left_out) {
            std::cerr << line_for(problem) << '\n';
          }
          std::cout << diorama::printable(given->output) << ": " << summary_of(package) << '\n';
          return Status::success;
        });
  }));
}

}  // namespace cli
