#include "support/test.h"

namespace diorama::test {
namespace {

float lowest_middle(const World& world) {
  float lowest = infinity;
  for (const ThingId thing : world.things()) {
    lowest = std::min(lowest, to_glm(must(world.status(thing)).box).centre().y);
  }
  return lowest;
}

struct Contacts : testing::Test {
  Contacts() {
    scene.set_ground(grid_mesh(vec2(-20), vec2(20), {1, 1}));
    scene.description.spawn = Stand{{9, 0, 9}};
  }

  Draft scene;
};

TEST_F(Contacts, ByTheThousandAllHoldOnAnyNumberOfThreads) {
  // Each batten touches every one in the layers above and below.
  for (int layer = 0; layer < 12; ++layer) {
    for (int batten = 0; batten < 40; ++batten) {
      const quat turn = yaw_turn(layer % 2 == 0 ? 135 : 45);
      Thing& thing =
          scene.add_box(text("{}-{}", layer, batten),
                        turn * vec3(0.1F * batten - 1.95F, 0.05F * layer, 0), {0.05F, 0.05F, 4});
      thing.placement.rotation = to_public(turn);
      thing.body.mass = 2;
    }
  }
  std::vector<uint64_t> hashes;
  for (const unsigned threads : {1U, 3U}) {
    World world = scene.play({.settle = true}, threads);
    must(world.advance(1.5s));
    EXPECT_GT(lowest_middle(world), 0.01F);
    hashes.push_back(must(world.hash()));
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST_F(Contacts, OfAThousandBoxesInOneSpotAreOverTheLimitAndAnError) {
  // Each of these touches all the others, which makes 604,450 pairs.
  for (int box = 0; box < 1100; ++box) {
    scene.add_box(text("{}", box), {0, 2, 0}, vec3(1));
  }
  World world = scene.play({.settle = true});
  EXPECT_TRUE(holds(world.advance(1.0s / 60).error_or(Error()).message, "contacts"));
}

TEST_F(Contacts, KeepLightThingsAboveTheFloorUnderAHeavyOne) {
  for (int small = 0; small < 9; ++small) {
    const vec3 cell(glm::ivec3(small % 3 - 1, 0, small / 3 - 1));
    scene.add_box(text("{}", small), cell / 4.0F, vec3(0.1F)).body.mass = 0.1F;
  }
  scene.add_box("heavy", {0, 2, 0}, vec3(1));
  for (const float mass : {500.0F, 50'000.0F}) {
    scene.description.things.back().body.mass = mass;
    World world = scene.play({.settle = true});
    must(world.advance(4s));
    EXPECT_GT(lowest_middle(world), 0.02F) << mass;
  }
}

TEST_F(Contacts, LetASmallBallRollOnAtFiveSeventhsOfItsSpeed) {
  World world = scene.play();
  for (const float radius : {0.0286F, 0.01F}) {
    const ThingId ball =
        must(world.spawn(with_ids({.shapes = {{.kind = RigShape::Kind::sphere, .radius = radius}}}),
                         {.position = {-15, radius, 100 * radius}}));
    must(world.set_velocity(ball, {4, 0, 0}));
    must(world.advance(0.7s));
    EXPECT_NEAR(must(world.status(ball)).velocity.x, 2.8F, 0.15F) << radius;
  }
}

}  // namespace
}  // namespace diorama::test
