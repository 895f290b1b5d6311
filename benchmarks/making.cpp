#include "assets/splat_files/ply.h"
#include "assets/splat_files/spz.h"
#include "core/clock.h"
#include "make/cutting/preview.h"
#include "measuring.h"
#include "support/inputs/rooms.h"
#include "support/must.h"
#include "tools/editing/workspace.h"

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

/// Lifts the table out of the room of two million points, and drags a box over it as the editor
/// does.
void cutting(Report& report) {
  const Folder folder;
  const std::string scan = folder.write("scan.spz", assets::encode_spz(scanned_room(0.0073F)));
  Engine engine = headless_engine();
  Stopwatch watch;
  must(make_world(engine, scan, folder / "made", {.up = Vec3{0, 1, 0}, .scale = 1}));
  const double made = watch.lap();
  CutOptions options{.box = {{{-2.35F, 0, -1.55F}, {-0.85F, 0.9F, -0.45F}}}};
  Report::note("points lifted", must(edit_world(engine, folder / "made", [&](WorldEditor& editor) {
                                  return editor.cut(options);
                                })).points);
  const double cut = watch.lap();
  Report::note("make, ms", made);
  Report::note("cut, ms", cut);
  report.at_most("cut, times make", cut / made, 1.0 / 3);

  must(undo_edit(engine, folder / "made"));
  const WorldEditor editor = must(WorldEditor::open(engine, folder / "made"));
  editing::Workspace& space = editing::Workspace::of(editor);
  const Description world = must(space.describe());
  const auto points = must(space.points(world, world.place.forms.splat.full.asset));
  std::vector<double> previews;
  for (int step = 0; step < 60; ++step) {
    options.box.box.max.x = -2.2F + 0.04F * step;
    const double start = thread_milliseconds();
    std::ignore = make::cutting::preview_of(*points, options);
    previews.push_back(thread_milliseconds() - start);
  }
  report.at_most("preview, 95th percentile, CPU ms", percentile(previews, 0.95), 16);
}

}  // namespace diorama::benchmark
