#include <diorama/tools.h>

#include "core/random.h"
#include "nav/pathfinder.h"
#include "support/inputs/blitz.h"
#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {

namespace {

struct Navigation : testing::Test {
  static bool joins(const World& world, Vec3 from = {0, 0, 5}, Vec3 to = {0, 0, -5}) {
    return must(world.path(from, to)).complete;
  }

  Level level;
};

TEST_F(Navigation, IsBlockedByAClosedDoorAndNotByAnOpenOneBakedOrNot) {
  level.add_wall(2);
  level.add_box("Door", {-1, 0, -0.05F}, {1, 2.4F, 0.05F});
  for (int baked = 0; baked < 2; ++baked) {
    World world =
        level.play(R"("entities": [{"id": "door", "node": "Door", "behaviour": "Door"}])");
    EXPECT_EQ(world.description().navigation.baked != no_index, baked);
    const Path shut = must(world.go_to(Vec3{0, 0, -5}));
    EXPECT_FALSE(shut.complete);
    EXPECT_FALSE(arrives(world));
    EXPECT_NEAR(world.player().position.z, 0.4F, 0.2F);
    must(world.use(id_of(world, "door")));
    EXPECT_TRUE(must(world.go_to(Vec3{0, 0, -5})).complete);
    EXPECT_TRUE(arrives(world));
    EXPECT_TRUE(is_near(world.player().position, {0, 0, -5}, 0.1F));
    must(world.bake_navmesh(level.folder / "navmesh.bin"));
    must(world.use(id_of(world, "door")));
    EXPECT_FALSE(joins(world));
  }
}

TEST_F(Navigation, UsesABakedFileAndWarnsOfADamagedOne) {
  must(level.play().bake_navmesh(level.folder / "navmesh.bin"));
  level.add_wall(0);
  EXPECT_TRUE(joins(level.play()));
  EXPECT_FALSE(joins(level.play("", {.baked_navmesh = false})));

  const std::string whole = level.folder.read("navmesh.bin");
  for (size_t at = 0; at < whole.size(); ++at) {
    ASSERT_FALSE(nav::decode_tile_set(bytes_of(whole).first(at))) << at;
    std::string changed = whole;
    changed[at] ^= 0x55;
    if (auto finder = nav::decode_tile_set(bytes_of(changed)).and_then(nav::Pathfinder::make);
        finder && at % 7 == 0) {
      EXPECT_LT(finder->find({5, 0, 5}, {-5, 0, -5}, 1).points.size(), 99);
    }
  }
  level.folder.write("navmesh.bin", whole.substr(0, 99));
  const World world = level.play();
  ASSERT_EQ(world.problems().size(), 1);
  EXPECT_TRUE(holds(world.problems().front().text(), "navmesh.bin: ends in tile 1"));
  EXPECT_FALSE(joins(world)) << "it is built anew, with the wall";
}

TEST_F(Navigation, GoesThroughANarrowDoorInALargeLevel) {
  for (const float shift : {0.0F, 0.02F, 0.04F, 0.06F}) {
    Level wide;
    wide.add_box("West", {-10, 0, -0.1F}, {shift - 0.4F, 3, 0.1F});
    wide.add_box("East", {shift + 0.4F, 0, -0.1F}, {10, 3, 0.1F});
    wide.add_box("Stray", {200, 0, 200}, {200.1F, 0.1F, 200.1F});
    World world = wide.play();
    EXPECT_TRUE(must(world.go_to(Vec3{4, 0, -1})).complete) << shift;
    EXPECT_TRUE(arrives(world)) << shift;
  }
  level.add_wall(0.6F);
  EXPECT_FALSE(joins(level.play()));
}

TEST_F(Navigation, HasNoFloorInsideAClosedBox) {
  level.add_box("Box", {-1.5F, 0, -1.5F}, {1.5F, 3, 1.5F});
  const World world = level.play();
  EXPECT_FALSE(joins(world, {-0.5F, 0, 0}, {0.5F, 0, 0}));
  const Path round = must(world.path({0, 0, 5}, {0, 0, -5}));
  EXPECT_TRUE(round.complete);
  EXPECT_GT(std::abs(round.points.at(1).x), 1.7F);
}

TEST_F(Navigation, KeepsToTheUnionOfItsBoundsAndOutOfTurnedExclusions) {
  const World ell = level.play(R"("navBuild": {"bounds": [{"min": [-1, 0, -1], "max": [1, 2, 9]},
                                                          {"min": [-1, 0, -1], "max": [9, 2, 1]}]})");
  const Path bent = must(ell.path({0, 0, 8}, {8, 0, 0}));
  EXPECT_TRUE(bent.complete);
  EXPECT_TRUE(is_near(bent.points.at(1), {1, 0, 1}, 0.3F));
  EXPECT_FALSE(joins(ell));

  // An eighth of a turn takes +x towards -z, so the bar runs from corner (-, +) to corner (+, -).
  const World barred = level.play(
      R"("navBuild": {"exclude": [{"min": [-15, 0, -0.5], "max": [15, 2, 0.5], "yaw": 0.7854}]})");
  EXPECT_FALSE(joins(barred, {5, 0, 5}, {-5, 0, -5}));
  EXPECT_TRUE(joins(barred, {8, 0, -4}, {-4, 0, 8}));
}

TEST_F(Navigation, FindsAWayRoundSomethingFarWiderThanTheWayIsLong) {
  level.add_box("Plain", {-80, -1, -80}, {80, 0, 80});
  level.add_box("Wall", {-50, 0, -0.1F}, {50, 3, 0.1F});
  EXPECT_TRUE(joins(level.play(R"("navBuild": {"cellSize": 0.15})")));
}

TEST_F(Navigation, WorksInWorldsOfTheOtherFormats) {
  Draft scene;
  scene.add_box("chest", {0, 0, 3}, {3, 1, 1}).body.mass = 80;
  World package = scene.play();
  EXPECT_GT(must(package.go_to(Vec3{0, 0, 6})).points.size(), 2);
  EXPECT_TRUE(arrives(package));
  EXPECT_TRUE(is_near(status_of(package, "chest").position, {0, 0, 3}, 0.02F));

  BlitzWorld blitz;
  blitz.add_image("hills", "heightmap", 64,
                  [](int column, int) { return glm::u8vec3(4 * column); });
  blitz.entities.emplace_back(
      R"({"id": "land", "transform": {"position": [-9, 0, -9], "scale": [1, 20, 1]},
    "components": [{"type": "terrain", "heightmap": "hills"}]})");
  World hills = blitz.play();
  const float height = must(must(hills.terrain_height(id_of(hills, "land"), {30, 0, -20})));
  must(hills.go_to(Vec3{30, height, -20}));
  EXPECT_TRUE(arrives(hills));
}

TEST_F(Navigation, GivesPathsThroughRealLevelsThatCanBeWalked) {
  NEEDS_REAL_DATA();
  for (const std::string name : {"nav-test.glb", "dungeon.gltf"}) {
    Engine engine = headless_engine();
    Description description{.assets = {{AssetKind::shape, name}},
                            .collision = {.kind = Collision::Kind::mesh, .asset = 0},
                            .spawn = Stand()};
    const Bounds box =
        to_glm(must(summarise(engine, real_data("data/gltf/levels/" + name))).bounds);
    World world = must(engine.load_async(description, real_data("data/gltf/levels")).take());
    Random random;
    const auto somewhere = [&] {
      const vec3 from =
          glm::mix(box.min, box.max, vec3(random.next(), random.next(), random.next()));
      return must(world.ray(to_public(from), {0, -1, 0}, 100)).value_or(RayHit{{1e3F}}).point;
    };
    int walked = 0;
    for (int tried = 0; tried < 30'000 && walked < 25; ++tried) {
      const std::array ends{somewhere(), somewhere()};
      const Path path =
          std::max(ends[0].x, ends[1].x) < 999 ? must(world.path(ends[0], ends[1])) : Path();
      if (path.complete && path.points.size() > 3) {
        must(world.teleport(path.points.front()));
        must(world.go_to(ends[1]));
        EXPECT_TRUE(arrives(world)) << name << ", try " << tried;
        EXPECT_TRUE(is_near(world.player().position, to_glm(path.points.back()), 0.5F)) << tried;
        ++walked;
      }
    }
    EXPECT_EQ(walked, 25) << name;
  }
}

}  // namespace

}  // namespace diorama::test
