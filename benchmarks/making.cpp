#include "assets/splat_files/ply.h"
#include "assets/splat_files/spz.h"
#include "core/clock.h"
#include "measuring.h"
#include "support/inputs/rooms.h"
#include "support/must.h"

namespace diorama::benchmark {

using namespace test;

namespace {

/// Holds the time against that of unpacking the points that were written.
void time_make(Report& report, const Folder& folder, const std::string& scan, double times,
               double mebibytes) {
  Engine engine = headless_engine();
  forget_peak();
  const Stopwatch watch;
  Report::note("points", must(make_world(engine, scan, folder / "made")).points);
  const double made = watch.milliseconds();
  Report::note("make, ms", made);
  report.at_most("times gzip -t", made / gzip_milliseconds(folder / "made/place/place.spz"), times);
  report.at_most("peak memory, MiB", peak_mebibytes(), mebibytes);
}

}  // namespace

/// A room of two million points.
void making(Report& report) {
  const Folder folder;
  const std::string scan = folder.write("scan.spz", assets::encode_spz(scanned_room(0.0073F)));
  time_make(report, folder, scan, 30, 1900);
}

/// A room of twelve million points, from a PLY.
void making_large(Report& report) {
  const Folder folder;
  const std::string scan = folder.write("scan.ply", assets::encode_ply({scanned_room(0.00298F)}));
  time_make(report, folder, scan, 15, 1430);
}

}  // namespace diorama::benchmark
