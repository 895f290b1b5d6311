#include <diorama/game.h>
#include <diorama/making.h>
#include <diorama/outputs.h>

#include <ranges>

#include "engine/live_world.h"
#include "engine/loading.h"
#include "formats/ferret/package.h"
#include "io/file_set.h"
#include "make/check/check.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

Result<> check_map_file(const World& level, const std::string& file) {
  return file.empty() ? Result<>() : check_output(level, file, FileKind::png);
}

Result<> check_later_levels(Engine& engine, const std::string& address, LoadOptions options,
                            const std::string& map_file, CheckReport& report) {
  if (!formats::ferret::is_package(
          DIORAMA_TRY(engine::Core::of(engine).locate(address, {.root = options.root})))) {
    return {};
  }
  options.patient = options.never_stream = true;
  options.spawn.clear();
  Game game(engine, {.load = std::move(options)});
  const PackageInfo package = DIORAMA_TRY(game.mount(address));
  for (const PackageLevel& level : package.levels | std::views::drop(1)) {
    DIORAMA_TRY(game.travel(level.id));
    DIORAMA_TRY(game.finish_travel());
    DIORAMA_TRY(game.world()->finish_loading());
    DIORAMA_TRY(check_map_file(*game.world(), map_file));
    for (Finding& finding :
         DIORAMA_TRY(engine::check_level(engine::LiveWorld::of(*game.world()))).findings) {
      finding.message = text("in the level \"{}\", {}", level.id, finding.message);
      report.findings.push_back(std::move(finding));
    }
  }
  return {};
}

}  // namespace

Result<CheckReport> engine::check_level(const LiveWorld& level) {
  world::World& world = *level.world;
  load::Fetcher& files = *world.scene.fetcher;
  const Summary desk = DIORAMA_TRY(engine::summary_of(files, false));
  const Summary phone = DIORAMA_TRY(engine::summary_of(files, true));
  CheckReport report = DIORAMA_TRY(make::check(world));
  make::check_budgets(world.scene.description, desk, phone, report.findings);
  return report;
}

Result<CheckReport> engine::check_files(Engine& engine, const io::FileSet& files) {
  const io::Location location{io::source_of(files, "the new world"), "world.json"};
  const auto loading =
      std::make_shared<Loading>(Core::share(engine), "", std::nullopt,
                                LoadOptions{.never_stream = true, .patient = true}, location);
  const std::unique_ptr<LiveWorld> live = DIORAMA_TRY(loading->take());
  DIORAMA_TRY(live->finish_loading());
  return check_level(*live);
}

Result<CheckReport> check_world(Engine& engine, const std::string& address, LoadOptions options,
                                const std::string& map_file) {
  return guarded([&]() -> Result<CheckReport> {
    const World world = DIORAMA_TRY(engine::open_whole(engine, address, options));
    if (!world.description().spawn) {
      return in_file<CheckReport>(
          address, fail("is a bare file and no world: `make` makes a world of a scan"));
    }
    DIORAMA_TRY(check_map_file(world, map_file));
    CheckReport report = DIORAMA_TRY(engine::check_level(engine::LiveWorld::of(world)));
    DIORAMA_TRY(check_later_levels(engine, address, std::move(options), map_file, report));
    DIORAMA_TRY(map_file.empty() ? Result<>() : write_png(report.map, map_file));
    return report;
  });
}

}  // namespace diorama
