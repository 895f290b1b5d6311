#include "bare_jolt.h"
#include "core/clock.h"
#include "core/random.h"
#include "core/text.h"
#include "measuring.h"
#include "support/inputs/scenes.h"
#include "support/must.h"

namespace diorama::benchmark {
namespace {

using namespace test;

constexpr float side = 0.5F;
constexpr unsigned threads = 2;
constexpr int steps = 240;

/// Cubes in the air, each turned its own way, in layers of ten by ten.
std::vector<Pose> tumblers(uint64_t seed, int count = 1000) {
  Random random{seed};
  const auto any = [&] { return random.between(-1, 1); };
  std::vector<Pose> middles;
  for (int cube = 0; cube < count; ++cube) {
    const glm::ivec3 cell(cube % 10, cube / 100, cube / 10 % 10);
    middles.push_back(
        {vec3(cell) + vec3(5, 1, 5), glm::normalize(quat{any(), any(), any(), any()})});
  }
  return middles;
}

World tumbling_world(std::span<const Pose> middles, int sleepers) {
  Draft scene;
  for (const Pose& middle : middles) {
    const vec3 base = middle * (y_axis * -side / 2.0F);
    scene.add_box(text("{}", scene.description.things.size()), base).placement.rotation =
        to_public(middle.rotation);
  }
  for (int sleeper = 0; sleeper < sleepers; ++sleeper) {
    scene.add_box(text("sleeper-{}", sleeper),
                  vec3(glm::ivec3(40 + sleeper % 100, 0, sleeper / 100)));
  }
  World world = scene.play({}, threads);
  const std::vector<ThingId> things = world.things();
  for (const ThingId thing : std::span(things).first(middles.size())) {
    must(world.push(thing, {}));
  }
  return world;
}

/// Of a ride through knocks and moves, once the lists of events have grown to their size.
size_t allocations_in_steady_steps() {
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  const Index sound = scene.add_sound(AssetKind::effect, 300, 0.1F);
  for (const Pose& middle : tumblers(1)) {
    scene.add_box(text("{}", scene.description.things.size()), middle.position).impact_sounds = {
        sound};
  }
  World world = scene.play({.settle = true}, threads);
  must(world.finish_loading());
  must(world.walk({-1, 0, 0}));
  size_t before = 0;
  for (int round = 0; round < 2; ++round) {
    must(world.reset());
    must(world.drive(must(world.thing("ride")), {1, 0.3F}));
    must(world.advance(Seconds(0.1)));
    before = allocations();
    for (int step = 0; step < steps; ++step) {
      must(world.advance(Seconds(1.0 / 60)));
    }
  }
  return allocations() - before;
}

struct HeapCost {
  double ours = 0;  ///< Milliseconds a step.
  double bare = 0;
  double contacts = 0;  ///< In a step.
};

/// Of cubes that fall into one heap.
HeapCost heap_of(int count) {
  const std::vector<Pose> middles = tumblers(1, count);
  World world = tumbling_world(middles, 0);
  const BareJolt bare = bare_jolt(middles, side, threads);
  const BareJolt counting = bare_jolt(middles, side, threads, true);
  HeapCost cost;
  for (int step = 0; step < steps; ++step) {
    counting.step();
    const Stopwatch watch;
    bare.step();
    const double first = watch.milliseconds();
    must(world.advance(Seconds(1.0 / 60)));
    cost.bare += first / steps;
    cost.ours += (watch.milliseconds() - first) / steps;
  }
  cost.contacts = static_cast<double>(counting.contacts()) / steps;
  return cost;
}

}  // namespace

void heap(Report& report) {
  const HeapCost small = heap_of(300);
  const HeapCost large = heap_of(3000);
  Report::note("step of a heap of 300 cubes, ms", small.ours);
  Report::note("step of a heap of 3,000 cubes, ms", large.ours);
  Report::note("times as long", large.ours / small.ours);
  Report::note("times as long in bare Jolt", large.bare / small.bare);
  Report::note("times as many contacts", large.contacts / small.contacts);
  report.at_most("the larger heap, times bare Jolt", large.ours / large.bare, 1.2);
}

void physics(Report& report) {
  constexpr int rounds = 8;
  std::array<double, 3> milliseconds{};
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Pose> middles = tumblers(round);
    World alone = tumbling_world(middles, 0);
    World crowded = tumbling_world(middles, 10'000);
    const std::array<std::function<void()>, 3> rivals{
        bare_jolt(middles, side, threads).step, [&] { must(alone.advance(Seconds(1.0 / 60))); },
        [&] { must(crowded.advance(Seconds(1.0 / 60))); }};
    // They take turns, so that whatever else the machine does falls on all alike.
    for (int turn = 0; turn < 3 * steps; ++turn) {
      const Stopwatch watch;
      rivals[(turn + round) % 3]();
      milliseconds[(turn + round) % 3] += watch.milliseconds() / (rounds * steps);
    }
  }
  const auto [bare, ours, with_sleepers] = milliseconds;
  Report::note("step of 1,000 tumbling cubes in bare Jolt, ms", bare);
  Report::note("the same as things, ms", ours);
  report.at_most("times bare Jolt", ours / bare, 1.2);
  report.at_most("added by 10,000 sleeping things, %", 100 * (with_sleepers / ours - 1), 5);
  report.at_most("allocations in 240 steady steps", allocations_in_steady_steps(), 0);
}

}  // namespace diorama::benchmark
