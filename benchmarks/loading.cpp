#include <thread>

#include "core/clock.h"
#include "measuring.h"
#include "support/inputs/scenes.h"
#include "support/inputs/splats.h"
#include "support/must.h"

namespace diorama::benchmark {
namespace {

using namespace std::chrono_literals;
using namespace test;

/// The calling thread's CPU time in each frame, from asking for a world to having freed it.
std::vector<double> frames_of_load(Engine& engine, const Draft& scene) {
  std::vector<double> frames;
  const auto frame = [&](const auto& work) {
    const auto next = Clock::now() + 16ms;
    const double before = thread_milliseconds();
    work();
    engine.update_loads();
    frames.push_back(thread_milliseconds() - before);
    std::this_thread::sleep_until(next);
  };
  std::optional<Load> load;
  std::optional<World> world;
  frame([&] { load = scene.start(engine); });
  while (load && !load->done()) {
    frame([] {});
  }
  frame([&] { world = load ? std::optional(must(load->take())) : std::nullopt; });
  frame([&] { world.reset(); });
  for (int after = 0; after < 20; ++after) {
    frame([] {});
  }
  return frames;
}

double milliseconds_to_playable(const Draft& scene) {
  Engine engine = must(Engine::create());
  Description description = scene.description;
  const Stopwatch watch;
  const World world = must(
      engine
          .load_async(std::move(description), scene.folder.path(), {.streaming = {.enabled = true}})
          .take());
  return watch.milliseconds();
}

}  // namespace

void background_load(Report& report) {
  Draft scene;
  scene.set_place(random_splats(2'000'000, {vec3(-50), vec3(50)}, 0.05F));
  scene.add_box("textured", vec3(0), vec3(1), scene.add_model(textured_cube(8192)));
  scene.set_ground(grid_mesh(vec2(-50), vec2(50), {320, 320},
                             [](vec2 at) { return std::sin(at.x) * std::cos(at.y); }));
  // With the GPU back end the points are uploaded too, which is the harder case.
  Engine engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
  std::vector<double> frames;
  for (int round = 0; round < 5; ++round) {
    frames.append_range(frames_of_load(engine, scene));
    engine.wait_for_workers();
  }
  Report::note("frames in five loads", frames.size());
  report.at_most("calling thread's CPU time in 99% of them, ms", percentile(frames, 0.99), 2.5);
  report.at_most("in the worst, ms", percentile(frames, 1), 5);
}

void laps(Report& report) {
  constexpr float radius = 300;
  constexpr float speed = 30;
  constexpr size_t budget = 1'500'000;
  Draft scene;
  make_lap(scene, 30, 213'334, radius);
  Engine engine = must(Engine::create());
  World world = must(scene.start(engine, {.places_budget = budget}).take());
  const ThingId ride = must(world.thing("ride"));
  must(world.get_on(ride));
  must(world.set_ride_speed(speed));

  std::vector<double> memory;
  size_t most_points = 0;
  float lowest = 0;
  double steps_held = 0;
  double steps = 0;
  for (float last_z = 0; memory.size() < 10; ++steps) {
    // Eight times faster than life, so the loads have an eighth of the time that a game gives them.
    const auto next = Clock::now() + 2083us;
    engine.update_loads();
    steer_lap(world, radius);
    must(world.advance(1.0s / 60));
    if (std::fmod(steps, 120) == 0) {
      must(world.draw({.width = 160, .height = 90}));
    }
    const ThingStatus bike = must(world.status(ride));
    most_points = std::max(most_points, world.loading().points_in);
    lowest = std::min(lowest, bike.position.y);
    steps_held += bike.held ? 1 : 0;
    if (std::exchange(last_z, bike.position.z) < -0.01F && bike.position.z >= -0.01F &&
        bike.position.x < radius) {
      must(world.finish_loading());
      engine.wait_for_workers();
      memory.push_back(resident_mebibytes());
    }
    std::this_thread::sleep_until(next);
  }
  report.at_least("mean speed over ten laps, m/s", 10 * 2 * pi * radius / (steps / 60),
                  0.97 * speed);
  Report::note("steps spent waiting for ground", steps_held);
  report.at_least("lowest that the bike's base went, m", lowest, -0.1);
  report.at_most("most points in", most_points, budget);
  Report::note("resident after one lap, MiB", memory.front());
  report.at_most("change after ten, %", 100 * std::abs(memory.back() / memory.front() - 1), 5);
}

void streaming_start(Report& report) {
  std::array<Draft, 2> scenes;
  std::array<std::vector<double>, 2> times;
  make_street(scenes[0], 100, 512);
  make_street(scenes[1], 1000, 512);
  for (Draft& scene : scenes) {
    for (Thing& thing : scene.description.things) {
      thing.body.shape = Body::Shape::hull;
    }
  }
  for (size_t round = 0; round < 30; ++round) {
    times[round % 2].push_back(milliseconds_to_playable(scenes[round % 2]));
  }
  Report::note("100 things until playable, ms", percentile(times[0], 0.5));
  Report::note("1,000 things until playable, ms", percentile(times[1], 0.5));
  report.at_most("times as long", percentile(times[1], 0.5) / percentile(times[0], 0.5), 1.5);
}

}  // namespace diorama::benchmark
