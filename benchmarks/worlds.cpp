#include "core/clock.h"
#include "measuring.h"
#include "support/inputs/scenes.h"
#include "support/must.h"

namespace diorama::benchmark {

void many_worlds(Report& report) {
  using namespace test;
  using namespace std::chrono_literals;
  constexpr size_t count = 64;
  Engine engine = headless_engine();
  const Folder folder;
  const std::string address = has_real_data()
                                  ? real_data("worlds/kitchen")
                                  : must(write_sample(engine, Sample::attic, folder.path()));
  const Scene scene = must(engine.load_scene(address, {.patient = true}));
  engine.wait_for_workers();

  std::vector<World> worlds;
  std::vector<double> making;
  const double before = resident_mebibytes();
  while (worlds.size() < count) {
    const double start = thread_milliseconds();
    worlds.push_back(must(scene.world()));
    making.push_back(thread_milliseconds() - start);
    // What a world touches as it plays counts too.
    for (const ThingId thing : worlds.back().things()) {
      std::ignore = worlds.back().push(thing, {1, 1, 0});
    }
    must(worlds.back().advance(0.5s));
  }
  report.at_most("one more world, resident MB", (resident_mebibytes() - before) * 1.048576 / count,
                 2);
  report.at_most("one more world, CPU ms", percentile(making, 0.5), 2);

  const std::vector<uint8_t> bytes = must(worlds[0].snapshot());
  std::vector<double> restoring;
  for (World& world : worlds) {
    const double start = thread_milliseconds();
    must(world.restore_snapshot(bytes));
    restoring.push_back(thread_milliseconds() - start);
  }
  Report::note("a snapshot, bytes", static_cast<double>(bytes.size()));
  report.at_most("restoring it, CPU ms", percentile(restoring, 0.5), 0.3);
}

}  // namespace diorama::benchmark
