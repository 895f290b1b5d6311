#include "assets/ply.h"
#include "assets/spz.h"
#include "core/clock.h"
#include "measuring.h"
#include "support/must.h"
#include "support/rooms.h"

namespace diorama::benchmark {

using namespace test;

/// A room of two million points.
void making(Report& report) {
  const Folder folder;
  const std::string scan = folder.write("scan.spz", assets::encode_spz(scanned_room(0.0073F)));
  Engine engine = headless_engine();
  forget_peak();
  const Stopwatch watch;
  Report::note("points", must(make_world(engine, scan, folder / "made")).points);
  const double made = watch.milliseconds();
  Report::note("make, ms", made);
  report.at_most("times gzip -t", made / gzip_milliseconds(scan), 30);
  report.at_most("peak memory, MiB", peak_mebibytes(), 1900);
}

/// A room of twelve million points, from a PLY.
void making_large(Report& report) {
  const Folder folder;
  const std::string scan = folder.write("scan.ply", assets::encode_ply({scanned_room(0.00298F)}));
  Engine engine = headless_engine();
  forget_peak();
  const Stopwatch watch;
  Report::note("points", must(make_world(engine, scan, folder / "made")).points);
  const double made = watch.milliseconds();
  Report::note("make, ms", made);
  report.at_most("times gzip -t", made / gzip_milliseconds(folder / "made/place/place.spz"), 15);
  report.at_most("peak memory, MiB", peak_mebibytes(), 1430);
}

}  // namespace diorama::benchmark
