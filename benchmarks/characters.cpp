#include "assets/splat_files/spz.h"
#include "bare_jolt.h"
#include "core/text.h"
#include "diorama/making.h"
#include "measuring.h"
#include "support/inputs/rooms.h"
#include "support/inputs/scenes.h"
#include "support/inputs/walks.h"
#include "support/must.h"

namespace diorama::benchmark {
namespace {

using namespace test;

constexpr int crowd_steps = 600;

/// Characters stand 3 m apart, in a square.
std::vector<vec3> places_of(int count) {
  std::vector<vec3> places;
  places.reserve(count);
  const auto across = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int number = 0; number < count; ++number) {
    places.emplace_back(glm::ivec3(number % across * 3, 0, number / across * 3));
  }
  return places;
}

double step_milliseconds(const std::function<void()>& step) {
  for (int warm = 0; warm < crowd_steps; ++warm) {
    step();
  }
  const double start = thread_milliseconds();
  for (int timed = 0; timed < crowd_steps; ++timed) {
    step();
  }
  return (thread_milliseconds() - start) / crowd_steps;
}

double wandering(const TriangleMesh& ground, int count) {
  Draft draft;
  draft.set_ground(ground);
  World world = draft.play({}, 1);
  for (const vec3 place : places_of(count)) {
    must(world.wander(
        must(world.add_character(text("{}", world.things().size()), {to_public(place)}))));
  }
  return step_milliseconds([&] { must(world.advance(Seconds(1.0 / 60))); });
}

}  // namespace

void walks(Report& report) {
  Engine engine = headless_engine();
  const Folder folder;
  const std::string scan = folder.write(
      "stairs.spz",
      assets::encode_spz(placed(scanned_stairs({.width = 1.4F}), {vec3(0), yaw_turn(25)})));
  must(make_world(engine, scan, folder / "stairs"));
  std::vector addresses{folder / "stairs",
                        must(write_sample(engine, Sample::attic, folder / "attic"))};
  if (has_real_data()) {
    addresses.insert(addresses.end(), {real_data("worlds/kitchen"), real_data("worlds/cathedral")});
  }
  for (const std::string& address : addresses) {
    World world = must(engine.load(address, {.patient = true}));
    must(world.finish_loading());
    for (const float radius : {0.15F, 0.3F}) {
      report.at_most(text("failed of 1,000 in {}, at {} m", world.description().id, radius),
                     failed_walks(world, radius, 1000), 5);
    }
  }
}

void characters(Report& report) {
  TriangleMesh ground = grid_mesh(vec2(-10), vec2(50), {30, 30});
  for (int pillar = 0; pillar < 49; ++pillar) {
    const vec3 corner = vec3(glm::ivec3(pillar % 7, 0, pillar / 7)) * 6.0F + vec3(1, 0, 1);
    add_block(ground, corner, corner + vec3(1, 3, 1));
  }
  const double many = wandering(ground, 200);
  const double bare = step_milliseconds(bare_characters(ground, places_of(200)));
  Report::note("a step of 200 wandering characters, CPU ms", many);
  report.at_most("times 200 of Jolt's own", many / bare, 3);
  report.at_most("times 20 of them", many / wandering(ground, 20), 12);
}

}  // namespace diorama::benchmark
