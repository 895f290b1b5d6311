#include "support/test.h"

namespace diorama::test {
namespace {

struct Floors : testing::Test {
  /// The player stands on it, a metre from its middle.
  static ThingId board_deck(World& world) {
    const ThingId deck = must(world.spawn(with_ids({.shapes = {{.size = {4, 0.2F, 4}}}}),
                                          {.motion = Motion::kinematic, .position = {0, 0.5F, 0}}));
    must(world.teleport({0, 0.6F, 1}));
    must(world.look(0, 0));
    must(world.advance(0.5s));
    return deck;
  }

  Draft scene;
};

TEST_F(Floors, ThatMoveCarryThePlayer) {
  for (const vec3 velocity : {vec3(1, 0, 0), vec3(0.02F, 0, 0), vec3(0, 1, -3)}) {
    World world = scene.play();
    must(world.set_velocity(board_deck(world), to_public(velocity)));
    must(world.advance(4s));
    EXPECT_TRUE(is_near(world.player().position, vec3(0, 0.6F, 1) + 4.0F * velocity, 0.06F));
  }
}

TEST_F(Floors, ThatTurnTakeThePlayerRoundAndAreSavedSo) {
  World world = scene.play();
  must(world.set_velocity(board_deck(world), {}, {0, 45, 0}));
  must(world.advance(1s));
  must(world.save(scene.folder / "state"));
  must(world.advance(1s));
  EXPECT_TRUE(is_near(world.player().position, {1, 0.6F, 0}, 0.05F));
  EXPECT_NEAR(world.player().facing, 90, 2);
  const uint64_t hash = must(world.hash());
  must(world.restore(scene.folder / "state"));
  must(world.advance(1s));
  EXPECT_EQ(must(world.hash()), hash);
}

TEST_F(Floors, WithStepsAreClimbedAtAnyPace) {
  for (const float riser : {0.15F, 0.3F, 0.39F}) {
    TriangleMesh ground = grid_mesh(vec2(-9), vec2(9), {1, 1});
    for (int step = 0; step < 3; ++step) {
      add_block(ground, {0.28F * step, 0, -1}, {8, riser * (step + 1), 1});
    }
    scene.set_ground(ground);
    for (const float speed : {0.05F, 0.2F, 0.5F, 1.4F}) {
      World world = scene.play();
      must(world.teleport({-0.6F, 0, 0}));
      must(world.walk({speed, 0, 0}));
      must(world.advance(Seconds(3 / speed)));
      EXPECT_NEAR(world.player().position.y, 3 * riser, 0.03F) << riser << " at " << speed;
    }
  }
}

TEST_F(Floors, FarFromTheOriginAreWalkedAtTheRightSpeedOrRefused) {
  scene.set_ground(grid_mesh({19'990, -9}, {20'030, 9}, {1, 1}));
  scene.description.spawn = Stand{{20'000, 0, 0}};
  for (const float speed : {0.05F, 1.0F, 1.35F}) {
    World world = scene.play();
    must(world.walk({speed, 0, 0}));
    must(world.advance(10s));
    EXPECT_NEAR(world.player().position.x - 20'000, 10 * speed, 0.005F + 0.02F * speed);
    EXPECT_TRUE(fails_with(world.teleport({500'000, 0, 0}), "32"));
  }
  scene.description.spawn = Stand{{500'000, 0, 0}};
  Engine engine = headless_engine();
  EXPECT_TRUE(fails_with(scene.start(engine).take(), "spawn"));
}

TEST_F(Floors, WithAStepAreClimbedAtASlant) {
  for (const float riser : {0.18F, 0.25F, 0.35F}) {
    TriangleMesh ground = grid_mesh(vec2(-9), vec2(9), {1, 1});
    add_block(ground, {0, 0, -9}, {8, riser, 9});
    scene.set_ground(ground);
    for (const float angle : {30.0F, 50.0F, 65.0F}) {
      for (const float speed : {0.3F, 1.4F}) {
        World world = scene.play();
        must(world.teleport({-0.6F, 0, 3}));
        must(world.walk(to_public(yaw_turn(angle) * vec3(speed, 0, 0))));
        must(world.advance(Seconds(4 / speed)));
        EXPECT_NEAR(world.player().position.y, riser, 0.03F) << angle << " degrees at " << speed;
      }
    }
  }
}

TEST_F(Floors, FarFromTheOriginLetThingsSleep) {
  scene.set_ground(grid_mesh({4'990, -9}, {5'030, 9}, {1, 1}));
  scene.description.spawn = Stand{{5'000, 0, 0}};
  World world = scene.play();
  const ThingId box = must(world.spawn(with_ids({.shapes = {{.size = {0.5F, 0.5F, 0.5F}}}}),
                                       {.position = {5'003, 1, 0}}));
  must(world.set_velocity(box, {1, 0, 0}, {0, 0, 90}));
  must(world.advance(6s));
  EXPECT_TRUE(must(world.status(box)).asleep);
}

}  // namespace
}  // namespace diorama::test
