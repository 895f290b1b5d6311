#include "core/random.h"
#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Paths, AreTheSameToTheLastBitWhateverHappenedBeforeARestore) {
  Draft scene;
  scene.set_ground(grid_mesh(vec2(-11), vec2(11), {16, 16}, [](vec2 at) {
    return 0.2F * std::sin(at.x) * std::cos(0.7F * at.y);
  }));
  scene.add_box("wardrobe", {-6, 0, -6}, {1, 2, 1}).body.mass = 90;
  World used = scene.play();
  Random random{1};
  for (int round = 0; round < 12; ++round) {
    // It stays clear of the tile that the path lies in.
    must(used.move(id_of(used, "wardrobe"), {random.between(-4, -2), random.between(-3, 3), 5}));
    must(used.save(scene.folder / "state"));
    World fresh = scene.play();
    must(fresh.restore(scene.folder / "state"));
    for (World* world : {&used, &fresh}) {
      must(world->go_to(Vec3{9, 0, 9}));
      must(world->advance(0.5s));
    }
    EXPECT_EQ(must(used.hash()), must(fresh.hash())) << round;
    must(used.teleport({0, 0.3F, -3}));
  }
}

}  // namespace
}  // namespace diorama::test
