#include <diorama/tools.h>

#include "engine/core.h"
#include "formats/ferret/package.h"
#include "io/files.h"
#include "load/validation.h"
#include "samples/samples.h"
#include "scene/rules.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

Result<std::shared_ptr<load::Fetcher>> open(Engine& engine, const std::string& address,
                                            const load::Opening& opening, Problems& problems) {
  return guarded([&] { return engine::Core::of(engine).open(address, {}, opening, problems); });
}

/// Null if its record cannot be read.
std::shared_ptr<const Description> validate_level(Engine& engine, const std::string& address,
                                                  const load::Opening& opening, Problems& all) {
  Problems problems;
  const auto fetcher = open(engine, address, opening, problems);
  if (!fetcher) {
    problems.add(fetcher.error());
  } else if (opening.files || (*fetcher)->description->kind == "file") {
    // A bare file is all that there is to check.
    load::validate_files(*fetcher);
  }
  if (const Result<> near = fetcher ? scene::check_playable(*(*fetcher)->description) : Result<>();
      !near) {
    all.add(near.error());
  }
  for (const Problem& problem : (fetcher ? (*fetcher)->problems : problems).list()) {
    all.add(problem, problem.severity);
  }
  return fetcher ? (*fetcher)->description : nullptr;
}

}  // namespace

Result<Description> read_description(Engine& engine, const std::string& address,
                                     const std::string& root, const Keys& keys) {
  return guarded([&]() -> Result<Description> {
    Problems problems;
    return *DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems))->description;
  });
}

std::vector<Problem> validate(Engine& engine, const std::string& address, bool files,
                              const std::string& root, const Keys& keys) {
  Problems problems;
  load::Opening opening{.root = root, .files = files, .keys = keys};
  const Result<io::Location> location = engine::Core::of(engine).locate(address, opening);
  if (!location || !formats::ferret::is_package(*location)) {
    formats::ferret::warn_of_wants({{"", validate_level(engine, address, opening, problems)}},
                                   problems);
  } else if (const auto package = guarded(
                 [&] { return formats::ferret::open_package(*location, keys, problems); })) {
    const PackageInfo& info = package->info;
    formats::ferret::Levels levels;
    for (const PackageLevel& level : info.levels) {
      opening.location = {package->source, level.path};
      levels[level.id] = validate_level(engine, address, opening, problems);
    }
    if (info.code.empty() && info.dependencies.empty()) {
      formats::ferret::warn_of_wants(levels, problems);
    }
    formats::ferret::check_level_doors(levels, problems);
    if (const Result<> compiled =
            files ? guarded([&] { return engine::check_code(*package); }) : Result<>();
        !compiled) {
      problems.add(compiled.error());
    }
  } else {
    problems.add(package.error());
  }
  return problems.list();
}

Result<Summary> summarise(Engine& engine, const std::string& address, bool lite,
                          const std::string& root, const Keys& keys) {
  return guarded([&]() -> Result<Summary> {
    Problems problems;
    const auto fetcher = DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems));
    fetcher->most_points = lite ? phone_places_budget : desk_places_budget;
    return engine::summary_of(*fetcher, lite);
  });
}

std::string cache_folder() {
  return io::cache_folder();
}

Result<std::string> write_sample(Engine& engine, Sample sample, const std::string& folder) {
  return guarded([&]() -> Result<std::string> {
    Workers& workers = engine::workers_of(engine);
    if (sample == Sample::valley) {
      return samples::write_valley(folder);
    }
    DIORAMA_TRY(sample == Sample::attic ? samples::write_attic(folder, workers)
                                        : samples::write_meadow(folder, workers));
    return folder;
  });
}

}  // namespace diorama
