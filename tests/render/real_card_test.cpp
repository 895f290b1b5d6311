// What a real card does and a software driver hides, on a mock of one.

#include <filesystem>
#include <thread>

#include "engine/drawing.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

FrameStats queue(World& world, const RenderOptions& view = view_from({0, 0, 3}, {})) {
  return must(engine::queue_frame(engine::LiveWorld::of(world), view));
}

/// What a window would show now.
Picture last_frame(Engine& engine) {
  render::Renderer& renderer = engine::Core::of(engine).renderer;
  render::Gpu& gpu = *must(renderer.gpu());
  const render::Image& image = renderer.image();
  const uint32_t stride = divide_up(image.width, 64U) * 64;
  const size_t bytes = size_t{4} * stride * image.height;
  const render::Buffer buffer = gpu.buffer(bytes, WGPUBufferUsage_MapRead);
  gpu.copy(image, buffer, stride, 0);
  return render::cropped(must(gpu.take(gpu.start_reading(buffer, bytes))).bytes, stride,
                         {image.width, image.height});
}

TEST(RealCards, HaveTwoFramesInFlight) {
  const OnMockCard card("LATE_BY", 1000);
  Engine engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
  Draft scene;
  scene.set_place(random_splats(500, {vec3(-1), vec3(1)}, 0.1F));
  World world = must(scene.start(engine, {.patient = true}).take());
  std::vector<size_t> waits(6);
  std::ranges::generate(waits, [&] { return queue(world).gpu.waits; });
  // The first has no frame to fall back on. From the fourth, each waits for the one before last.
  EXPECT_EQ(waits, (std::vector<size_t>{1, 0, 0, 1, 1, 1}));
  EXPECT_GT(queue(world).gpu.milliseconds, 0);
  engine.wait_for_workers();
  EXPECT_EQ(queue(world).gpu.waits, 0);
}

TEST(RealCards, NeverShowAFrameThatLackedRoom) {
  const OnMockCard card("LATE_BY", 1000);
  Engine engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
  Draft scene;
  scene.set_place(random_splats(3000, {vec3(-0.1F), vec3(0.1F)}, 0.5F));
  World world = must(scene.start(engine, {.patient = true}).take());
  RenderOptions view = view_from({0, 0, 60}, {}, SplatBackEnd::gpu);
  view.width = view.height = 256;
  queue(world, view);
  const Picture from_afar = last_frame(engine);
  // Each splat now fills the picture.
  view.camera = Camera{{0, 0, 0.4F}, {}};
  queue(world, view);
  EXPECT_EQ(last_frame(engine).pixels, from_afar.pixels);
  queue(world, view);
  const Picture from_near = last_frame(engine);
  EXPECT_NE(from_near.pixels, from_afar.pixels);
  EXPECT_EQ(from_near.pixels, must(world.render(view)).pixels);
}

TEST(RealCards, GoOnLoadingWhileTheirQueueIsNeverEmpty) {
  const OnMockCard card("LATE_BY", 3);
  constexpr size_t staging = size_t{1} << 20;
  Engine engine =
      must(Engine::create({.splats = SplatBackEnd::gpu, .limits = {.staging_bytes = staging}}));
  render::Gpu& gpu = *must(engine::Core::of(engine).renderer.gpu());
  Draft scene;
  scene.set_place(random_splats(300'000, {vec3(-1), vec3(1)}, 0.01F));
  Load load = scene.start(engine);
  size_t most_staged = 0;
  const Stopwatch watch;
  while (!load.done() && watch.milliseconds() < 300'000) {
    engine.update_loads();
    most_staged = std::max(most_staged, engine.memory().staging_bytes);
    gpu.submit();
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_EQ(load.state(), LoadState::ready);
  EXPECT_EQ(most_staged, staging);
  EXPECT_EQ(gpu.counts().waits, 0);
}

TEST(RealCards, HoldStagingUntilTheirWorkIsDone) {
  const OnMockCard card("LATE_BY", 1000);
  const std::unique_ptr gpu = must(render::Gpu::open());
  const uint64_t mark = gpu->submit_marked();
  EXPECT_FALSE(gpu->is_done(mark));
  must(gpu->finish());
  EXPECT_TRUE(gpu->is_done(mark));
}

TEST(RealCards, HaveTheirPipelinesCompiledByTheLoad) {
  Engine engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
  const Folder folder;
  Load load = engine.load_async(must(write_sample(engine, Sample::attic, folder.path())));
  while (!load.done()) {
    engine.update_loads();
    std::this_thread::sleep_for(1ms);
  }
  World world = must(load.take());
  must(world.finish_loading());
  const render::Pipelines& pipelines = *engine::Core::of(engine).renderer.pipelines();
  const size_t compiled = pipelines.count();
  for (const float facing : {0, 120, 240}) {
    must(world.look(facing));
    must(world.render_images({.width = 64, .height = 64}));
  }
  EXPECT_EQ(pipelines.count(), compiled);
}

TEST(RealCards, ComeFirstUnlessAnotherIsNamedOrTheyCannotBeOpened) {
  const Folder folder;
  const std::string scan = folder.write("a.spz", assets::encode_spz({{{}}}));
  const auto bench = [&](const std::string& variables,
                         const std::string& others = ":" DIORAMA_SOFTWARE) {
    return run_shell(
        text("VK_DRIVER_FILES={}{} {} {} bench {} --splats gpu --size 8x8 --frames 1 --json",
             mock_card(), others, variables, program(), scan));
  };
  EXPECT_TRUE(holds(bench("").output, "Mock card"));
  EXPECT_TRUE(holds(bench("DIORAMA_ADAPTER=LLVMpipe").output, "llvmpipe"));
  EXPECT_TRUE(holds(bench("REFUSES_DEVICE=1").output, "llvmpipe"));
  const Outcome none = bench("REFUSES_DEVICE=1", "");
  EXPECT_EQ(none.status, 1);
  EXPECT_TRUE(holds(none.messages, "Mock card cannot be opened: "));
  EXPECT_TRUE(holds(none.messages, "memory"));
}

TEST(RealCards, GetAsManySplatsAsTheyHaveTimeFor) {
  render::Pace pace(render::Pace::usual_detail);
  const auto settle = [&](double milliseconds_each, double used) {
    for (int frame = 0; frame < 300; ++frame) {
      pace.measure(frame % 10 == 3 ? 200 : milliseconds_each * pace.detail(), used);
    }
    return pace.detail();
  };
  EXPECT_EQ(settle(0.1, 0.2), render::Pace::usual_detail);
  EXPECT_NEAR(settle(1.2, 1), 10, 2);
  EXPECT_NEAR(settle(6, 1), 2, 0.4);
  EXPECT_EQ(settle(50, 1), 1);
  EXPECT_EQ(settle(0.01, 1), 16);
}

TEST(RealCards, AreUsedAsVulkansValidationLayerAllows) {
  const Folder folder;
  Engine engine = headless_engine();
  const std::string attic = must(write_sample(engine, Sample::attic, folder / "attic"));
  const std::string scan =
      folder.write("a.spz", assets::encode_spz(random_splats(700'000, {vec3(-1), vec3(1)}, 0.01F)));
  const std::filesystem::path libraries = std::filesystem::path(DIORAMA_VALIDATION).parent_path();
  for (const std::string& what : {attic + " --views 3", scan + " --exact"}) {
    const Outcome outcome = run_shell(text(
        "LD_LIBRARY_PATH={0} VK_ADD_LAYER_PATH={0}/../share/vulkan/explicit_layer.d "
        "VK_LOADER_DEBUG=layer "
        "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_KHRONOS_VALIDATION_VALIDATE_SYNC=true "
        "{1} bench {2} --splats gpu --size 70x50 --frames 1 --images",
        libraries.string(), program(), what));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(holds(outcome.messages, R"(Inserted device layer "VK_LAYER_KHRONOS_validation")"));
    EXPECT_FALSE((outcome.output + outcome.messages).contains("Validation ")) << outcome.output;
  }
}

}  // namespace
}  // namespace diorama::test
