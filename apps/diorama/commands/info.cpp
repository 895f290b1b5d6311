#include <iostream>

#include "commands.h"
#include "flags.h"
#include "opening.h"

namespace cli {
namespace {

struct InfoArguments {
  std::string address;
  std::string root;
  diorama::Keys keys;
  bool lite = false;
  bool json = false;
};

void print(const diorama::Summary& summary) {
  const auto [min, max] = summary.bounds;
  std::cout << "name       " << diorama::printable(summary.name) << "\nformat     "
            << summary.format << "\npoints     " << summary.points << "\ntriangles  "
            << summary.triangles << "\nthings     " << summary.things << "\nbounds     " << min.x
            << ',' << min.y << ',' << min.z << " to " << max.x << ',' << max.y << ',' << max.z
            << '\n';
}

diorama::Result<Status> describe(diorama::Engine& engine, const InfoArguments& given) {
  return summarise(engine, given.address, given.lite, given.root, given.keys)
      .transform([&](const diorama::Summary& summary) {
        if (given.json) {
          std::cout << to_json(summary) << '\n';
        } else {
          print(summary);
        }
        return Status::success;
      });
}

}  // namespace

void add_info(Command program) {
  const auto given = std::make_shared<InfoArguments>();
  Command command = program.add("info", "Say what a world or a file holds");
  command.required("WORLD", given->address, about_world);
  command.optional("--root", given->root, about_root);
  add_key_flags(command, given->keys);
  command.flag("--lite", given->lite, "Count the lighter copies");
  command.flag("--json", given->json, "Print one JSON value");
  command.on_run(
      with_engine([given](diorama::Engine& engine) { return describe(engine, *given); }));
}

}  // namespace cli
