#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {

void add_add(Command program) {
  struct Arguments {
    std::string world;
    std::string model;
    diorama::AddOptions options;
  };
  const auto given = std::make_shared<Arguments>();
  diorama::AddOptions& options = given->options;
  Command command =
      program.add("add", "Make a model or a splat file a loose thing of a world package");
  command.required("WORLD", given->world, "The package's folder");
  command.required("MODEL", given->model, "glTF, GLB, 3DS, X, B3D, PLY or a splat file");
  command.optional("--at", "X,Y,Z", point([&](diorama::Vec3 at) { options.at = at; }),
                   "It rests on what is below this point");
  command.require("--at");
  command.optional("--yaw", "DEGREES", number(-720, 720, [&](float yaw) { options.yaw = yaw; }),
                   "The heading of its front");
  command.optional("--height", "METRES",
                   number(0.001F, 1000, [&](float height) { options.height = height; }),
                   "Default: the model's own");
  command.optional("--id", "ID", into(options.id), "Default: made from the label");
  command.optional("--label", "TEXT", into(options.label), "Default: the file's name");
  command.optional("--material", "NAME", into(options.material), "Default: wood");
  command.optional("--mass", "KG", number(0.001F, 1e6F, [&](float mass) { options.mass = mass; }),
                   "Default: from the material and the volume");
  command.optional("--node", "NAME", into(options.node),
                   "Only this node of the model, and what hangs from it");
  command.optional("--up", "AXIS|X,Y,Z", direction(options.up),
                   "Which way is up in a splat file (default: found)");
  options.on_warning = [](std::string_view warning) {
    std::cerr << "warning: " << diorama::printable(std::string(warning)) << '\n';
  };
  command.flag("--hulls", options.hulls, "Several hulls, for a shape that is hollow");
  command.flag("--points", options.points, "Draw it as points, lit by the place");
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return add_thing(engine, given->world, given->model, given->options)
        .transform([](const diorama::Thing& thing) {
          std::cout << thing.id << ": " << text_of(thing.size, " x ") << " m, " << thing.body.mass
                    << " kg, at " << text_of(thing.placement.position) << " ("
                    << diorama::printable(thing.rests) << ")\n";
          return Status::success;
        });
  }));
}

}  // namespace cli
