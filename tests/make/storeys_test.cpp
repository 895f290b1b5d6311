#include "assets/gltf/gltf.h"
#include "core/random.h"
#include "support/making.h"

namespace diorama::test {
namespace {

struct MakingStairs : Making, testing::WithParamInterface<int> {};

TEST_P(MakingStairs, GivesOnesThatAreClimbedAtAnyPaceAndInEveryLane) {
  Random random{static_cast<uint64_t>(GetParam())};
  const Flight flight{0.15F + 0.02F * (GetParam() % 4), random.between(0.24F, 0.3F),
                      10 + GetParam() % 7, GetParam() % 3 == 0 ? 0.8F : random.between(0.8F, 4)};
  const quat turn = yaw_turn(GetParam() < 2 ? 90.0F * GetParam() : random.between(0, 360));
  const MakeReport report = make(scanned_stairs(flight), {vec3(0), turn});
  ASSERT_TRUE(is_near(report.up, y_axis, 0.01F));
  EXPECT_EQ(report.scale, 1);
  ASSERT_EQ(report.kind, "room");
  World world = play();
  for (const float speed : {0.2F, 1.4F}) {
    for (const float lane : {-1.0F, 0.0F, 1.0F}) {
      must(
          world.teleport(to_public(to_world * vec3(-1, 0.02F, lane * (flight.width / 2 - 0.38F)))));
      must(world.walk(to_public(turn * x_axis * speed)));
      must(world.advance(Seconds(1.6F * (flight.run() + 2) / speed)));
      EXPECT_NEAR(world.player().position.y, flight.top(), 0.05F)
          << speed << " m/s in lane " << lane;
    }
  }
  must(world.walk({}));
  EXPECT_TRUE(goes_to(world, {-3, 0, 0}));
  EXPECT_TRUE(goes_to(world, {flight.run() + 1, flight.top(), 0}));
  EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeded, MakingStairs, testing::Range(0, 20));
INSTANTIATE_TEST_SUITE_P(WithLedgesAndRoughEdges, MakingStairs, testing::Values(87, 126));

/// Two storeys of 8 by 5 m, with open stairs along one wall. `lower` and `upper` are the gaps
/// between the points of their floors.
std::vector<Splat> house(float lower, float upper) {
  const Flight flight{0.18F, 0.26F, 15, 1};
  TriangleMesh shell;
  flight.add_to(shell, {-2, 0, 2});
  for (const float side : {0.0F, 1.0F}) {
    add_sheet(shell, {-4, 0, 5 * side - 2.5F}, 8.0F * x_axis, 5.3F * y_axis);
    add_sheet(shell, {8 * side - 4, 0, -2.5F}, 5.0F * z_axis, 5.3F * y_axis);
  }
  add_sheet(shell, {-4, 5.3F, -2.5F}, 8.0F * x_axis, 5.0F * z_axis);
  add_sheet(shell, {-4, 2.5F, -2.5F}, 8.0F * x_axis, 4.0F * z_axis);
  add_block(shell, {2, 0, -2.4F}, {3.9F, 0.8F, -1.6F});
  add_block(shell, {-3.9F, 2.7F, -2.4F}, {-2, 3.2F, -1});
  TriangleMesh above;
  add_sheet(above, {-4, 2.7F, -2.5F}, 8.0F * x_axis, 4.0F * z_axis);
  add_sheet(above, {1.9F, 2.7F, 1.5F}, 2.1F * x_axis, z_axis);
  std::vector<Splat> splats = scan_of(shell, 0.045F);
  splats.append_range(scan_of(above, upper));
  splats.append_range(scan_of(grid_mesh({-4, -2.5F}, {4, 2.5F}, {1, 1}), lower));
  // A patch of the upper floor was not seen.
  std::erase_if(splats, [](const Splat& splat) {
    return glm::distance(splat.centre, vec3(0, 2.6F, -1)) < 0.5F;
  });
  return splats;
}

TEST_F(Making, GivesAHouseBothItsStoreysAndStartsOnTheSharperOne) {
  for (const bool upstairs : {false, true}) {
    const MakeReport report = make(upstairs ? house(0.09F, 0.012F) : house(0.012F, 0.09F));
    ASSERT_TRUE(is_near(report.up, y_axis, 0.01F));
    EXPECT_NEAR((to_world.inverse() * to_glm(report.spawn.position)).y, upstairs ? 2.7F : 0, 0.05F);
    World world = play();
    EXPECT_TRUE(goes_to(world, {0, 2.7F, -1}));
    EXPECT_TRUE(goes_to(world, {0, 0, -1}));
    EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
  }
}

TEST_F(Making, FollowsStairsDownToACellarAndARampUp) {
  TriangleMesh mesh;
  add_sheet(mesh, {0, 0, -5}, 10.0F * x_axis, 10.0F * z_axis);
  Flight{0.19F, 0.26F, 14, 1.4F}.add_to(mesh, {-3.64F, -2.66F, 0});
  add_sheet(mesh, {-6, -2.66F, -2.5F}, 2.36F * x_axis, 3.2F * z_axis);
  add_sheet(mesh, {-3.64F, -2.66F, -2.5F}, 6.0F * x_axis, 1.6F * z_axis);
  add_sheet(mesh, {10, 0, -1}, {4, 1.5F, 0}, 2.0F * z_axis);
  add_sheet(mesh, {14, 1.5F, -1}, 2.0F * x_axis, 2.0F * z_axis);
  make(scan_of(mesh, 0.04F), {}, {.up = Vec3{0, 1, 0}});
  World world = play();
  EXPECT_TRUE(goes_to(world, {1.5F, -2.66F, -1.7F}));
  EXPECT_TRUE(goes_to(world, {1.5F, 0, -1.7F}));
  EXPECT_TRUE(goes_to(world, {15, 1.5F, 0}));
}

TEST_F(Making, OpensADoorThatHazeAndFuzzHaveClosed) {
  std::vector splats = scanned_room(0.04F);
  TriangleMesh wall;
  add_sheet(wall, {0, 0, -2}, 2.2F * z_axis, 2.6F * y_axis);
  add_sheet(wall, {0, 0, 0.82F}, 1.18F * z_axis, 2.6F * y_axis);
  splats.append_range(scan_of(wall));
  TriangleMesh haze;
  add_sheet(haze, {0, 0.4F, 0.2F}, 0.62F * z_axis, 0.3F * y_axis);
  splats.append_range(scan_of(haze, 0.04F, 0.1F));
  make(splats);
  World world = play();
  EXPECT_TRUE(goes_to(world, {-2, 0, 1}));
  EXPECT_TRUE(goes_to(world, {1.2F, 0, 1}));
}

TEST_F(Making, OpensAClosetWithBarelyRoomToStandIn) {
  std::vector splats = scanned_room(0.04F);
  TriangleMesh walls;
  add_sheet(walls, {-3, 0, 1.05F}, 1.2F * x_axis, 2.6F * y_axis);
  add_sheet(walls, {-1.8F, 0, 1.05F}, 0.45F * z_axis, 2.6F * y_axis);
  splats.append_range(scan_of(walls));
  make(splats);
  World world = play();
  EXPECT_TRUE(goes_to(world, {-2.5F, 0, 1.55F}));
}

TEST_F(Making, KeepsTheWallsOfANarrowPassage) {
  std::vector splats = scanned_room(0.04F);
  TriangleMesh walls;
  add_sheet(walls, {0, 0, -2}, 2.2F * z_axis, 2.6F * y_axis);
  add_sheet(walls, {0, 0, 1}, z_axis, 2.6F * y_axis);
  for (const float z : {0.2F, 1.0F}) {
    add_sheet(walls, {-1.5F, 0, z}, 1.5F * x_axis, 2.6F * y_axis);
  }
  splats.append_range(scan_of(walls));
  make(splats);
  World world = play();
  for (const float side : {-1.0F, 1.0F}) {
    EXPECT_TRUE(must(world.ray({-0.8F, 1, 0.6F}, {0, 0, side}, 0.5F)));
  }
  EXPECT_TRUE(goes_to(world, {-2.3F, 0, 1}));
  EXPECT_TRUE(goes_to(world, {1.2F, 0, 1}));
}

TEST_F(Making, GivesAWorldWhoseCheckFindsAnInvisibleWall) {
  make(scanned_stairs({.width = 2}));
  const Bytes solid = must(io::read_file(made + "/place/collision.glb"));
  Problems problems;
  Workers workers;
  TriangleMesh mesh = must(assets::decode_gltf(solid, *must(io::locate(made)).source, "a.glb", {},
                                               workers, problems))
                          .surface();
  add_block(mesh, {1.5F, 0, -2}, {1.6F, 9, 2});
  folder.write("made/place/collision.glb", must(assets::encode_glb(assets::bare_model(mesh))));
  const Finding found = must(check_world(engine, made)).findings.at(0);
  EXPECT_EQ(found.kind, "unreachable");
  EXPECT_NEAR(found.position.x, 1.8F, 0.7F);
}

}  // namespace
}  // namespace diorama::test
