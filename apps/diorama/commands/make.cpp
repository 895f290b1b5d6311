#include <cmath>
#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {
namespace {

struct MakeArguments {
  std::string scan;
  std::string folder;
  diorama::MakeOptions options;
  bool json = false;
};

void print(const diorama::MakeReport& report, const std::string& folder) {
  const auto certainty = [](float share) {
    return share >= 0.8F ? std::to_string(std::lround(100 * share)) + "% sure" : "a guess";
  };
  const diorama::Box& box = report.bounds;
  std::cout << diorama::printable(folder) << ": " << report.kind << ", "
            << text_of({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z}, " x ")
            << " m\n"
            << "up        " << text_of(report.up) << " in the file ("
            << certainty(report.up_confidence) << ")"
            << (report.baked ? ", turned into the points" : "") << '\n'
            << "floor     " << std::round(report.floor * 100) / 100 + 0.0F << " m along that\n"
            << "scale     " << report.scale << (report.scale_guessed ? " (a guess)" : "") << '\n'
            << "spawn     " << text_of(report.spawn.position) << ", facing " << report.spawn.facing
            << '\n'
            << "points    " << report.points << ", with " << report.floaters
            << " floaters that are not solid; " << report.lite_points << " in the lite copy\n"
            << "collision " << report.collision_triangles << " triangles, with "
            << std::lround(report.walkable_area) << " m² to walk on\n";
}

}  // namespace

void add_make(Command program) {
  const auto given = std::make_shared<MakeArguments>();
  diorama::MakeOptions& options = given->options;
  Command command = program.add("make", "Make a playable world package from a bare scan");
  command.required("SCAN", given->scan, "A splat file, a streamed SOG, a point cloud or a mesh");
  command.required("-o,--output", given->folder, "The folder to make");
  command.optional("--up", "AXIS|X,Y,Z", direction(options.up),
                   "Which way is up in the file, such as -y or z (default: found)");
  command.optional("--scale", "METRES",
                   number(1e-6F, 1e6F, [&](float scale) { options.scale = scale; }),
                   "For each unit of the file (default: 1, unless that is plainly wrong)");
  command.optional("--kind", "room|open|object",
                   one_of({"room", "open", "object"},
                          [&](std::size_t which) {
                            options.kind = std::array{"room", "open", "object"}[which];
                          }),
                   "What the scan shows (default: found)");
  command.optional("--spawn-at", "X,Y,Z", point([&](diorama::Vec3 at) { options.spawn_at = at; }),
                   "Where the player starts, in the made world (default: where the scan is best)");
  command.optional("--facing", "DEGREES",
                   number(-720, 720, [&](float facing) { options.facing = facing; }),
                   "The player's first heading (default: the fullest view)");
  command.optional("--meta", options.meta, "Marble's JSON for the world, which gives its scale");
  command.optional("--collider", options.collider,
                   "A model to be solid, in place of one that is made");
  command.optional("--name", "TEXT", into(options.name), "Default: the file's");
  command.flag("--overwrite,--force", options.overwrite,
               "Replace the place of a world package that is there, and keep the rest");
  command.flag("--json", given->json, "Print one JSON value");
  options.on_progress = [](std::string_view stage, float done) {
    std::cerr << '[' << std::lround(100 * done) << "%] " << stage << '\n';
  };
  command.on_run(with_engine([given](diorama::Engine& engine) {
    return make_world(engine, given->scan, given->folder, given->options)
        .transform([&](const diorama::MakeReport& report) {
          for (const std::string& warning : report.warnings) {
            std::cerr << "warning: " << diorama::printable(warning) << '\n';
          }
          if (given->json) {
            std::cout << to_json(report) << '\n';
          } else {
            print(report, given->folder);
          }
          return Status::success;
        });
  }));
}

}  // namespace cli
