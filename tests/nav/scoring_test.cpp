#include <diorama/tools.h>

#include "core/random.h"
#include "support/inputs/level.h"
#include "support/inputs/walks.h"
#include "support/making.h"
#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Distances, InAMazeAreWithinTwoPercentOfTheExactOnes) {
  // Four walls, 0.2 m thick and 2 m apart, leave a gap at one end and the other in turn.
  for (const float radius : {0.15F, 0.3F}) {
    for (const float shift : {0.0F, 0.017F, 0.04F}) {
      TriangleMesh maze;
      add_block(maze, {-5, -1, -5}, {5, 0, 9});
      for (int wall = 0; wall < 4; ++wall) {
        const float side = wall % 2 == 0 ? 1 : -1;
        add_block(maze, {std::min(-5 * side, 3 * side) + shift, 0, 2.0F * wall - 0.1F + shift},
                  {std::max(-5 * side, 3 * side) + shift, 3, 2.0F * wall + 0.1F + shift});
      }
      Draft draft;
      draft.set_ground(maze);
      World world = draft.play();
      must(world.set_body({.radius = radius}));
      // From half way between two walls, the string is a tangent and an arc to a wall's end, and
      // then goes along that end.
      const float reach = std::hypot(3.0F, 0.9F);
      const float half = std::sqrt(reach * reach - radius * radius) +
                         radius * (std::atan2(3.0F, 0.9F) + std::asin(radius / reach));
      const float exact = 8 * half + 4 * 0.2F;
      const Vec3 from{shift, 0, shift - 1};
      const Vec3 to{shift, 0, shift + 7};
      const float found = must(must(world.distance(from, to)));
      EXPECT_NEAR(found / exact, 1, 0.02F) << radius << " " << shift;
      EXPECT_EQ(found, must(must(world.distance(to, from))));
    }
  }
}

TEST(Distances, AmongPillarsObeyTheTriangleInequalityAndAreThoseOfPathsBothWays) {
  Random random;
  TriangleMesh hall;
  add_block(hall, {-15, -1, -15}, {15, 0, 15});
  for (int pillar = 0; pillar < 70; ++pillar) {
    const vec3 corner(random.between(-14, 12), 0, random.between(-2, 12));
    add_block(hall, corner, corner + vec3(random.between(0.2F, 2), 3, random.between(0.2F, 2)));
  }
  Draft draft;
  draft.set_ground(hall);
  const World world = draft.play();
  const auto walk = [&](Vec3 from, Vec3 to) {
    const Path path = must(world.path(from, to));
    EXPECT_TRUE(path.complete);
    return std::ranges::fold_left(path.points | std::views::pairwise_transform(apart), 0.0F,
                                  std::plus());
  };
  for (uint64_t seed = 0; seed < 900; seed += 3) {
    const std::array points{must(must(world.random_point(seed))),
                            must(must(world.random_point(seed + 1))),
                            must(must(world.random_point(seed + 2)))};
    const float direct = walk(points[0], points[1]);
    ASSERT_NEAR(walk(points[1], points[0]), direct, 0.03F) << seed;
    ASSERT_NEAR(must(must(world.distance(points[0], points[1]))), direct, 0.03F) << seed;
    ASSERT_LE(direct, walk(points[0], points[2]) + walk(points[2], points[1]) + 0.03F) << seed;
  }
}

TEST(ReachableFloors, AreSampledSnappedToAndMapped) {
  Level level;
  level.add_wall(0);
  level.add_box("Table", {4, 0, 4}, {8, 1, 8});
  const World world = level.play();
  int left = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    const Vec3 point = must(must(world.random_point(seed)));
    ASSERT_GT(point.z, 0.3F);
    ASSERT_NEAR(point.y, 0, 1e-3F);
    left += int{point.x < 0};
  }
  EXPECT_NEAR(left / 2000.0, 9.6 * 9.2 / (19.2 * 9.2 - 4.7 * 4.7), 0.03);
  EXPECT_EQ(must(world.random_point(7)), must(world.random_point(7)));
  EXPECT_TRUE(is_near(must(must(world.snap({4.5F, 1, 6}))), {3.65F, 0, 6}, 0.1F));
  EXPECT_TRUE(is_near(must(must(world.snap({0, 0, -1}))), {0, 0, 0.45F}, 0.1F));
  EXPECT_FALSE(must(world.snap({0, 0, -6})));
  EXPECT_FALSE(must(world.distance({0, 0, 5}, {0, 0, -5})));
  EXPECT_NEAR(must(world.path({0, 0, 5}, {4, 0, 6})).short_by, 0.35F, 0.1F);

  const FloorMap map = must(world.map(0.1F));
  const auto is_floor = [&](float x, float z) {
    return map.picture.pixels.at(
               4 * (static_cast<size_t>((z - map.origin.z) / map.cell) * map.picture.width +
                    static_cast<size_t>((x - map.origin.x) / map.cell))) == 255;
  };
  EXPECT_TRUE(is_floor(-6, 6));
  EXPECT_TRUE(is_floor(6, 2));
  EXPECT_FALSE(is_floor(6, 6));
  EXPECT_GT(map.origin.z, 0);
}

TEST(Paths, SuitTheBodyWhateverTheLevelAsks) {
  Level level;
  level.add_wall(0.5F);
  World world = level.play(R"("navBuild": {"agentRadius": 0.1})");
  EXPECT_FALSE(must(world.path({0, 0, 5}, {0, 0, -5})).complete);
  must(world.set_body({.radius = 0.15F}));
  must(world.go_to(Vec3{3, 0, -5}));
  EXPECT_TRUE(arrives(world));
}

struct HundredsOfWalks : Making, testing::WithParamInterface<std::string> {};

TEST_P(HundredsOfWalks, ArriveOnTheFloorAtEitherRadius) {
  std::string address = made;
  if (GetParam() == "stairs") {
    make(scanned_stairs({.width = 1.4F}), {vec3(0), yaw_turn(25)});
  } else if (GetParam() == "attic") {
    must(write_sample(engine, Sample::attic, made));
  } else {
    NEEDS_REAL_DATA();
    address = real_data("worlds/" + GetParam());
  }
  World world = must(engine.load(address, {.patient = true}));
  must(world.finish_loading());
  EXPECT_LE(failed_walks(world, 0.15F, 200), 1);
  EXPECT_LE(failed_walks(world, 0.3F, 200), 1);
}

INSTANTIATE_TEST_SUITE_P(In, HundredsOfWalks,
                         testing::Values("kitchen", "cathedral", "attic", "stairs"),
                         [](const auto& given) { return given.param; });

}  // namespace
}  // namespace diorama::test
