#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Moving : testing::Test {
  Moving() {
    blitz.add_floor();
    blitz.entities.emplace_back(R"({"id": "sign", "transform": {"rotation": [0.3827, 0, 0, 0.9239]},
        "components": [{"type": "primitive"}, {"type": "collision", "pickMode": "polygon"}]})");
  }

  static void move(World& world, const std::string& members) {
    EXPECT_TRUE(
        holds(answer_request(world, text(R"({{"do": "move", {}}})", members)), "\"ok\": true"));
  }

  static vec3 up_of(const World& world, std::string_view id) {
    return to_glm(status_of(world, id).rotation) * y_axis;
  }

  BlitzWorld blitz;
  Draft scene;
};

TEST_F(Moving, KeepsTheTiltOfAnEntity) {
  World world = blitz.play();
  const vec3 up = up_of(world, "sign");
  move(world, R"("thing": "sign", "point": [5, 5, 5])");
  EXPECT_TRUE(is_near(up_of(world, "sign"), up));
  EXPECT_TRUE(is_near(status_of(world, "sign").position, vec3(5)));
  move(world, R"("thing": "sign", "point": [5, 5, 5], "yaw": 90)");
  EXPECT_TRUE(is_near(up_of(world, "sign"), yaw_turn(90) * up));
}

TEST_F(Moving, SetsTheThingOfAPackageUpright) {
  scene.add_box("crate", {0, 2, 0});
  World world = scene.play();
  move(world, R"("thing": "crate", "point": [0, 2, 0], "rotation": [0.7071, 0, 0, 0.7071])");
  EXPECT_TRUE(is_near(up_of(world, "crate"), z_axis));
  move(world, R"("thing": "crate", "point": [0, 2, 0])");
  EXPECT_TRUE(is_near(up_of(world, "crate"), y_axis));
}

TEST_F(Moving, ScalesWhatIsDrawnAndWhatIsSolidUntilAReset) {
  World world = blitz.play();
  const auto top = [&] { return must(must(world.ray({20, 50, 0}, {0, -1, 0}, 99))).point.y; };
  const RenderOptions view = view_from({20, 5, 9}, {20, 5, 0});
  const glm::ivec3 sky = middle_pixel(must(world.render(view)));
  move(world,
       R"("thing": "sign", "point": [20, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 3, 1])");
  EXPECT_NEAR(top(), 6, 0.01F);
  EXPECT_NE(middle_pixel(must(world.render(view))), sky);
  must(world.save(scene.folder / "state"));
  must(world.reset());
  move(world, R"("thing": "sign", "point": [20, 0, 0], "rotation": [0, 0, 0, 1])");
  EXPECT_NEAR(top(), 2, 0.01F);
  must(world.restore(scene.folder / "state"));
  EXPECT_NEAR(top(), 6, 0.01F);
}

TEST_F(Moving, TakesTheStandAlong) {
  scene.add_box("trunk", {0, 0, 3}, vec3(1)).stand = Stand{{0, 0, 2}};
  World world = scene.play();
  const ThingId trunk = id_of(world, "trunk");
  must(world.move(trunk, {15, 0, 3}));
  EXPECT_TRUE(is_near(must(world.stand_for(trunk)).position, {15, 0, 3}, 1.6F));
  EXPECT_TRUE(is_near(must(world.go_to(trunk)).points.back(), {15, 0, 3}, 1.6F));
  must(world.reset());
  EXPECT_TRUE(is_near(must(world.stand_for(trunk)).position, {0, 0, 2}));
}

TEST_F(Moving, StandsATumbledBodyOnItsLowestPoint) {
  scene.add_box("crate", {0, 0, 3}, vec3(1));
  World world = scene.play();
  move(world, R"("thing": "crate", "point": [2, 0, 3], "rotation": [1, 0, 0, 0])");
  EXPECT_TRUE(is_near(status_of(world, "crate").box.min, {1.5F, 0, 2.5F}));
  move(world, R"("thing": "crate", "scale": 2)");
  EXPECT_TRUE(is_near(up_of(world, "crate"), -y_axis));
  EXPECT_TRUE(is_near(status_of(world, "crate").box.min, {1, 0, 2}));
}

}  // namespace
}  // namespace diorama::test
