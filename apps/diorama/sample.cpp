#include "sample.h"

#include <iostream>
#include <utility>

#include "commands.h"
#include "flags.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using diorama::Result;
using diorama::Sample;

Result<std::string> write(Sample sample, const fs::path& folder) {
  return diorama::Engine::create({.headless = true}).and_then([&](diorama::Engine engine) {
    return write_sample(engine, sample, folder.string());
  });
}

}  // namespace

Result<fs::path> cached_sample(Sample sample) {
  const fs::path caches = diorama::cache_folder();
  const fs::path folder = (caches.empty() ? ".cache/diorama" : caches) / "samples" /
                          sample_names.at(std::to_underlying(sample));
  fs::path record = folder / (sample == Sample::valley ? "valley.world" : "world.json");
  std::error_code absent;
  if (fs::last_write_time(record, absent) > fs::last_write_time("/proc/self/exe", absent)) {
    return record;
  }
  std::cerr << "Making the sample world in " << folder.string() << " ...\n";
  return write(sample, folder).transform([&](const std::string&) { return record; });
}

Result<> write_pictures(diorama::World& world, const fs::path& folder) {
  const float facing = world.player().facing;
  for (const auto& [name, turn] :
       {std::pair{"ahead.png", 0.0F}, {"left.png", 70.0F}, {"right.png", -70.0F}}) {
    const std::string file = (folder / name).string();
    Result<> written =
        world.look(facing + turn, -8)
            .and_then([&] { return world.render(); })
            .and_then([&](const diorama::Picture& picture) { return write_png(picture, file); });
    if (!written) {
      return written;
    }
    std::cout << file << '\n';
  }
  return {};
}

void add_sample(Command program) {
  struct Arguments {
    Sample sample = Sample::attic;
    std::string folder;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("sample", "Write a sample world as ordinary files");
  command.optional(
      "NAME", "attic|meadow|valley",
      one_of({sample_names.begin(), sample_names.end()},
             [given](std::size_t which) { given->sample = static_cast<Sample>(which); }),
      "Which one (default: attic)");
  command.required("-o,--output", given->folder, "A folder that is new or empty");
  command.on_run([given]() -> Result<Status> {
    if (std::error_code absent;
        fs::exists(given->folder, absent) && !fs::is_empty(given->folder, absent)) {
      return std::unexpected(diorama::Error{given->folder, "", "is not empty: name a new folder"});
    }
    return write(given->sample, given->folder).transform([](const std::string& address) {
      std::cout << diorama::printable(address) << '\n';
      return Status::success;
    });
  });
}

}  // namespace cli
