#include <diorama/tools.h>

#include <map>

#include "engine/core.h"
#include "engine/summary.h"
#include "formats/ferret/package.h"
#include "io/files.h"
#include "load/validation.h"
#include "make/samples/samples.h"

namespace diorama {
namespace {

Result<std::shared_ptr<load::Fetcher>> open(Engine& engine, const std::string& address,
                                            const engine::Opening& opening, Problems& problems) {
  return guarded([&] { return engine::Core::of(engine).open(address, {}, opening, problems); });
}

/// Null if its record cannot be read.
std::shared_ptr<const Description> validate_level(Engine& engine, const std::string& address,
                                                  const engine::Opening& opening, bool has_code,
                                                  Problems& all) {
  Problems problems;
  const auto fetcher = open(engine, address, opening, problems);
  if (!fetcher) {
    problems.add(fetcher.error());
  } else if (opening.read.files || (*fetcher)->description->kind == "file") {
    // A bare file is all that there is to check.
    load::validate_files(*fetcher);
  }
  for (const Problem& problem : (fetcher ? (*fetcher)->problems : problems).list()) {
    all.add(problem, problem.severity);
  }
  for (const Want& want :
       fetcher && !has_code ? (*fetcher)->description->wants : std::span<const Want>()) {
    if (want.list != "levelKeys") {
      all.add({(*fetcher)->description->record, want.path,
               text("\"{}\" is not built in, so game code has to provide it", want.name)},
              Severity::warning);
    }
  }
  return fetcher ? (*fetcher)->description : nullptr;
}

/// These are warnings, since the game may register more levels.
void check_level_doors(const std::map<std::string, std::shared_ptr<const Description>>& levels,
                       Problems& problems) {
  for (const auto& [id, level] : levels) {
    if (!level) {
      continue;
    }
    for (const auto& [thing, door] : level->level_doors) {
      const std::string path = text("entities[{}]", thing);
      const auto target = levels.find(door.level);
      if (target == levels.end() && !door.level.contains('/')) {
        problems.add({level->record, path,
                      text("leads to \"{}\", which is no level of this package", door.level)},
                     Severity::warning);
      } else if (target != levels.end() && target->second && !door.spawn.empty() &&
                 !std::ranges::contains(target->second->spawns, door.spawn, &NamedSpawn::id)) {
        problems.add(
            {level->record, path,
             text(R"(leads to the spawn "{}", which "{}" does not have)", door.spawn, door.level)},
            Severity::warning);
      }
    }
  }
}

}  // namespace

Result<Description> read_description(Engine& engine, const std::string& address,
                                     const std::string& root, const Keys& keys) {
  Problems problems;
  return *DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems))->description;
}

std::vector<Problem> validate(Engine& engine, const std::string& address, bool files,
                              const std::string& root, const Keys& keys) {
  Problems problems;
  engine::Opening opening{.root = root, .read = {files}, .keys = keys};
  const Result<io::Location> location = engine::Core::of(engine).locate(address, opening);
  if (!location || !formats::ferret::is_package(*location)) {
    validate_level(engine, address, opening, false, problems);
  } else if (const auto package = guarded(
                 [&] { return formats::ferret::open_package(*location, keys, problems); })) {
    const PackageInfo& info = package->info;
    std::map<std::string, std::shared_ptr<const Description>> levels;
    for (const PackageLevel& level : info.levels) {
      opening.location = {package->source, level.path};
      levels[level.id] = validate_level(engine, address, opening,
                                        !info.code.empty() || !info.dependencies.empty(), problems);
    }
    check_level_doors(levels, problems);
  } else {
    problems.add(package.error());
  }
  return problems.list();
}

Result<Summary> summarise(Engine& engine, const std::string& address, bool lite,
                          const std::string& root, const Keys& keys) {
  Problems problems;
  const auto fetcher = DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems));
  return engine::summary_of(*fetcher, lite);
}

std::string cache_folder() {
  return io::cache_folder();
}

Result<std::string> write_sample(Engine& engine, Sample sample, const std::string& folder) {
  return guarded([&]() -> Result<std::string> {
    Workers& workers = engine::Core::of(engine).commons.workers;
    if (sample == Sample::valley) {
      return make::write_valley(folder);
    }
    DIORAMA_TRY(sample == Sample::attic ? make::write_attic(folder, workers)
                                        : make::write_meadow(folder, workers));
    return folder;
  });
}
}  // namespace diorama
