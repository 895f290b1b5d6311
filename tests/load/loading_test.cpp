#include <algorithm>
#include <filesystem>
#include <set>
#include <thread>

#include "assets/images/image.h"
#include "core/random.h"
#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

size_t held_by(Engine& engine) {
  engine.wait_for_workers();
  const MemoryStatus memory = engine.memory();
  return memory.source_bytes + memory.decoded_bytes + memory.staging_bytes + memory.ready_bytes +
         memory.gpu_assets;
}

/// A world with something of every kind. The first box's model is `0.glb`.
struct Loads : testing::Test {
  Loads() {
    make_street(scene, 4, 128);
    scene.set_place(random_splats(5000, {vec3(-5), vec3(5)}, 0.05F));
    scene.set_ground(grid_mesh(vec2(-50), vec2(50), {20, 20}));
    scene.description.look.panorama = scene.add_file(
        AssetKind::image, "sky.png", must(assets::encode_png({8, 4, Bytes(128, 200)})));
  }

  World load(LoadOptions options = {}) {
    return must(scene.start(engine, std::move(options)).take());
  }

  Draft scene;
  Engine engine = headless_engine();
};

TEST_F(Loads, TellEachStageAndTheirProgressOnlyRises) {
  std::vector<std::string> told;
  Load loading = scene.start(
      engine, {.on_progress = [&](const LoadProgress& step) { told.push_back(step.stage); }});
  for (float before = 0; !loading.done(); engine.update_loads(0s)) {
    ASSERT_GE(loading.progress(), before);
    before = loading.progress();
  }
  EXPECT_EQ(loading.progress(), 1);
  EXPECT_EQ(told.front(), "record");
  EXPECT_EQ(std::ranges::count(told, "thing"), 4);
  World world = must(loading.take());
  must(world.finish_loading());
  std::set<std::string> timed;
  for (const LoadProgress& stage : world.loading().timings) {
    timed.insert(stage.stage);
  }
  EXPECT_EQ(timed, (std::set<std::string>{"collision", "place", "playable", "record", "sky",
                                          "sounds", "thing"}));
  EXPECT_TRUE(fails_with(loading.take(), "taken already"));
}

TEST_F(Loads, CancelledAtAnyStageReturnTheirMemoryAndLeaveTheCurrentWorld) {
  must(engine.adapter());
  const Draft other;
  const World current = must(other.start(engine).take());
  const uint64_t hash = must(current.hash());
  for (const std::string stage : {"record", "place", "collision", "sky", "thing", "playable"}) {
    SCOPED_TRACE(stage);
    std::optional<Load> loading;
    const auto cancel_there = [&](const LoadProgress& step) {
      if (step.stage == stage && loading) {
        loading->cancel();
      }
    };
    EXPECT_TRUE(fails_with(
        loading.emplace(scene.start(engine, {.on_progress = cancel_there})).take(), "cancelled"));
    EXPECT_EQ(held_by(engine), 0U);
  }
  EXPECT_TRUE(engine.is_drawn(current));
  EXPECT_EQ(must(current.hash()), hash);
}

TEST_F(Loads, ThatFailNameTheFileAndReturnTheirMemory) {
  scene.folder.write("0.glb", "not a model");
  Load loading = scene.start(engine);
  EXPECT_TRUE(fails_with(loading.take(), "0.glb"));
  EXPECT_EQ(loading.state(), LoadState::failed);
  EXPECT_EQ(held_by(engine), 0U);
}

TEST_F(Loads, WithPlaceholdersPlayOnAndWarn) {
  std::filesystem::remove(scene.folder / "0.glb");
  World world = load({.placeholders = true});
  EXPECT_TRUE(holds(world.problems().at(0).text(), "0.glb"));
  EXPECT_TRUE(must(world.asset("0.glb")).stands_in_for());
  EXPECT_FALSE(must(world.asset("2.glb")).stands_in_for());
}

TEST_F(Loads, OverALimitGiveRequestedRetainedAndLimit) {
  for (const auto limit : {&LoadLimits::source_bytes, &LoadLimits::decoded_bytes,
                           &LoadLimits::staging_bytes, &LoadLimits::ready_bytes}) {
    LoadLimits limits;
    limits.*limit = 20'000;
    Engine limited = must(Engine::create({.splats = SplatBackEnd::gpu, .limits = limits}));
    const std::string error = error_of(scene.start(limited).take());
    for (const char* part : {"requested ", "retained ", "limit 20000"}) {
      EXPECT_TRUE(holds(error, part));
    }
    EXPECT_EQ(held_by(limited), 0U);
  }
}

TEST_F(Loads, AreLimitedInNumber) {
  engine = headless_engine({.limits = {.loads = 1}});
  Load first = scene.start(engine);
  EXPECT_TRUE(fails_with(scene.start(engine).take(), "requested 1, retained 1, limit 1"));
  first.cancel();
  EXPECT_EQ(error_of(scene.start(engine).take()), "no error");
}

TEST_F(Loads, ShareAssetsWhoseHandlesOutliveWorldsAndEngine) {
  std::optional<AssetHandle> model;
  {
    World one = load();
    must(one.finish_loading());
    const size_t alone = held_by(engine);
    World other = load();
    must(other.finish_loading());
    EXPECT_EQ(held_by(engine), alone);
    model = must(one.asset("0.glb"));
    EXPECT_EQ(model, must(other.asset("0.glb")));
    EXPECT_TRUE(engine.is_drawn(one) && engine.is_heard(one));
    must(engine.select_for_drawing(other));
    EXPECT_TRUE(engine.is_drawn(other) && engine.is_heard(one));
  }
  EXPECT_EQ(held_by(engine), model->bytes());
  engine = headless_engine();
  EXPECT_EQ(model->triangles(), 12U);
}

TEST_F(Loads, OfAssetsAloneFurnishAnotherWorldOnceTheirFilesHaveGone) {
  std::map<std::string, AssetHandle> handles;
  {
    BlitzWorld manifest;
    manifest.add_model("ship", cube_model({}));
    manifest.add_image("paint", "texture", 2, [](int, int) { return glm::u8vec3(255, 0, 0); });
    manifest.add_resource("blue", "material", R"({"color": [0, 0, 255], "fullbright": true})");
    World preload = manifest.play();
    for (const char* id : {"ship", "paint", "blue"}) {
      handles.emplace(id, must(preload.asset(id)));
    }
  }
  BlitzWorld level;
  level.add_floor();
  const auto furnished = [&](LoadOptions options) {
    World world = level.play(std::move(options));
    for (const auto& [id, handle] : handles) {
      must(world.adopt_asset(id, handle));
    }
    return world;
  };
  World world = furnished({.room_to_spawn = 4});
  must(world.spawn_model("ship", {.position = {5, 0, 0}, .surface = "paint"}));
  must(world.spawn_model("ship", {.position = {9, 0, 0}, .surface = "blue"}));
  EXPECT_EQ(must(world.asset("ship")), handles.at("ship"));
  EXPECT_TRUE(fails_with(world.spawn_model("ship", {.surface = "ship"}), "no texture or material"));
  EXPECT_TRUE(fails_with(world.adopt_asset("ship", handles.at("ship")), "id of its own"));
  EXPECT_TRUE(fails_with(world.adopt_asset("boat", handles.at("ship")), "room_to_spawn"));

  must(world.save(scene.folder / "state"));
  EXPECT_TRUE(fails_with(level.play().restore(scene.folder / "state"), "no asset \"ship\""));
  world = furnished({.streaming = {.stress = true}});
  must(world.restore(scene.folder / "state"));
  const auto seen = [&](float x) {
    return middle_pixel(must(world.render(view_from({x, 3, 1}, {x, 1, 0}))));
  };
  EXPECT_GT(seen(5).r, 3 * seen(5).b);
  EXPECT_GT(seen(9).b, 3 * seen(9).r);
  EXPECT_NEAR(must(must(world.ray({5, 9, 0}, {0, -1, 0}, 20))).point.y, 1, 0.01F);
}

TEST_F(Loads, SeeAChangedBufferOfAModelThatAnotherWorldHolds) {
  const std::string model = scene.folder.write("wedge.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"uri": "wedge.bin", "byteLength": 36}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
  const auto write_height = [&](float height) {
    scene.folder.write("wedge.bin", bytes_of(std::array{vec3(0), x_axis, height * y_axis}));
  };
  write_height(1);
  const World first = must(engine.load(model));
  const size_t alone = engine.memory().ready_bytes;
  const World same = must(engine.load(model));
  EXPECT_EQ(engine.memory().ready_bytes, alone);

  write_height(3);
  EXPECT_EQ(must(summarise(engine, model)).bounds.max.y, 3);
  scene.folder.write("wedge.bin", Bytes(5000));
  Engine limited = headless_engine({.limits = {.source_bytes = 5200}});
  EXPECT_TRUE(fails_with(limited.load(model), "limit on source bytes"));
  std::filesystem::remove(scene.folder / "wedge.bin");
  EXPECT_TRUE(fails_with(engine.load(model), "wedge.bin"));
}

TEST_F(Loads, OfAssetsAloneBringTheRequiredThenTheStreamingAndNeverTheManual) {
  Draft manifest;
  for (const Loading loading : {Loading::required, Loading::streaming, Loading::manual}) {
    const Index asset = manifest.add_model(textured_cube(16, std::to_underlying(loading)));
    manifest.description.assets[asset].loading = loading;
  }
  World world = must(manifest.start(engine).take());
  EXPECT_TRUE(must(world.request_asset("0.glb")));
  must(world.finish_loading());
  EXPECT_EQ(world.loading().streaming_progress, 1);
  EXPECT_TRUE(must(world.request_asset("1.glb")));
  EXPECT_FALSE(must(world.request_asset("2.glb")));
  must(world.finish_loading());
  EXPECT_TRUE(must(world.request_asset("2.glb")));
  EXPECT_TRUE(fails_with(world.asset("3.glb"), "no asset"));
}

TEST_F(Loads, BringTheThingsNamedFirstAndTheRestOnceAllowed) {
  bool allowed = false;
  World world = load({.things_first = {"box-2"}, .things_after = [&] { return allowed; }});
  must(world.finish_loading());
  EXPECT_TRUE(status_of(world, "box-2").in);
  EXPECT_FALSE(status_of(world, "box-1").in);
  EXPECT_FALSE(world.loading().things_in);
  must(world.move(id_of(world, "box-1"), {9, 0, 9}));

  allowed = true;
  must(world.finish_loading());
  EXPECT_TRUE(world.loading().things_in);
  EXPECT_EQ(must(must(world.ray({0, 5, 10}, {0, -1, 0}, 9))).thing, id_of(world, "box-1"));
}

TEST_F(Loads, HalveTexturesToTheSizeAsked) {
  EXPECT_EQ(must(load().asset("0.glb")).picture()->width, 128U);
  EXPECT_EQ(must(load({.max_texture_size = 40}).asset("0.glb")).picture()->width, 32U);
}

TEST_F(Loads, AThousandCancelledAndFreedAtRandomLeaveNothingBehind) {
  must(engine.adapter());
  Random random{7};
  std::vector<Load> loads;
  std::vector<World> worlds;
  size_t taken = 0;
  for (int round = 0; round < 1000; ++round) {
    loads.push_back(scene.start(engine, {.streaming = {.enabled = random.next() < 0.3F}}));
    loads.front().wait_for(Seconds(0.01 * random.next()));
    engine.update_loads(Seconds(0.001 * random.next()));
    if (const float choice = random.next(); choice < 0.3F) {
      loads[std::lround(random.next() * (loads.size() - 1))].cancel();
    } else if (choice < 0.5F && !loads.back().error()) {
      must(worlds.emplace_back(must(loads.back().take())).advance(0.02s));
      loads.pop_back();
      ++taken;
    }
    std::erase_if(loads, [&](const Load&) { return loads.size() > 5 || random.next() < 0.3F; });
    std::erase_if(worlds, [&](const World&) { return random.next() < 0.3F; });
  }
  loads.clear();
  worlds.clear();
  EXPECT_GT(taken, 100U);
  EXPECT_EQ(held_by(engine), 0U);
}

TEST_F(Loads, MayBeDestroyedByTheirOwnCallbackAtAnyStage) {
  for (const std::string stage : {"record", "place", "playable"}) {
    std::optional<Load> loading;
    loading = scene.start(engine, {.on_progress = [&](const LoadProgress& step) {
                            if (step.stage == stage) {
                              loading.reset();
                            }
                          }});
    while (loading) {
      engine.update_loads();
    }
    EXPECT_EQ(held_by(engine), 0U) << stage;
  }
}

TEST_F(Loads, LetGoOfTheirCallbacksOnTheCallingThread) {
  std::thread::id freed_on;
  std::shared_ptr<void> witness(nullptr, [&](void*) { freed_on = std::this_thread::get_id(); });
  load({.on_progress = [witness = std::move(witness)](const LoadProgress&) {}});
  engine.wait_for_workers();
  EXPECT_EQ(freed_on, std::this_thread::get_id());
}

TEST_F(Loads, RefuseADescriptionWithNumbersThatWouldBecomeNaN) {
  const std::vector<std::function<void(Draft&)>> flaws{
      [](Draft& own) {
        own.add_vehicle(Vehicle::Kind::motorbike).vehicle =
            Vehicle{.wheels = {{.driven = true}, {}}};
      },
      [](Draft& own) { own.add_box("a", {}).stand = Stand{.facing = NAN}; },
      [](Draft& own) { own.description.look.plain = PlainWorld{.floor_from = 0}; },
      [](Draft& own) {
        own.add_box("a", {});
        own.description.components[0] = {{"Lever", "{oops"}};
      }};
  for (const auto& flaw : flaws) {
    Draft flawed;
    flaw(flawed);
    EXPECT_FALSE(flawed.start(engine).take());
  }
}

}  // namespace
}  // namespace diorama::test
