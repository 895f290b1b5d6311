// How the GPU back end shares out its work, and that the pictures are the same for it.

#include "engine/drawing.h"
#include "support/inputs/rooms.h"
#include "support/test.h"

namespace diorama::test {
namespace {

RenderOptions exact_view(SplatBackEnd splats = SplatBackEnd::gpu) {
  RenderOptions view = view_from({0, 0, 3}, {}, splats);
  view.exact = true;
  return view;
}

/// The share of pixels that have the same thing, and a depth within 1%.
double alike(const Images& one, const Images& other) {
  size_t same = 0;
  for (size_t at = 0; at < one.depth.size(); ++at) {
    same += size_t{one.things.at(at) == other.things.at(at) &&
                   std::abs(one.depth[at] - other.depth.at(at)) <= 0.01F * one.depth[at]};
  }
  return 1.0 * same / one.depth.size();
}

TEST(GpuWork, CutsALongListIntoBatchesAndJoinsThem) {
  // So faint that the last batch still shows, with a pane of glass among them.
  std::vector splats = random_splats(60'000, {{-0.3F, -0.3F, -1}, {0.3F, 0.3F, 1}}, 0.02F);
  std::ranges::for_each(splats, [](Splat& splat) { splat.opacity = 0.04F; });
  Draft scene;
  scene.set_place(splats);
  World bare = scene.play();
  const FrameStats stats = must(bare.draw(exact_view()));
  EXPECT_GT(stats.longest_tile_list, 3 * 4096);
  EXPECT_EQ(stats.gpu.longest_run, 4096);
  EXPECT_GT(psnr(must(bare.render(exact_view())),
                 reference_picture(cloud_of(assets::encode_spz(splats)), exact_view())),
            50);

  assets::Material glass = unlit({1, 0, 0, 0.5F});
  glass.alpha_mode = assets::AlphaMode::blend;
  scene.add_box("pane", {0.5F, -0.5F, -0.8F}, vec3(1), scene.add_model(cube_model(glass)));
  World world = scene.play();
  const Images on_gpu = must(world.render_images(exact_view()));
  const Images on_cpu = must(world.render_images(exact_view(SplatBackEnd::cpu)));
  EXPECT_GT(psnr(on_gpu.colour, on_cpu.colour), 45);
  EXPECT_GT(alike(on_gpu, on_cpu), 0.99);
}

TEST(GpuWork, LeavesOutWhatLiesBehindFinishedPixels) {
  Draft scene;
  std::vector splats = random_splats(700'000, {{-2, -2, -8}, {2, 2, -1}}, 0.01F);
  // A wall over all but the right edge of the view.
  for (int layer = 0; layer < 4; ++layer) {
    for (int at = 0; at < 40 * 60; ++at) {
      const glm::ivec2 cell(at % 40, at / 40);
      splats.push_back({{-3 + 0.1F * cell.x, -3 + 0.1F * cell.y, 0.01F * layer},
                        {0.1F, 0.1F, 0.001F},
                        no_turn,
                        vec3(0.5F),
                        1});
    }
  }
  scene.set_place(splats);
  World world = scene.play();
  EXPECT_LT(must(world.draw(exact_view())).splats_in_view, 350'000);
  const Images on_gpu = must(world.render_images(exact_view()));
  const Images on_cpu = must(world.render_images(exact_view(SplatBackEnd::cpu)));
  EXPECT_GT(psnr(on_gpu.colour, on_cpu.colour), 45);
  EXPECT_GT(alike(on_gpu, on_cpu), 0.99);
  EXPECT_GT(std::ranges::max(on_gpu.depth), 4);
}

TEST(GpuWork, TakesAsManyDispatchesForManyCloudsAsForOne) {
  const auto dispatches = [](int clouds) {
    Draft scene;
    for (int next = 0; next < clouds; ++next) {
      scene.add_box(text("{}", next), {0.1F * next, 0, 0}, vec3(1),
                    scene.add_splats(random_splats(100, {vec3(0), vec3(1)}, 0.05F, next + 1)));
    }
    return must(scene.play().draw(exact_view())).gpu.dispatches;
  };
  EXPECT_GT(dispatches(1), 0);
  EXPECT_EQ(dispatches(20), dispatches(1));
}

TEST(GpuWork, KeepsEachCloudAsTheirPoolGrowsAndShrinks) {
  Engine engine = headless_engine();
  const auto world_of = [&](size_t count) {
    Draft scene;
    scene.set_place(random_splats(count, {vec3(-1), vec3(1)}, 0.03F, count));
    return must(scene.start(engine, {.patient = true}).take());
  };
  World small = world_of(3000);
  const Picture first = must(small.render(exact_view()));
  World large = world_of(300'000);
  must(large.draw(exact_view()));
  EXPECT_EQ(must(small.render(exact_view())).pixels, first.pixels);
  large.unload();
  engine.wait_for_workers();
  EXPECT_LT(
      wgpuBufferGetSize(engine::Core::of(engine).renderer.gpu_assets()->points().buffer(0).get()),
      2 << 20);
  must(world_of(5000).draw(exact_view()));
  EXPECT_EQ(must(small.render(exact_view())).pixels, first.pixels);
}

class ManyViews : public testing::TestWithParam<SplatBackEnd> {
 protected:
  ManyViews() {
    std::vector floor = scan_of(grid_mesh({-3, -3}, {3, 3}, {1, 1}));
    floor.append_range(auto(floor));
    draft.set_place(floor);
    draft.description.look.light = {Sun{{0.6F, -0.8F, 0}, {1, 1, 1}, 3}, Probe{{{1, 1, 1}}}};
    draft.description.ambience = {.environments = {{}}, .environment = 0};
    assets::Material glass = unlit({1, 0, 0, 0.5F});
    glass.alpha_mode = assets::AlphaMode::blend;
    const Index pane = draft.add_model(cube_model(glass));
    draft.add_box("trunk", {}, vec3(1), draft.add_model(textured_cube(8)));
    draft.add_box("near pane", {-1, 0, 0}, vec3(1), pane);
    draft.add_box("far pane", {-1, 0, -1.2F}, vec3(1), pane);
    draft.add_box("heap", {0, 0, -1.2F}, vec3(1),
                  draft.add_splats(random_splats(900, {vec3(-0.3F), vec3(0.3F)}, 0.1F)));
    const Scene scene = must(must(draft.start(engine, {.patient = true}).take()).scene());
    for (int next = 0; next < 3; ++next) {
      World& world = worlds.emplace_back(must(scene.world()));
      must(world.move(id_of(world, "trunk"), {0.4F * next, 0.2F * next, 0}));
    }
  }

  /// Round the middle of the floor, and looking at it.
  std::vector<WorldView> views(size_t count) {
    std::vector<WorldView> all;
    all.reserve(count);
    for (size_t next = 0; next < count; ++next) {
      all.push_back(
          {&worlds[next % worlds.size()],
           Camera{to_public(yaw_turn(47.0F * next) * vec3(0, 1.5F, 2.6F)), {0, 0.4F, 0}}});
    }
    return all;
  }

  Draft draft;
  Engine engine = headless_engine({.splats = GetParam()});
  std::vector<World> worlds;
};

TEST_P(ManyViews, AreEachWhatItIsAlone) {
  const std::vector<WorldView> all = views(7);
  RenderOptions options{.width = 75, .height = 50};
  const std::vector<Images> together = must(engine.render_views(all, options));
  ASSERT_EQ(together.size(), all.size());
  for (size_t at = 0; at < all.size(); ++at) {
    options.camera = all[at].camera;
    const Images alone = must(all[at].world->render_images(options));
    EXPECT_GT(psnr(together[at].colour, alone.colour), 55) << at;
    EXPECT_GT(alike(together[at], alone), 0.998) << at;
    options.splats = SplatBackEnd::cpu;
    EXPECT_GT(alike(together[at], must(all[at].world->render_images(options))), 0.9) << at;
    options.splats = SplatBackEnd::automatic;
  }
  EXPECT_TRUE(std::ranges::contains(together[0].things, id_of(worlds[0], "trunk").index));
}

TEST_P(ManyViews, NeedWorldsOfTheirEngine) {
  EXPECT_TRUE(must(engine.render_views({})).empty());
  EXPECT_TRUE(
      fails_with(engine.render_views(std::array{views(1)[0], WorldView()}), "view 1 has no world"));
  EXPECT_TRUE(fails_with(headless_engine().render_views(views(1)), "view 0 has no world"));
  EXPECT_TRUE(fails_with(
      engine.render_views(std::array{WorldView{.world = worlds.data(), .who = "nobody"}}),
      "no character"));
}

INSTANTIATE_TEST_SUITE_P(On, ManyViews, testing::Values(SplatBackEnd::cpu, SplatBackEnd::gpu));

class ManyGpuViews : public ManyViews {};

TEST_P(ManyGpuViews, ShareOneSetOfDispatchesAndOneWait) {
  const auto cost = [&](size_t count) {
    std::vector<Images> images(count);
    return must(engine::draw_views(engine::Core::of(engine), views(count),
                                   {.width = 32, .height = 32}, images))
        .gpu;
  };
  const FrameStats::Gpu many = cost(256);
  EXPECT_EQ(many.dispatches, cost(1).dispatches);
  EXPECT_EQ(many.waits, 1);
}

INSTANTIATE_TEST_SUITE_P(On, ManyGpuViews, testing::Values(SplatBackEnd::gpu));

}  // namespace
}  // namespace diorama::test
