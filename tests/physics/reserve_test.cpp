#include <sys/resource.h>

#include <cstdlib>

#include "physics/space.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// While it lives, the heap has nothing left and cannot grow.
class Famine {
 public:
  Famine() {
    getrlimit(RLIMIT_DATA, &before_);
    const rlimit none{1, before_.rlim_max};
    setrlimit(RLIMIT_DATA, &none);
    // Small blocks are kept in lists by size, so each size is asked for.
    for (size_t size = size_t{1} << 24; size > 0; size -= size > 1024 ? size / 2 : 8) {
      while (void* block = std::malloc(size)) {
        *static_cast<void**>(block) = std::exchange(hoard_, block);
      }
    }
  }
  ~Famine() {
    while (hoard_ != nullptr) {
      std::free(std::exchange(hoard_, *static_cast<void**>(hoard_)));
    }
    setrlimit(RLIMIT_DATA, &before_);
  }
  Famine(const Famine&) = delete;
  Famine& operator=(const Famine&) = delete;

 private:
  rlimit before_{};
  void* hoard_ = nullptr;
};

constexpr physics::BodyId boxes = 3000;

void fill(physics::Space& space) {
  const physics::Shape box = physics::box_shape({vec3(-0.5F), vec3(0.5F)});
  for (physics::BodyId id = 0; id < boxes; ++id) {
    const vec3 at(id % 20, id / 400, id / 20 % 20);
    space.add(id, {.shape = box, .motion = {{at * 0.99F}, -at}, .mass = 1, .awake = true});
  }
}

TEST(FaultsInAStep, OneThatRunsOutOfMemoryEndsAsItWouldHaveAndTheNextIsRefused) {
  Workers workers(4);
  physics::Space fed(workers, boxes, boxes, boxes, -y_axis, {}, 0);
  physics::Space starved(workers, boxes, boxes, boxes, -y_axis, {}, 0);
  fill(fed);
  fill(starved);
  size_t moved = 0;
  Result<> next;
  {
    const Famine famine;
    moved = must(starved.step(0)).size();
    next = guarded([&]() -> Result<> { return starved.step(1).transform([](auto /*moved*/) {}); });
  }
  EXPECT_EQ(moved, must(fed.step(0)).size());
  EXPECT_TRUE(fails_with(next, "out of memory"));
  for (int step = 0; step < 3; ++step) {
    must(fed.step(1 + step));
    must(starved.step(1 + step));
  }
  EXPECT_EQ(starved.save(), fed.save());
}

TEST(FaultsInAStep, AWorldThatRanOutOfMemoryGoesOnOnceThereIsSome) {
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  for (int box = 0; box < 100; ++box) {
    scene.add_box(text("box{}", box), {3, box * 0.51F, 0});
  }
  World world = scene.play({}, 4);
  must(world.push(id_of(world, "box0"), {90, 0, 0}));
  Result<> advanced;
  {
    const Famine famine;
    advanced = world.advance(1s);
  }
  EXPECT_TRUE(fails_with(advanced, "out of memory"));
  must(world.advance(1s));
  EXPECT_GT(status_of(world, "box0").position.x, 3.2F);
}

TEST(FaultsInAStep, ASaveOrALoadThatRunsOutOfMemoryLeavesTheEngineUsable) {
  Draft scene;
  scene.add_box("box", {3, 1, 0});
  Engine engine = headless_engine();
  World world = must(scene.start(engine, {.settle = true, .patient = true}).take());
  const std::string file = scene.folder / "state";
  std::optional<Load> load = scene.start(engine);
  Result<> saved;
  {
    const Famine famine;
    saved = world.save(file);
    load.reset();
  }
  EXPECT_TRUE(fails_with(saved, "out of memory"));
  must(world.advance(1s));
  EXPECT_LT(status_of(world, "box").position.y, 0.1F);
  EXPECT_TRUE(scene.start(engine).take());
}

}  // namespace
}  // namespace diorama::test
