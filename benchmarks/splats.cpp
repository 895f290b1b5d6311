#include "support/inputs/splats.h"

#include <diorama/tools.h>

#include "core/clock.h"
#include "measuring.h"
#include "support/inputs/scenes.h"
#include "support/must.h"

namespace diorama::benchmark {

using namespace test;

/// The sample attic on the CPU back end, against its place drawn by the plain scalar rasteriser.
void splats(Report& report) {
  const Folder folder;
  Engine engine = headless_engine();
  must(write_sample(engine, Sample::attic, folder.path()));
  const RenderOptions view{.camera = must(engine.load(folder.path())).camera(),
                           .width = 960,
                           .height = 540,
                           .splats = SplatBackEnd::cpu,
                           .exact = true};
  const std::string file = "place/place.spz";
  const double frame = must(bench(engine, folder / file, {}, view, 100)).frame_milliseconds;

  const std::string bytes = folder.read(file);
  const assets::SplatCloud cloud = cloud_of({bytes.begin(), bytes.end()});
  const Stopwatch watch;
  const Picture reference = reference_picture(cloud, view);
  const double plain = watch.milliseconds();

  Report::note("points", cloud.count);
  Report::note("frame at 960x540, ms", frame);
  Report::note("scalar reference, ms", plain);
  report.at_least("times faster", plain / frame, 30);
  report.at_least("PSNR against it, dB",
                  psnr(reference, must(must(engine.load(folder / file)).render(view))), 40);

  const double whole = must(bench(engine, folder.path(), {},
                                  {.width = 960, .height = 540, .splats = SplatBackEnd::cpu}, 60))
                           .frame_milliseconds;
  Report::note("its whole world, ms", whole);
  report.at_least("times faster", plain / whole, 30);

  Engine one_thread =
      must(Engine::create({.threads = 1, .headless = true, .splats = SplatBackEnd::cpu}));
  const double small = must(bench(one_thread, folder.path(), {},
                                  {.fov = 90, .width = 128, .height = 128}, 300, {.images = true}))
                           .frame_milliseconds;
  Report::note("its colour, depth and ids at 128x128 on one thread, ms", small);
  report.at_least("times faster", plain / small, 250);
}

}  // namespace diorama::benchmark
