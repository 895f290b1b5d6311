#include <filesystem>
#include <set>
#include <thread>

#include "core/random.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Scenes : testing::Test {
  Scenes() {
    draft.set_ground(
        grid_mesh(vec2(-60), vec2(60), {12, 12}, [](vec2 at) { return at.x * at.x / 900; }));
    draft.set_place(random_splats(500, {vec3(-5), vec3(5)}, 0.2F));
    draft.add_vehicle(Vehicle::Kind::motorbike);
    const Index model = draft.add_model(cube_model(unlit({1, 0, 0, 1})));
    draft.description.asset_names.push_back({"cube", model});
    for (int box = 0; box < 8; ++box) {
      draft.add_box(text("{}", box), vec3(2, 0.1F, 2) + 0.55F * vec3(box % 2, box / 4, box / 2 % 2),
                    vec3(0.5F), model);
    }
  }

  Scene load(LoadOptions options = {}) {
    options.patient = true;
    return must(must(draft.start(engine, std::move(options)).take()).scene());
  }

  static uint64_t play(World& world, uint64_t seed) {
    Random random{seed};
    const auto any = [&] { return random.between(-1, 1); };
    must(world.spawn_model("cube", {.position = {20 * any(), 3, 20 * any()}}));
    for (int round = 0; round < 3; ++round) {
      must(world.push(world.things()[1 + std::lround(7 * random.next())],
                      {5 * any(), 2, 5 * any()}));
      must(world.drive(id_of(world, "ride"), {random.next(), any()}));
      must(world.walk({2 + any(), 0, 3 + any()}));
      must(world.advance(0.1s));
    }
    return must(world.hash());
  }

  /// Calls `work` with each number below `count`, on four threads.
  static void in_parallel(size_t count, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (size_t number = next++; number < count; number = next++) {
          work(number);
        }
      });
    }
  }

  Draft draft;
  Engine engine = headless_engine({.threads = 3});
};

TEST_F(Scenes, ShareTheirNavmeshesBetweenWorldsOnSeveralThreads) {
  draft.description.navigation = {.cell = 0.3F, .bounds = {{{-9, -1, -9}, {9, 3, 9}}}};
  const Scene scene = load();
  std::vector<uint64_t> hashes(8);
  in_parallel(hashes.size(), [&](size_t number) {
    World world = must(scene.world());
    must(world.wander(must(world.add_character("hen", {{-4, 0.1F, 0}}))));
    must(world.go_to(Vec3{5, 0, 5}));
    must(world.advance(0.5s));
    hashes[number] = must(world.hash());
  });
  EXPECT_EQ(std::ranges::count(hashes, hashes[0]), hashes.size());
}

TEST_F(Scenes, TheEnginesThreadsPlayManyWorldsAndTheFirstFailureIsTold) {
  const Scene scene = load();
  std::vector<uint64_t> hashes(6);
  const Result<> outcome = engine.for_each(hashes.size(), [&](size_t number) -> Result<> {
    World world = must(scene.world());
    hashes[number] = play(world, number);
    return number < 3 ? Result<>() : fail("world {}", number);
  });
  EXPECT_EQ(outcome.error_or(Error()).message, "world 3");
  for (size_t number = 0; number < hashes.size(); ++number) {
    World alone = must(scene.world());
    EXPECT_EQ(play(alone, number), hashes[number]) << number;
  }
}

TEST_F(Scenes, SixtyFourWorldsOnSeveralThreadsGiveTheHashesThatTheyGiveAlone) {
  constexpr size_t count = 64;
  for (const bool streams : {false, true}) {
    SCOPED_TRACE(streams);
    draft.description.collision.by_piece = streams;
    const LoadOptions options{.streaming = {.enabled = streams}};
    const Scene scene = load(options);
    std::vector<uint64_t> hashes(count);
    in_parallel(count, [&](size_t number) {
      World world = must(scene.world());
      hashes[number] = play(world, number);
    });
    EXPECT_EQ(std::set(std::from_range, hashes).size(), count);
    for (size_t number = 0; number < count; ++number) {
      World alone = draft.play(options, 1);
      EXPECT_EQ(play(alone, number), hashes[number]) << number;
    }
  }
}

TEST_F(Scenes, WorldsDrawnOnSeveralThreadsEachGetTheirOwnPicture) {
  const Scene scene = load();
  const auto picture_of = [&](size_t number) {
    World world = must(scene.world());
    RenderOptions view = view_from({static_cast<float>(number), 1, 9}, {0, 0, 0});
    view.place_only = true;
    return must(world.render_images(view)).colour.pixels;
  };
  std::vector<Bytes> pictures(12);
  in_parallel(pictures.size(), [&](size_t number) { pictures[number] = picture_of(number); });
  EXPECT_EQ(std::set(std::from_range, pictures).size(), pictures.size());
  for (size_t number = 0; number < pictures.size(); ++number) {
    EXPECT_EQ(picture_of(number), pictures[number]) << number;
  }
}

TEST_F(Scenes, WhatOneWorldSpawnsIsInItsOwnDescriptionAlone) {
  World first = must(draft.start(engine).take());
  const Description& seen = first.description();
  const size_t loaded = seen.things.size();
  const ThingId made = must(first.spawn_model("cube", {.id = "mine"}));
  must(first.adopt_asset("again", must(first.asset("cube"))));
  EXPECT_EQ(seen.things.at(made.index).id, "mine");

  const Scene scene = must(first.scene());
  first.unload();
  World second = must(scene.world());
  EXPECT_EQ(scene.description().things.size(), loaded);
  EXPECT_EQ(second.description().things.size(), loaded);
  EXPECT_TRUE(fails_with(second.asset("again"), "there is no asset"));
  EXPECT_TRUE(
      fails_with(second.status(must(scene.world()).things()[0]), "not one of this world's"));
  EXPECT_FALSE(engine.is_drawn(second));
}

TEST_F(Scenes, HoldTheThingsThatALoadPutsOffAndNeedTheirFilesNoMore) {
  const Scene scene = load({.things_first = {"ride"}, .things_after = [] { return false; }});
  std::filesystem::remove_all(draft.folder.path());
  World world = must(scene.world());
  EXPECT_TRUE(status_of(world, "7").in);
  EXPECT_FALSE(world.loading().busy);
  EXPECT_EQ(must(world.asset("cube")).triangles(), 12);
}

TEST_F(Scenes, AWorldStreamsWithoutItsEngineBeingUpdated) {
  draft.description.collision.by_piece = true;
  World world = must(must(must(draft.start(engine).take()).scene()).world());
  must(world.move(id_of(world, "0"), {50, 4, 50}));
  for (int step = 0; step < 20'000 && status_of(world, "0").position.y > 3; ++step) {
    must(world.advance(17ms));
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_NEAR(status_of(world, "0").position.y, 2.8, 0.3);
}

TEST_F(Scenes, ASnapshotCarriesOnAsItsWorldDidInThatWorldAndInAnother) {
  const Scene scene = load();
  World world = must(scene.world());
  must(world.get_on(id_of(world, "ride")));
  const uint64_t saved = play(world, 1);
  const Bytes bytes = must(world.snapshot());
  const uint64_t later = play(world, 2);
  World other = must(scene.world());
  for (World* restored : {&world, &other}) {
    must(restored->restore_snapshot(bytes));
    EXPECT_EQ(must(restored->hash()), saved);
    EXPECT_EQ(play(*restored, 2), later);
  }
}

TEST_F(Scenes, ASnapshotThatIsDamagedOrOfAnotherWorldIsRefusedAndChangesNothing) {
  World world = must(load().world());
  Bytes bytes = must(world.snapshot());
  const uint64_t before = play(world, 1);
  for (size_t at = 0; at < bytes.size(); at += 1 + at / 16) {
    EXPECT_FALSE(world.restore_snapshot(std::span(bytes).first(at))) << at;
    bytes[at] ^= 1;
    EXPECT_FALSE(world.restore_snapshot(bytes)) << at;
    bytes[at] ^= 1;
  }
  bytes[std::string_view("diorama.snapshot").size()] = 2;
  EXPECT_TRUE(fails_with(world.restore_snapshot(bytes), "made by a newer Diorama"));
  draft.description.things.back().id = "other";
  EXPECT_TRUE(fails_with(world.restore_snapshot(must(draft.play().snapshot())),
                         "does not match this world's thing \"7\""));
  EXPECT_EQ(must(world.hash()), before);
}

}  // namespace
}  // namespace diorama::test
