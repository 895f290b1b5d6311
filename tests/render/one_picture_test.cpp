#include <algorithm>
#include <numeric>

#include "support/inputs/rooms.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct OnePicture : testing::TestWithParam<SplatBackEnd> {
  OnePicture() {
    std::vector floor = scan_of(grid_mesh({-3, -3}, {3, 3}, {1, 1}));
    std::ranges::for_each(floor, [](Splat& splat) { splat.colour = vec3(0.8F); });
    // One layer lets a fiftieth of the black behind it through.
    floor.append_range(auto(floor));
    scene.set_place(floor);
  }

  static RenderOptions view(Vec3 eye, Vec3 look) { return view_from(eye, look, GetParam()); }
  static glm::ivec3 seen_at(World& world, Vec3 point) {
    return middle_pixel(must(world.render(view({point.x, 0.6F, point.z + 0.2F}, point))));
  }

  Draft scene;
};

TEST_P(OnePicture, HasTheShadowsOfMeshesAndOfSplatThingsOnASplatFloor) {
  scene.description.look.light = {Sun{{0.6F, -0.8F, 0}, {1, 1, 1}, 3}, Probe{{{1, 1, 1}}}};
  TriangleMesh block;
  add_block(block, {-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F});
  scene.add_box("mesh", {0, 0, -1.5F}, vec3(1), scene.add_model(cube_model({})));
  scene.add_box("points", {0, 0, 1.5F}, vec3(1), scene.add_splats(scan_of(block, 0.02F)));
  World world = scene.play();
  for (const float z : {-1.5F, 1.5F}) {
    EXPECT_TRUE(is_near(seen_at(world, {-1, 0, z}), vec3(203), 3));
    EXPECT_TRUE(is_near(seen_at(world, {1, 0, z}), vec3(112), 8));
  }
  must(world.move(id_of(world, "mesh"), {-2, 0, -1.5F}));
  EXPECT_TRUE(is_near(seen_at(world, {1, 0, -1.5F}), vec3(203), 3));
}

TEST_P(OnePicture, HasAShadowOnTheFirstSurfaceAloneWithASoftEdge) {
  std::vector splats = scan_of(grid_mesh({-3, -3}, {3, 3}, {1, 1}));
  splats.append_range(
      scan_of(grid_mesh({-0.8F, -0.8F}, {0.8F, 0.8F}, {1, 1}, [](vec2) { return 1.0F; })));
  splats.append_range(auto(splats));
  std::ranges::for_each(splats, [](Splat& splat) { splat.colour = vec3(0.8F); });
  scene.set_place(splats);
  scene.description.look.light = {Sun{{0, -1, 0}, {1, 1, 1}, 3}, Probe{{{1, 1, 1}}}};
  scene.add_box("cake", {0, 1.4F, 0}, vec3(0.5F), scene.add_model(cube_model({})));
  World world = scene.play();
  const auto on_table = [&](float x) {
    return middle_pixel(must(world.render(view({x, 1.3F, 0.1F}, {x, 1, 0})))).g;
  };
  EXPECT_LT(on_table(0), 130);
  EXPECT_NEAR(on_table(0.5F), 203, 3);
  EXPECT_NEAR(on_table(0.25F), (on_table(0) + 203) / 2.0, 25);
  EXPECT_TRUE(is_near(seen_at(world, {}), vec3(203), 3));
  must(world.move(id_of(world, "cake"), {2, 1.4F, 0}));
  EXPECT_LT(seen_at(world, {2, 0, 0}).g, 130);
}

TEST_P(OnePicture, HasLampsOnSplatsAsOnMeshes) {
  const float grey = srgb_to_linear(0.8F);
  scene
      .add_box("slab", {0, -0.01F, 5}, {4, 0.01F, 4},
               scene.add_model(cube_model({.colour = {grey, grey, grey, 1}, .metallic = 0})))
      .frame = {4, 0, 0, 0, 0, 0.01F, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1};
  scene.description.ambience = {.environments = {{.ambient = {1, 1, 1}, .sun = {.strength = 0}},
                                                 {.ambient = {}, .sun = {.strength = 0}}},
                                .environment = 0,
                                .cycle = DayCycle{.by_clock = false, .keys = {{6, 0}, {20, 1}}}};
  for (const float z : {0.0F, 5.0F}) {
    scene.description.lamps.push_back({.thing = static_cast<Index>(scene.description.things.size()),
                                       .kind = Lamp::Kind::point,
                                       .strength = 4,
                                       .range = 2.4F});
    scene.add_box(text("lamp-{}", z), {0, 1, z});
  }
  World world = scene.play();
  must(world.set_time_of_day(23));
  for (const float x : {0.0F, 0.9F}) {
    EXPECT_GT(seen_at(world, {x, 0, 0}).g, 80);
    EXPECT_TRUE(is_near(seen_at(world, {x, 0, 0}), seen_at(world, {x, 0, 5}), 14)) << x;
  }
  EXPECT_LT(seen_at(world, {2.5F, 0, 0}).g, 8);
}

TEST_P(OnePicture, GivesFixedThingsThePixelsWithinTheirBoxes) {
  for (const auto& [id, half] : {std::pair{"mat", 0.3F}, {"rug", 1.0F}}) {
    scene.description.things.push_back({.id = id,
                                        .label = id,
                                        .size = {2 * half, 0.1F, 2 * half},
                                        .box = {{-half, 0, -half}, {half, 0.1F, half}}});
  }
  World world = scene.play();
  for (const auto& [x, thing] : {std::pair(0.0F, 0), {0.7F, 1}, {1.5F, no_index}}) {
    const RenderOptions from = view({x, 2, 1}, {x, 0, 0});
    EXPECT_EQ(
        must(world.render_images(from)).things.at(from.height / 2 * from.width + from.width / 2),
        thing);
  }
}

TEST_P(OnePicture, HasOnlyTheImagesThatAreAskedFor) {
  scene.add_box("mesh", {}, vec3(1), scene.add_model(cube_model({})));
  World world = scene.play();
  RenderOptions from = view({2, 2, 2}, {});
  const Images whole = must(world.render_images(from));
  from.sensors = {false, true, false};
  const Images depth = must(world.render_images(from));
  EXPECT_TRUE(depth.colour.pixels.empty() && depth.things.empty());
  EXPECT_EQ(depth.depth, whole.depth);
  from.sensors = {false, false, true};
  const Images things = must(world.render_images(from));
  EXPECT_TRUE(things.depth.empty());
  EXPECT_EQ(things.things, whole.things);
}

TEST_P(OnePicture, HasDepthsThatItsIntrinsicsPutBackOnTheSurface) {
  World world = scene.play();
  RenderOptions from = view({0, 1, 1}, {});
  from.hfov = 50;
  const Camera camera = world.camera(from);
  const Intrinsics lens = intrinsics_of(camera, from.width, from.height);
  EXPECT_NEAR(lens.fx, from.width / 2.0 / std::tan(glm::radians(25.0)), 0.01);
  const std::vector<float> depths = must(world.render_images(from)).depth;
  for (uint32_t at = 0; at < depths.size(); at += 7) {
    const uint32_t row = at / from.width;
    const vec3 ray((at % from.width + 0.5F - lens.cx) / lens.fx, -(row + 0.5F - lens.cy) / lens.fy,
                   -1);
    ASSERT_NEAR((to_glm(camera.eye) + to_glm(rotation_of(camera)) * ray * depths[at]).y, 0, 0.01F)
        << at;
  }
}

TEST_P(OnePicture, DoesNotTakeASurfaceAtTheLensForSky) {
  World world = scene.play();
  RenderOptions from = view({0, 0.04F, 0.001F}, {});
  EXPECT_TRUE(is_near(middle_pixel(must(world.render(from))), vec3(203), 4));
  for (const bool exact : {false, true}) {
    from.exact = exact;
    const std::vector<float> depths = must(world.render_images(from)).depth;
    EXPECT_GT(std::ranges::min(depths), 0);
    EXPECT_LT(std::ranges::max(depths), 0.1F);
  }
}

TEST_P(OnePicture, KeepsTheLightOfSplatsSmallerThanAPixel) {
  std::vector splats = random_splats(3000, {{-1, -1, 0}, {1, 1, 0.01F}}, 0.01F);
  std::ranges::for_each(
      splats, [](Splat& splat) { splat = {splat.centre, vec3(0.005F), no_turn, vec3(1), 1}; });
  scene.set_place(splats);
  World world = scene.play();
  const auto brightness = [&](uint32_t side, bool exact) {
    const Picture picture = must(world.render({.camera = Camera{{0, 0, 1}, {}, 90},
                                               .width = side,
                                               .height = side,
                                               .splats = GetParam(),
                                               .place_only = true,
                                               .exact = exact}));
    return (std::reduce(picture.pixels.begin(), picture.pixels.end(), 0.0) / (side * side) - 255) /
           3;
  };
  EXPECT_NEAR(brightness(96, false) / brightness(768, true), 1, 0.25);
  EXPECT_GT(brightness(96, true) / brightness(768, true), 2);
}

TEST_P(OnePicture, HasFogAndEffectsOnSplatsAsOnMeshes) {
  const float grey = srgb_to_linear(0.8F);
  scene
      .add_box("slab", {0, -0.01F, 5}, {4, 0.01F, 4},
               scene.add_model(cube_model(unlit({grey, grey, grey, 1}))))
      .frame = {4, 0, 0, 0, 0, 0.01F, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1};
  scene.description.ambience = {
      .environments = {{.sun = {.strength = 0}, .fog = {{0.9F, 0.1F, 0}, 0, 0, 0.2F}}},
      .effects = {{.exposure = 0.7F, .saturation = 0.6F}},
      .environment = 0,
      .camera_effects = 0};
  World world = scene.play();
  const auto from_above = [&](float z) {
    return middle_pixel(must(world.render(view({0, 5, z + 0.01F}, {0, 0, z}))));
  };
  EXPECT_GT(from_above(0).r, from_above(0).b + 25);
  EXPECT_TRUE(is_near(from_above(0), from_above(5), 3));
}

TEST_P(OnePicture, DarkensSplatsAtNight) {
  scene.description.ambience = {.environments = {{},
                                                 {.ambient = {0.01F, 0.01F, 0.05F},
                                                  .sun = {.strength = 0},
                                                  .zenith = {},
                                                  .horizon = {}}},
                                .environment = 0,
                                .cycle = DayCycle{.by_clock = false, .keys = {{6, 0}, {20, 1}}}};
  World world = scene.play();
  EXPECT_TRUE(is_near(seen_at(world, {}), vec3(203), 3));
  must(world.set_time_of_day(23));
  EXPECT_TRUE(is_near(seen_at(world, {}), {19, 19, 50}, 5));
}

TEST_P(OnePicture, HasSplatsInTheirPlaceBetweenTwoPanesAtAnyAngle) {
  scene.set_place({{{{0, 0, 0}, {20, 20, 0.001F}, no_turn, y_axis, 0.5F}}});
  scene.add_box("near", {0, -1, 1.5F}, vec3(2),
                scene.add_model(cube_model(unlit({1, 0, 0, 0.5F}))));
  scene.add_box("far", {0, -4, -6}, vec3(8), scene.add_model(cube_model(unlit({0, 0, 1, 0.5F}))));
  World world = scene.play();
  for (const float x : {0.0F, 2.0F}) {
    const Picture picture = must(world.render(view({x, 0.3F, 6}, {0, 0, 1.5F})));
    for (uint32_t along = 0; along < 10; ++along) {
      EXPECT_TRUE(
          is_near(pixel(picture, picture.width / 2 - along, picture.height / 2), {128, 64, 32}, 4));
    }
  }
}

TEST_P(OnePicture, ComesWithDepthAndThings) {
  scene.add_box("mesh", {-1, 0, 0}, vec3(1), scene.add_model(cube_model({})));
  scene.add_box("points", {1, 1.5F, 0}, vec3(1),
                scene.add_splats(scan_of(grid_mesh({-0.4F, -0.4F}, {0.4F, 0.4F}, {1, 1}))));
  World world = scene.play();
  for (const auto& [x, depth, thing] :
       {std::tuple(-1.0F, 3.0F, 0), {1, 2.5F, 1}, {2.5F, 4, no_index}, {30, 0, no_index}}) {
    const RenderOptions from = view({x, 4, 0.001F}, {x, 0, 0});
    const Images images = must(world.render_images(from));
    const size_t middle = from.height / 2 * from.width + from.width / 2;
    EXPECT_NEAR(images.depth.at(middle), depth, 0.02F);
    EXPECT_EQ(images.things.at(middle), thing);
    EXPECT_EQ(std::ranges::max(images.things), x < 9 ? 1 : no_index);
    EXPECT_EQ(images.colour.pixels, must(world.render(from)).pixels);
  }
}

TEST_P(OnePicture, StaysCloseAndSteadyWithLevelOfDetail) {
  scene.set_place(scanned_room(0.02F));
  World world = scene.play();
  std::array<Picture, 2> last;
  for (int frame = 0; frame < 4; ++frame) {
    RenderOptions from = view({5 - 0.01F * frame, 4, 6}, {0.01F * frame, 1, 0});
    from.splat_budget = 30'000;
    EXPECT_LE(must(world.draw(from)).splats_in_view, 30'000U);
    const Picture coarse = must(world.render(from));
    from.splat_budget = 10'000'000;
    const Picture full = must(world.render(from));
    EXPECT_GT(psnr(coarse, full), 30);
    EXPECT_GE(psnr(coarse, last[0]), psnr(full, last[1]) - 1.5);
    last = {coarse, full};
  }
}

INSTANTIATE_TEST_SUITE_P(On, OnePicture, testing::Values(SplatBackEnd::cpu, SplatBackEnd::gpu),
                         [](const auto& run) { return run.index == 0 ? "Cpu" : "Gpu"; });

TEST(HiddenSplats, AreNotProjectedAndThePictureIsTheSame) {
  std::vector splats = scanned_room();
  const size_t own = splats.size();
  splats.append_range(random_splats(10 * own, {{-3, 0, -30}, {3, 3, -3}}, 0.03F));
  Draft scene;
  scene.set_place(splats);
  RenderOptions from = view_from({0, 1.5F, 1.5F}, {0, 1.4F, -2});
  from.exact = true;
  World world = scene.play();
  EXPECT_LT(must(world.draw(from)).splats_in_view, 2 * own);
  EXPECT_GT(
      psnr(must(world.render(from)), reference_picture(cloud_of(assets::encode_spz(splats)), from)),
      45);
}

TEST(TreeOfSplats, ComesInTheBackgroundWhileFramesAreDrawnInFull) {
  Draft scene;
  scene.set_place(scanned_room());
  Engine engine = headless_engine();
  World world = must(scene.start(engine).take());
  RenderOptions from = view_from({9, 9, 9}, {});
  from.splat_budget = 5000;
  must(world.draw(from));
  engine.wait_for_workers();
  EXPECT_LE(must(world.draw(from)).splats_in_view, 5000U);
}

TEST(FarMeshes, AreCulledSharedAndCoarser) {
  Draft scene;
  assets::Primitive hill;
  const TriangleMesh mesh =
      grid_mesh(vec2(-0.5F), vec2(0.5F), {40, 40}, [](vec2 at) { return 0.5F - glm::dot(at, at); });
  hill.indices = mesh.indices;
  for (const vec3 position : mesh.positions) {
    hill.vertices.push_back({position, glm::normalize(vec3(2 * position.x, 1, 2 * position.z))});
  }
  const Index model = scene.add_model(assets::model_of({hill}, {{.metallic = 0}}));
  for (int thing = 0; thing < 400; ++thing) {
    scene.add_box(text("hill-{}", thing),
                  vec3(glm::ivec3(thing % 20 - 10, 0, thing / 20 - 10)) * 2.0F, {1, 0.5F, 1},
                  model);
  }
  World world = scene.play();
  RenderOptions from = view_from({0, 2, 0}, {0, 0, -9});
  const FrameStats coarse = must(world.draw(from));
  const Picture picture = must(world.render(from));
  from.exact = true;
  const FrameStats exact = must(world.draw(from));
  EXPECT_EQ(exact.mesh_draws, 1U);
  EXPECT_LT(exact.mesh_triangles, 200U * 3200);
  EXPECT_LT(coarse.mesh_triangles, exact.mesh_triangles / 8);
  EXPECT_GT(psnr(picture, must(world.render(from))), 30);
}

}  // namespace

}  // namespace diorama::test
