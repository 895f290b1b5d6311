#include <cmath>
#include <iostream>

#include "commands.h"
#include "opening.h"
#include "progress.h"

namespace cli {
namespace {

struct Arguments {
  std::string scan;
  std::string folder;
  diorama::MakeOptions options;
  bool json = false;
};

Reader direction(std::optional<diorama::Vec3>& up) {
  return [&up](const std::string& text) {
    const Reader axis =
        one_of({"x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z"}, [&](std::size_t which) {
          const auto along = [&](std::size_t own) {
            return which % 3 != own ? 0 : std::copysign(1.0F, 5.5F - which);
          };
          up = {along(0), along(1), along(2)};
        });
    if (text.contains(',')) {
      return point([&](diorama::Vec3 given) { up = given; })(text);
    }
    return axis(text).transform_error([](diorama::Error error) {
      error.message += ", or X,Y,Z";
      return error;
    });
  };
}

void print(const diorama::MakeReport& report, const std::string& folder) {
  const auto percent = [](float share) { return std::lround(100 * share); };
  const diorama::Box& box = report.bounds;
  std::cout << diorama::printable(folder) << ": " << report.kind << ", "
            << text_of({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z}, " x ")
            << " m\n"
            << "up        " << text_of(report.up) << " in the file ("
            << percent(report.up_confidence) << "% sure)"
            << (report.baked ? ", turned into the points" : "") << '\n'
            << "floor     " << std::round(report.floor * 100) / 100 + 0.0F << " m along that ("
            << percent(report.floor_confidence) << "% sure)\n"
            << "scale     " << report.scale << '\n'
            << "spawn     " << text_of(report.spawn.position) << '\n'
            << "points    " << report.points << ", with " << report.floaters
            << " floaters that are not solid; " << report.lite_points << " in the lite copy\n"
            << "collision " << report.collision_triangles << " triangles\n";
}

}  // namespace

void add_make(Command program) {
  const auto given = std::make_shared<Arguments>();
  diorama::MakeOptions& options = given->options;
  Command command = program.add("make", "Make a playable world package from a bare scan");
  command.required("SPLAT", given->scan, "SPZ, PLY, SOG, .splat or glTF");
  command.required("-o,--output", given->folder, "The folder to make");
  command.optional("--up", "AXIS|X,Y,Z", direction(options.up),
                   "Which way is up in the file, such as -y or z (default: found)");
  command.optional("--scale", "METRES",
                   number(1e-6F, 1e6F, [&](float scale) { options.scale = scale; }),
                   "For each unit of the file (default: 1)");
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
