#include "core/random.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct SavedStates : testing::Test {
  SavedStates() {
    scene.set_ground(
        grid_mesh(vec2(-99), vec2(99), {20, 20}, [](vec2 at) { return at.x * at.x / 900; }));
    scene.add_vehicle(Vehicle::Kind::motorbike);
    for (int box = 0; box < 120; ++box) {
      scene.add_box(text("{}", box),
                    vec3(2, 0.1F, 2) + 0.55F * vec3(box % 5, box / 25, box / 5 % 5));
    }
  }

  static uint64_t play(World& world, uint64_t seed) {
    Random random{seed};
    const auto any = [&] { return random.between(-1, 1); };
    for (int round = 0; round < 12; ++round) {
      must(world.push(world.things()[1 + std::lround(119 * random.next())],
                      {5 * any(), 2, 5 * any()}));
      must(world.drive(id_of(world, "ride"), {random.next(), any()}));
      must(world.walk({2 + any(), 0, 3 + any()}));
      must(world.advance(0.21s));
    }
    return must(world.hash());
  }

  std::string with(const std::string& old, const std::string& replacement) const {
    std::string saved = scene.folder.read("state.json");
    return scene.folder.write("edited.json",
                              saved.replace(saved.find(old), old.size(), replacement));
  }

  Draft scene;
  std::string file = scene.folder / "state.json";
};

TEST_F(SavedStates, TheSameCommandsGiveTheSameHashOnAnyNumberOfThreads) {
  std::vector<uint64_t> hashes;
  for (const auto& [threads, seed] : {std::pair{1, 1}, {2, 1}, {5, 1}, {2, 2}}) {
    World world = scene.play({}, threads);
    hashes.push_back(play(world, seed));
  }
  EXPECT_EQ(hashes[0], hashes[1]);
  EXPECT_EQ(hashes[0], hashes[2]);
  EXPECT_NE(hashes[0], hashes[3]);
}

TEST_F(SavedStates, CarryOnAsTheWorldDidInItAndInAFreshOne) {
  for (const bool by_piece : {false, true}) {
    SCOPED_TRACE(by_piece);
    scene.description.collision.by_piece = by_piece;
    World world = scene.play();
    const uint64_t saved = play(world, 1);
    must(world.save(file));
    const uint64_t later = play(world, 2);

    World fresh = scene.play({}, 1);
    for (World* restored : {&world, &fresh}) {
      must(restored->restore(file));
      EXPECT_EQ(must(restored->hash()), saved);
      EXPECT_EQ(play(*restored, 2), later);
    }
  }
}

TEST_F(SavedStates, KeepTheRider) {
  World world = scene.play();
  must(world.get_on(id_of(world, "ride")));
  play(world, 1);
  must(world.save(file));
  World fresh = scene.play();
  must(fresh.restore(file));
  EXPECT_EQ(fresh.player().riding, id_of(fresh, "ride"));
  EXPECT_EQ(play(fresh, 2), play(world, 2));
}

TEST_F(SavedStates, FromAnotherBuildOpenByTheirPlainMembers) {
  World world = scene.play();
  const uint64_t saved = play(world, 1);
  must(world.save(file));
  World fresh = scene.play();
  must(fresh.restore(with(R"("seal": ")", R"("seal": "other)")));
  EXPECT_EQ(must(fresh.hash()), saved);
}

TEST_F(SavedStates, ThatDoNotFitAreRefusedAndChangeNothing) {
  World world = scene.play();
  must(world.save(file));
  const uint64_t before = play(world, 1);
  EXPECT_TRUE(
      fails_with(world.restore(with(R"("version": 1)", R"("version": 2)")), "newer Diorama"));
  EXPECT_TRUE(
      fails_with(world.restore(with(R"("world": "scene")", R"("world": "x")")), "this world is"));
  EXPECT_TRUE(fails_with(world.restore(with(R"("id": "7")", R"("id": "x")")), "things[8]"));
  EXPECT_TRUE(fails_with(
      world.restore(scene.folder.write("cut.json", scene.folder.read("state.json").substr(0, 999))),
      "cut.json"));
  EXPECT_EQ(must(world.hash()), before);
}

TEST(RealSavedStates, KeepPiecesAndJointsOnTheirWay) {
  NEEDS_REAL_DATA();
  Engine engine = headless_engine();
  World world = must(engine.load(real_data("worlds/cathedral")));
  World fresh = must(engine.load(real_data("worlds/cathedral")));
  must(world.break_apart(id_of(world, "stone-urn.cover"), {1, 1, 0}));
  must(world.use(must(world.find("chest"))));
  must(world.advance(0.3s));
  const Folder folder;
  must(world.save(folder / "state"));
  must(fresh.restore(folder / "state"));
  for (World* each : {&world, &fresh}) {
    must(each->advance(4s));
  }
  EXPECT_EQ(must(fresh.hash()), must(world.hash()));
}

TEST_F(SavedStates, OpenInAWorldWithLessRoomToSpawn) {
  World world = scene.play();
  play(world, 1);
  must(world.save(file));
  World smaller = scene.play({.room_to_spawn = 0});
  must(smaller.restore(file));
  EXPECT_EQ(must(smaller.hash()), must(world.hash()));
  must(smaller.advance(0.1s));
  EXPECT_TRUE(smaller.player().on_ground);
}

TEST_F(SavedStates, KeepAWalkerSlidingDownASteepSlope) {
  Draft steep;
  steep.set_ground(grid_mesh(vec2(-50), vec2(50), {1, 1}, [](vec2 at) { return 2 * at.x; }));
  World world = steep.play();
  must(world.teleport({0, 0.5F, 0}));
  must(world.advance(0.7s));
  must(world.save(file));
  must(world.advance(0.5s));
  World other = steep.play();
  must(other.restore(file));
  EXPECT_FALSE(other.player().on_ground);
  must(other.advance(0.5s));
  EXPECT_EQ(must(other.hash()), must(world.hash()));
}

TEST_F(SavedStates, KeepTheSignOfAZero) {
  scene.add_box("turned", {9, 2, 9}).placement.rotation = {-0.0F, -0.6F, -0.0F, 0.8F};
  World world = scene.play();
  const uint64_t before = must(world.hash());
  must(world.save(file));
  must(world.restore(file));
  EXPECT_EQ(must(world.hash()), before);
}

}  // namespace
}  // namespace diorama::test
