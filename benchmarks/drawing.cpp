#include "assets/models/model.h"
#include "assets/splat_files/spz.h"
#include "core/clock.h"
#include "core/random.h"
#include "measuring.h"
#include "support/inputs/rooms.h"
#include "support/must.h"

namespace diorama::benchmark {

using namespace test;

namespace {

/// Rooms of 215,000 points in a grid, the first at the origin and the others behind its walls.
std::string write_rooms(const Folder& folder, int across, int deep, uint32_t degree = 0) {
  const std::vector room = scanned_room(0.0225F);
  std::vector<Splat> all;
  Random random{3};
  for (int next = 0; next < across * deep; ++next) {
    for (Splat splat : room) {
      splat.centre += vec3(glm::ivec3(next % across * 7, 0, next / across * 5));
      splat.colour += random.between(-0.03F, 0.03F);
      all.push_back(splat);
    }
  }
  std::vector<vec3> harmonics(all.size() * degree * (degree + 2));
  std::ranges::generate(harmonics, [&] { return vec3(random.between(-0.2F, 0.2F)); });
  return folder.write(text("{}-{}.spz", across, deep),
                      assets::encode_spz(all, {.degree = degree, .harmonics = harmonics}));
}

RenderOptions view_of(Camera camera, bool exact) {
  return {.camera = camera, .width = 960, .height = 540, .exact = exact};
}

void weigh(Engine& engine, const std::string& file, double most, Report& report) {
  const double points = must(summarise(engine, file)).points;
  engine.wait_for_workers();
  forget_peak();
  const double before = resident_mebibytes();
  const World world = must(engine.load(file));
  report.at_most("resident, bytes a point", engine.memory().ready_bytes / points, most);
  report.at_most("peak of its load", (peak_mebibytes() - before) * 1048576 / points, 3 * most);
}

/// The least PSNR between one frame and the next, as the camera moves towards the rooms and across.
double worst_step_of_a_pan(World& world, Camera camera, bool exact) {
  constexpr Vec3 step{0.008F, -0.004F, 0.008F};
  double worst = infinity;
  Picture last = must(world.render(view_of(camera, exact)));
  for (int frame = 0; frame < 30; ++frame) {
    camera.eye = to_public(to_glm(camera.eye) + to_glm(step));
    camera.look = to_public(to_glm(camera.look) + to_glm(step));
    Picture next = must(world.render(view_of(camera, exact)));
    worst = std::min<double>(worst, psnr(last, next));
    last = std::move(next);
  }
  return worst;
}

}  // namespace

void memory(Report& report) {
  const Folder folder;
  Engine engine = headless_engine();
  weigh(engine, write_rooms(folder, 2, 5), 20, report);
  Report::note("and with harmonics of degree", 3);
  weigh(engine, write_rooms(folder, 2, 2, 3), 68, report);
}

void many_points(Report& report) {
  const Folder folder;
  Engine engine = headless_engine();
  const std::string ten = write_rooms(folder, 2, 5);
  const RenderOptions inside = view_of({{-1, 1.5F, -1}, {0, 1, 2}}, true);
  const BenchReport many = must(bench(engine, ten, {}, inside, 40));
  const double one =
      must(bench(engine, write_rooms(folder, 1, 1), {}, inside, 40)).frame_milliseconds;
  report.at_most("load, times gzip -t", many.load_milliseconds / gzip_milliseconds(ten), 1);
  Report::note("one room, ms", one);
  report.at_most("ten rooms, times that", many.frame_milliseconds / one, 2);

  const std::string block = write_rooms(folder, 5, 6);
  const Camera above{{14, 9, -8}, {14, 0, 10}, 60};
  World world = must(engine.load(block, {.patient = true}));
  report.at_least(
      "thirty rooms with level of detail, dB",
      psnr(must(world.render(view_of(above, false))), must(world.render(view_of(above, true)))),
      30);
  report.at_most("times one room",
                 must(bench(engine, block, {}, view_of(above, false), 40)).frame_milliseconds / one,
                 3);
  const double in_full = worst_step_of_a_pan(world, above, true);
  Report::note("worst PSNR between frames of a pan, in full", in_full);
  // A pop would be a step larger than the motion's own.
  report.at_least("with level of detail", worst_step_of_a_pan(world, above, false), in_full - 1);
}

void crowd(Report& report) {
  Draft scene;
  const Index model = scene.add_model(assets::bare_model(grid_mesh(
      vec2(-0.5F), vec2(0.5F), {32, 32}, [](vec2 at) { return 0.5F - glm::dot(at, at); })));
  for (int thing = 0; thing < 10'000; ++thing) {
    scene.add_box(text("{}", thing), vec3(glm::ivec3(thing % 100 - 50, 0, thing / 100 - 50)) * 3.0F,
                  {1, 0.5F, 1}, model);
  }
  World world = scene.play();
  const auto median = [&](bool exact, int frames) {
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
      const Stopwatch watch;
      must(world.draw(view_of({{0.01F * frame, 1.6F, 0}, {3, 1, -9}}, exact)));
      times.push_back(watch.milliseconds());
    }
    return percentile(times, 0.5);
  };
  const double coarse = median(false, 30);
  Report::note("10,000 things of 2,048 triangles, ms", coarse);
  report.at_least("times faster than in full", median(true, 3) / coarse, 5);
}

}  // namespace diorama::benchmark
