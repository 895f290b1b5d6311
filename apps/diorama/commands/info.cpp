#include <cmath>
#include <iostream>

#include "commands.h"
#include "flags.h"
#include "opening.h"
#include "progress.h"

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

void print(std::span<const diorama::ScanObject> objects) {
  std::cout << "objects    " << objects.size()
            << (objects.empty() ? "\n" : ", as boxes for `cut`\n");
  for (const auto& [box, rests] : objects) {
    const auto [min, max] = box.box;
    std::cout << "  --box " << text_of(min) << ',' << text_of(max)
              << (box.yaw != 0 ? " --yaw " + std::to_string(std::lround(box.yaw)) : "") << "   # "
              << text_of({max.x - min.x, max.y - min.y, max.z - min.z}, " x ") << " m, on "
              << (rests == "floor" ? "the floor" : "a surface") << '\n';
  }
}

diorama::Result<Status> describe(diorama::Engine& engine, const InfoArguments& given) {
  return summarise(engine, given.address, given.lite, given.root, given.keys)
      .and_then([&](const diorama::Summary& summary) {
        return find_objects(engine, given.address, {.root = given.root, .keys = given.keys})
            .transform([&](std::span<const diorama::ScanObject> objects) {
              if (std::string json = to_json(summary); given.json) {
                std::cout << json.insert(json.size() - 1, ", \"objects\": " + to_json(objects))
                          << '\n';
              } else {
                print(summary);
                summary.points != 0 && summary.kind != "file" ? print(objects) : void();
              }
              return Status::success;
            });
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
