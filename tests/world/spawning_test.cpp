#include "support/test.h"

namespace diorama::test {
namespace {

struct Spawning : testing::Test {
  Draft scene;
  Rig cube = with_ids({.shapes = {{.size = {1, 1, 1}}}});
};

TEST_F(Spawning, GoesOnForEverIfWhatIsSpawnedIsRemoved) {
  World world = scene.play();
  for (int round = 0; round < 1100; ++round) {
    must(world.remove(must(world.spawn(cube, {.position = {0, 1, 0}}))));
  }
  EXPECT_LE(world.things().size(), 1024);
}

TEST_F(Spawning, TakesTheRoomOfTheOldestRemovedThingAndOfNoOther) {
  World world = scene.play({.room_to_spawn = 3});
  const auto spawn = [&](const char* id, float x) {
    return world.spawn(cube, {.position = {x, 2, 0}, .id = id});
  };
  must(spawn("kept", 0));
  const ThingId first = must(spawn("first", 2));
  const ThingId second = must(spawn("second", 4));
  EXPECT_TRUE(fails_with(spawn("more", 6), "room_to_spawn"));
  must(world.remove(first));
  must(world.remove(second));
  must(world.save(scene.folder / "state"));
  must(world.restore(scene.folder / "state"));

  must(spawn("more", 6));
  EXPECT_FALSE(world.reset(first));
  must(world.reset(id_of(world, "second")));
  EXPECT_FALSE(status_of(world, "second").removed);
  must(world.save(scene.folder / "state"));
  must(world.advance(1s));
  World other = scene.play({.room_to_spawn = 3});
  must(other.restore(scene.folder / "state"));
  must(other.advance(1s));
  EXPECT_EQ(must(other.hash()), must(world.hash()));
}

}  // namespace
}  // namespace diorama::test
