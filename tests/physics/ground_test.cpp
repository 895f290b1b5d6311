#include <algorithm>

#include "assets/gltf/gltf.h"
#include "physics/shape.h"
#include "samples/modelling/shapes.h"
#include "support/test.h"

namespace diorama::test {
namespace {

std::optional<float> floor_at(const World& world, float x, float z) {
  return must(world.ray({x, 50, z}, {0, -1, 0}, 100)).transform([](const RayHit& hit) {
    return hit.point.y;
  });
}

void set_heights(Draft& scene, const HeightGrid& grid, const std::vector<float>& heights) {
  scene.description.collision = {
      .kind = Collision::Kind::heights,
      .asset = scene.add_file(AssetKind::heights, "heights.bin", bytes_of(heights)),
      .grid = grid};
}

/// Two tiles that meet along z = 10.
void set_two_tiles(Draft& scene) {
  scene.description.collision = {.kind = Collision::Kind::mesh, .by_piece = true};
  for (const float z : {-90.0F, 10.0F}) {
    const Bytes file =
        must(assets::encode_glb(assets::bare_model(grid_mesh({-50, z}, {50, z + 100}, {7, 7}))));
    scene.description.collision.tiles.push_back(
        {scene.add_file(AssetKind::shape, text("{}.glb", z), file), {-50, z}, {50, z + 100}});
  }
}

/// The fastest that a thing goes up or down in the next `steps`.
float roughness(World& world, std::string_view thing, int steps) {
  float worst = 0;
  for (int step = 0; step < steps; ++step) {
    must(world.advance(1.0s / 60));
    worst = std::max(worst, std::abs(status_of(world, thing).velocity.y));
  }
  return worst;
}

TEST(Ground, FollowsItsNodesTransformsAndThePlacesOwn) {
  assets::Model model = assets::bare_model(grid_mesh({-1, -1}, {1, 1}, {1, 1}));
  model.nodes[0].transform = {.translation = {5, -1, 0}, .scale = vec3(2)};
  Draft scene;
  scene.description.collision = {
      .kind = Collision::Kind::mesh,
      .asset = scene.add_file(AssetKind::shape, "floor.glb", must(assets::encode_glb(model))),
      .placement = placement_of({2, true, 0.5F})};
  const World world = scene.play();
  EXPECT_NEAR(must(floor_at(world, 13.5F, 3.5F)), 2.5, 1e-3);
  EXPECT_FALSE(floor_at(world, 0, 0));
}

TEST(Ground, OfTinyTrianglesLetsABoxSlideAsFarAsAPlaneDoes) {
  const auto slide = [](bool dense) {
    Draft scene;
    if (dense) {
      scene.set_ground(grid_mesh({-0.5F, -0.5F}, {0.5F, 3.5F}, {50, 200}));
    }
    scene.add_box("box", vec3(0), vec3(0.3F));
    World world = scene.play();
    must(world.push(id_of(world, "box"), {0, 0, 4}));
    EXPECT_LT(roughness(world, "box", 120), 0.15);
    return status_of(world, "box").position.z;
  };
  EXPECT_NEAR(slide(true) / slide(false), 1, 0.1);
}

TEST(Ground, HasNoBumpWhereTwoTilesMeetForWhatSlidesOrRolls) {
  TriangleMesh ball;
  samples::add_facets(ball, samples::blob({0, 0.25F, 0}, vec3(0.25F)));
  const auto cross = [&](bool tiles, Body::Shape shape) {
    Draft scene;
    if (tiles) {
      set_two_tiles(scene);
    }
    scene.add_box("thing", {0, 0, 8.5F}, vec3(0.5F), scene.add_model(assets::bare_model(ball)))
        .body.shape = shape;
    World world = scene.play();
    must(world.push(id_of(world, "thing"), {0, 0, 8}));
    const float worst = roughness(world, "thing", 40);
    EXPECT_GT(status_of(world, "thing").position.z, 11);
    return worst;
  };
  for (const Body::Shape shape : {Body::Shape::box, Body::Shape::hull}) {
    EXPECT_LT(cross(true, shape), 1.5 * cross(false, shape) + 0.05);
  }
}

TEST(Ground, HasNoBumpWhereTwoTilesMeetForWhatDrives) {
  for (const Vehicle::Kind kind : {Vehicle::Kind::motorbike, Vehicle::Kind::monowheel}) {
    Draft scene;
    set_two_tiles(scene);
    scene.add_vehicle(kind);
    World world = scene.play();
    must(world.drive(id_of(world, "ride"), {1}));
    must(world.advance(1.5s));
    ASSERT_LT(status_of(world, "ride").position.z, 8);
    EXPECT_LT(roughness(world, "ride", 70), 0.1);
    EXPECT_GT(status_of(world, "ride").position.z, 12);
  }
}

TEST(Ground, ThatCannotBeReadIsAHoleAndHoldsNobodyStill) {
  Draft scene;
  set_two_tiles(scene);
  scene.description.spawn = Stand{{0, 0, -5}};
  scene.folder.write("10.glb", "damaged");
  Engine engine = headless_engine();
  World world = must(scene.start(engine).take());
  must(world.teleport({0, 0, 8}));
  must(world.advance(0.1s));
  engine.wait_for_workers();
  engine.update_loads(1s);
  must(world.walk({0, 0, 1}));
  must(world.advance(1.5s));
  must(world.walk({0, 0, -2}));
  must(world.advance(2s));
  EXPECT_LT(world.player().position.z, 7);
  EXPECT_TRUE(holds(world.problems().at(0).text(), "10.glb"));
}

TEST(HeightMaps, NeedNotBeSquare) {
  for (const auto& [columns, rows] : {std::pair<size_t, size_t>{257, 129}, {2, 2}, {3, 9}}) {
    std::vector<float> heights;
    for (size_t row = 0; row < rows; ++row) {
      for (size_t column = 0; column < columns; ++column) {
        heights.push_back(0.02F * column + 0.05F * row);
      }
    }
    Draft scene;
    set_heights(scene, {columns, rows, 2, {-1, 3, -1}}, heights);
    const World world = scene.play();
    const vec2 corner = vec2(columns, rows) - 1.1F;
    EXPECT_NEAR(must(floor_at(world, 2 * corner.x - 1, 2 * corner.y - 1)),
                3 + 0.02 * corner.x + 0.05 * corner.y, 0.01);
    EXPECT_FALSE(floor_at(world, 2 * corner.x, 0));
    EXPECT_FALSE(floor_at(world, 0, 2 * corner.y));
  }
}

TEST(HeightMaps, HaveAHoleAtNanAndNeedAllTheirSamples) {
  std::vector<float> heights(25, 1);
  heights[12] = NAN;
  Draft scene;
  set_heights(scene, {5, 5}, heights);
  EXPECT_FALSE(floor_at(scene.play(), 2.1F, 2.05F));
  EXPECT_NEAR(must(floor_at(scene.play(), 0.5F, 0.4F)), 1, 1e-3);
  scene.description.collision.grid.rows = 6;
  Engine engine = headless_engine();
  EXPECT_TRUE(fails_with(scene.start(engine).take(), "heights.bin"));
}

TEST(Hulls, AreMadeOfFlatCollinearAndVeryManyPoints) {
  std::vector<vec3> round;
  for (const Splat& splat : random_splats(5000, {vec3(-1), vec3(1)}, 1)) {
    round.push_back(glm::normalize(splat.centre));
  }
  const std::vector<vec3> flat{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
  const std::vector<vec3> line{-x_axis, vec3(0), x_axis};
  for (const auto& [points, top] : {std::pair{round, 1.0}, {flat, 0}, {line, 0}, {{vec3(0)}, 0}}) {
    EXPECT_NEAR(must(physics::hull_shape(points).cast({0, 5, 0}, -y_axis, 9)).point.y, top, 0.03);
  }
}

TEST(Hulls, OfSeveralShapesStayOpenBetweenThem) {
  assets::Model legs = cube_model({});
  legs.nodes.resize(2, legs.nodes[0]);
  legs.nodes[0].transform.translation.x = -1;
  legs.nodes[1].transform.translation.x = 1;
  Draft scene;
  Body& body = scene.add_box("arch", vec3(0), {3, 1, 1}).body;
  body.shape = Body::Shape::hull;
  body.hulls = scene.add_file(AssetKind::shape, "hulls.glb", must(assets::encode_glb(legs)));
  const World world = scene.play();
  EXPECT_NEAR(must(floor_at(world, 1, 0)), 1, 0.01);
  EXPECT_NEAR(must(floor_at(world, 0, 0)), 0, 0.01);
}

}  // namespace
}  // namespace diorama::test
