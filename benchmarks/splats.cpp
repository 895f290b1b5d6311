#include "support/inputs/splats.h"

#include "core/clock.h"
#include "diorama/tools.h"
#include "measuring.h"
#include "support/inputs/scenes.h"
#include "support/must.h"

namespace diorama::benchmark {

using namespace test;

/// The sample attic's place, on the CPU back end and by the plain scalar rasteriser.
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
  Report::note(
      "the whole world with level of detail, ms",
      must(bench(engine, folder.path(), {}, {.width = 960, .height = 540}, 20)).frame_milliseconds);
  report.at_least("PSNR against it, dB",
                  psnr(reference, must(must(engine.load(folder / file)).render(view))), 40);
}

}  // namespace diorama::benchmark
