#include <diorama/tools.h>

#include <algorithm>

#include "core/clock.h"
#include "core/error.h"
#include "core/math.h"
#include "core/memory.h"
#include "engine/drawing.h"

namespace diorama {
namespace {

constexpr size_t staged_frames = 9;

double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(std::ceil(share * values.size())) - 1];
}

Camera turned(Camera camera, float degrees) {
  camera.look = to_public(to_glm(camera.eye) +
                          yaw_turn(degrees) * (to_glm(camera.look) - to_glm(camera.eye)));
  return camera;
}

/// Moves the eye round a small circle, so that no frame's order of splats is the last one's.
Camera swayed(Camera camera, size_t frame) {
  const float reach = 0.005F * glm::distance(to_glm(camera.eye), to_glm(camera.look));
  const float angle = 0.37F * frame;
  camera.eye = to_public(to_glm(camera.eye) +
                         reach * vec3(std::sin(angle), std::sin(2 * angle) / 2, std::cos(angle)));
  return camera;
}

}  // namespace

Result<BenchReport> bench(Engine& engine, const std::string& address, LoadOptions load,
                          RenderOptions render, size_t frames, const BenchOptions& each) {
  return guarded([&]() -> Result<BenchReport> {
    if (frames == 0 || each.views == 0) {
      return fail("a benchmark needs one frame and one view at least");
    }
    load.patient = true;
    Stopwatch watch;
    World world = DIORAMA_TRY(engine.load(address, std::move(load)));
    BenchReport report{.frames = frames, .load_milliseconds = watch.milliseconds()};
    DIORAMA_TRY(world.finish_loading());

    const Camera camera = world.camera(render);
    report.adapter = DIORAMA_TRY(engine.adapter());
    const auto draw = [&](size_t frame) {
      std::vector<WorldView> views(each.views);
      for (size_t view = 0; view < each.views; ++view) {
        views[view] = {&world, turned(swayed(camera, frame), 360.0F * view / each.views)};
      }
      std::vector<Images> images(each.images ? each.views : 0);
      return engine::draw_views(engine::Core::of(engine), views, render, images);
    };
    // The first frame also compiles the shaders.
    DIORAMA_TRY(draw(0));
    std::vector<double> times;
    std::vector<double> gpu_times;
    for (size_t frame = 1; frame <= frames; ++frame) {
      watch.lap();
      report.stats = DIORAMA_TRY(draw(frame));
      gpu_times.push_back(report.stats.gpu.milliseconds);
      times.push_back(watch.lap());
    }
    report.frame_milliseconds = percentile(times, 0.5);
    report.frame_p99_milliseconds = percentile(times, 0.99);

    report.stats.gpu.milliseconds = percentile(gpu_times, 0.5);

    render.time_stages = true;
    std::vector<std::vector<double>> stages;
    for (size_t frame = 0; frame < std::min(frames, staged_frames); ++frame) {
      report.stats.stages = DIORAMA_TRY(draw(frame)).stages;
      stages.resize(report.stats.stages.size());
      for (size_t stage = 0; stage < stages.size(); ++stage) {
        stages[stage].push_back(report.stats.stages[stage].milliseconds);
      }
    }
    for (size_t stage = 0; stage < stages.size(); ++stage) {
      report.stats.stages[stage].milliseconds = percentile(stages[stage], 0.5);
    }
    report.peak_bytes = peak_bytes();
    return report;
  });
}

}  // namespace diorama
