#include <algorithm>

#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {
namespace {

vec3 walked(World& world, Vec3 velocity, Seconds time) {
  must(world.walk(velocity));
  must(world.advance(time));
  return to_glm(world.player().position);
}

TEST(Player, WalksAtTheSpeedAskedAndStops) {
  World world = Draft().play();
  EXPECT_TRUE(is_near(walked(world, {2, 9, 0}, 2s), {4, 0, -3}, 0.03F));
  EXPECT_TRUE(is_near(walked(world, {}, 2s), {4, 0, -3}, 0.03F));
  EXPECT_TRUE(is_near(world.camera().eye, {4, 1.6F, -3}, 0.03F));
}

TEST(Player, JumpsAboutAMetreButNotAgainInTheAir) {
  World world = Draft().play();
  float highest = 0;
  for (int step = 0; step < 40; ++step) {
    must(world.jump());
    highest = std::max(highest, walked(world, {}, 1.0s / 60).y);
  }
  EXPECT_NEAR(highest, 1, 0.1F);
  EXPECT_NEAR(walked(world, {}, 1s).y, 0, 0.03F);
  EXPECT_TRUE(world.player().on_ground);
}

TEST(Player, ClimbsAStepAndIsStoppedByAWall) {
  Draft scene;
  TriangleMesh ground = grid_mesh(vec2(-10), vec2(10), {1, 1});
  add_block(ground, {-5, 0, -1}, {5, 0.25F, 5});
  add_block(ground, {-5, 0, 2}, {5, 3, 2.1F});
  scene.set_ground(ground);
  World world = scene.play();
  EXPECT_TRUE(is_near(walked(world, {0, 0, 2}, 5s), {0, 0.25F, 1.69F}, 0.05F));
}

TEST(Player, PushesWhatIsLightAndNotWhatIsHeavy) {
  Draft scene;
  scene.add_box("light", {0, 0, -2}).body.mass = 5;
  scene.add_box("heavy", {5, 0, -1}, vec3(2)).body.mass = 500;
  World world = scene.play();
  walked(world, {0, 0, 2}, 2s);
  EXPECT_GT(status_of(world, "light").position.z, -1);
  must(world.teleport({5, 0, -3}));
  EXPECT_LT(walked(world, {0, 0, 2}, 2s).z, -2.2F);
}

TEST(Player, WalksAwayFromALightThingThatIsWedgedBehind) {
  Draft scene;
  TriangleMesh ground = grid_mesh(vec2(-10), vec2(10), {1, 1});
  add_block(ground, {-5, 0, -1}, {5, 3, 0});
  scene.set_ground(ground);
  scene.add_box("case", {0, 0, 0.1F}, {0.6F, 1, 0.2F}).body.mass = 3;
  World world = scene.play();
  must(world.teleport({0, 0, 0.4F}));
  EXPECT_GT(walked(world, {0, 0, 1}, 1s).z, 1.3F);
}

TEST(Player, LeavesTheKitchensGuitarAndArrivesOnTheFloor) {
  NEEDS_REAL_DATA();
  World world = must(headless_engine().load(real_data("worlds/kitchen"), {.patient = true}));
  must(world.teleport({-0.61F, 0, -0.35F}));
  must(world.go_to(Vec3{0.33F, 0, -0.49F}));
  EXPECT_TRUE(arrives(world));
  EXPECT_TRUE(is_near(world.player().position, {0.33F, 0, -0.49F}, 0.05F));
}

TEST(Player, StaysInsideTheWalkLimitAlsoAlongItsEdge) {
  Draft scene;
  scene.description.walk_limit = {.radius = 6, .fade_from = 4};
  World world = scene.play();
  EXPECT_GT(glm::length(walked(world, {5, 0, 0}, 10s)), 5.5F);
  for (int round = 0; round < 600; ++round) {
    const vec3 along = glm::cross(y_axis, to_glm(world.player().position));
    ASSERT_LE(glm::length(walked(world, to_public(along), 0.05s)), 6.01F);
  }
  EXPECT_TRUE(is_near(must(world.limit({6, 0, 0}, {1, 0, 1})), z_axis));
}

TEST(Player, WhoFallsOffTheWorldComesBackAtTheSpawn) {
  Draft scene;
  scene.set_ground(grid_mesh(vec2(-4), vec2(4), {1, 1}));
  World world = scene.play();
  EXPECT_LT(walked(world, {4, 0, 0}, 2s).y, -1);
  EXPECT_TRUE(is_near(walked(world, {}, 6s), {0, 0, -3}, 0.05F));
}

TEST(Player, IsMovedOntoTheFloorAndTheWalkRadiusCutToIt) {
  Draft scene;
  scene.set_ground(grid_mesh(vec2(-5), vec2(5), {1, 1}));
  scene.description.spawn = Stand{{0, 0, -5.5F}};
  scene.description.walk_limit = {.radius = 20, .fade_from = 18, .named_at = "place.walk.radius"};
  scene.description.spawn_named_at = "place.spawn.position";
  World world = scene.play();
  ASSERT_EQ(world.problems().size(), 2U);
  EXPECT_EQ(world.problems()[0].path, "place.spawn.position");
  EXPECT_EQ(world.problems()[1].path, "place.walk.radius");
  EXPECT_TRUE(is_near(world.player().position, {0, 0, -4.6F}, 0.3F));
  for (const Vec3 way : {Vec3{3, 0, 0}, {0, 0, 3}, {-3, 0, 0}, {0, 0, -3}}) {
    EXPECT_NEAR(walked(world, way, 10s).y, 0, 0.1F);
  }
}

}  // namespace
}  // namespace diorama::test
