#include <diorama/document.h>

#include <algorithm>
#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {
namespace {

using diorama::Problem;

struct ValidateArguments {
  std::vector<std::string> paths;
  std::string root;
  diorama::Keys keys;
  bool summarise = false;
  bool no_files = false;
  bool quiet = false;
  bool json = false;
};

bool is_error(const Problem& problem) {
  return problem.severity == diorama::Severity::error;
}

void print(const std::string& path, const std::vector<Problem>& problems, bool quiet) {
  for (const Problem& problem : problems) {
    if (!quiet || is_error(problem)) {
      std::cout << line_for(problem) << '\n';
    }
  }
  if (!quiet && std::ranges::none_of(problems, is_error)) {
    std::cout << diorama::printable(path) << ": valid\n";
  }
}

Status check_all(diorama::Engine& engine, const ValidateArguments& given) {
  std::vector<Problem> all;
  for (const std::string& path : given.paths) {
    std::vector<Problem> problems = validate(engine, path, !given.no_files, given.root, given.keys);
    if (given.summarise && std::ranges::none_of(problems, is_error)) {
      const diorama::Result<> written =
          diorama::WorldDocument::open(path).and_then([&](diorama::WorldDocument document) {
            return document.summarise(engine, given.root).and_then([&] { return document.save(); });
          });
      if (!written) {
        problems.push_back({written.error()});
      }
    }
    if (!given.json) {
      print(path, problems, given.quiet);
    }
    all.append_range(problems);
  }
  if (given.json) {
    std::cout << to_json(all) << '\n';
  }
  return std::ranges::any_of(all, is_error) ? Status::bad_input : Status::success;
}

}  // namespace

void add_validate(Command program) {
  const auto given = std::make_shared<ValidateArguments>();
  Command command = program.add("validate", "Report every problem of worlds or files");
  command.required("PATH", given->paths, about_world);
  command.flag("--no-files", given->no_files, "Check records alone, not the files that they name");
  command.flag("--summarise", given->summarise,
               "Write each model's summary into a .world that is valid");
  command.optional("--root", given->root, about_root);
  add_key_flags(command, given->keys);
  command.flag("--quiet", given->quiet, "Print errors alone");
  command.flag("--json", given->json, "Print one JSON value");
  command.on_run(
      with_engine([given](diorama::Engine& engine) { return check_all(engine, *given); }));
}

}  // namespace cli
