#include <algorithm>

#include "core/random.h"
#include "support/test.h"
#include "world/things/motion_tracker.h"

namespace diorama::test {
namespace {

std::string found_by(const World& world, std::string_view words) {
  const std::optional<ThingId> thing = world.find(words);
  return thing ? world.description().things[thing->index].id : "nothing";
}

Thing& add_fixed(Draft& scene, const std::string& id, vec3 base, vec3 size) {
  Thing& thing = scene.add_box(id, base, size);
  thing.loose = false;
  thing.body = {};
  return thing;
}

TEST(Find, TakesWordsAsPeopleSayThem) {
  Draft scene;
  for (const auto& [id, label, kind] : {std::array{"t1", "table lamp", "lamp"},
                                        {"t2", "steamer trunk", "chest"},
                                        {"t3", "side table", "furniture"},
                                        {"t4", "Shelf", "furniture"},
                                        {"t5", "glasses", "eyewear"},
                                        {"t6", "glass", "cup"}}) {
    Thing& thing = scene.add_box(id, x_axis * (1.0F * scene.description.things.size()));
    thing.label = label;
    thing.kind = kind;
  }
  const World world = scene.play();
  for (const auto& [words, id] : {std::pair{"the trunk", "t2"},
                                  {"  A Steamer-Trunk! ", "t2"},
                                  {"chests", "t2"},
                                  {"the table", "t3"},
                                  {"lamps", "t1"},
                                  {"those shelves", "t4"},
                                  {"glasses", "t5"},
                                  {"a glass", "t6"},
                                  {"t3", "t3"},
                                  {"the", "nothing"},
                                  {"", "nothing"},
                                  {"piano", "nothing"}}) {
    EXPECT_EQ(found_by(world, words), id) << words;
  }
}

TEST(Near, AgreesWithLookingAtEveryThingAsTheyMove) {
  Draft scene;
  Random random{3};
  const auto somewhere = [&] { return vec3(random.between(-40, 40), 0, random.between(-40, 40)); };
  for (int box = 0; box < 200; ++box) {
    scene.add_box(text("{}", box), somewhere(), vec3(box % 20 == 0 ? 9 : 0.5F));
  }
  World world = scene.play();
  for (int round = 0; round < 40; ++round) {
    must(world.move(world.things()[round], to_public(somewhere())));
    const vec3 point = somewhere();
    const float radius = random.between(0, 30);
    const auto distance = [&](ThingId id) {
      return to_glm(must(world.status(id)).box).distance_to(point);
    };
    std::vector<ThingId> expected = world.things();
    std::erase_if(expected, [&](ThingId id) { return distance(id) > radius; });
    std::ranges::stable_sort(expected, {}, distance);
    EXPECT_EQ(must(world.near(to_public(point), radius)), expected);
  }
}

TEST(StandFor, IsTheRecordsOrElseTheFreeSideNearestTheAsker) {
  Draft scene;
  TriangleMesh ground = grid_mesh(vec2(-10), vec2(10), {1, 1});
  add_block(ground, {0.6F, 0, -3}, {0.8F, 3, 3});
  scene.set_ground(ground);
  scene.add_box("crate", vec3(0));
  add_fixed(scene, "wardrobe", {-5, 0, 0}, vec3(1)).stand = Stand{{-4, 0, 1}, 270};
  const World world = scene.play();

  const Stand authored = must(world.stand_for(id_of(world, "wardrobe"), Vec3{-9, 0, 0}));
  EXPECT_TRUE(is_near(authored.position, {-4, 0, 1}));
  EXPECT_EQ(authored.facing, 270);
  const Stand open = must(world.stand_for(id_of(world, "crate"), Vec3{-3, 0, 0}));
  EXPECT_TRUE(is_near(open.position, {-0.85F, 0, 0}, 0.01F));
  EXPECT_NEAR(open.facing, 90, 0.1F);
  EXPECT_LT(must(world.stand_for(id_of(world, "crate"), Vec3{5, 0, 0})).position.x, 0.3F);
}

TEST(Things, SleepWhereTheyWerePlacedUnlessAskedToSettle) {
  Draft scene;
  scene.add_box("box", {0, 1, 0});
  World still = scene.play();
  must(still.advance(2s));
  EXPECT_EQ(status_of(still, "box").position, (Vec3{0, 1, 0}));
  EXPECT_EQ(still.events().size(), 1U);
  EXPECT_EQ(events_of<event::Loaded>(still).size(), 1U);

  World settled = scene.play({.settle = true});
  must(settled.advance(3s));
  EXPECT_TRUE(is_near(status_of(settled, "box").position, vec3(0), 0.01F));
  EXPECT_TRUE(status_of(settled, "box").asleep);
}

TEST(Things, ArePushedMovedAndReset) {
  Draft scene;
  scene.add_box("box", {0, 1, 0}).body.mass = 4;
  World world = scene.play();
  const ThingId box = id_of(world, "box");
  must(world.push(box, {8, 0, 0}));
  EXPECT_TRUE(is_near(status_of(world, "box").velocity, {2, 0, 0}));

  must(world.advance(4s));
  const auto hits = events_of<event::Hit>(world);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_GT(hits[0].strength, 0.5F);
  EXPECT_TRUE(is_near(events_of<event::Moved>(world).back().position,
                      to_glm(status_of(world, "box").position), 0.01F));

  must(world.move(box, {5, 0, 5}));
  must(world.advance(1s));
  EXPECT_TRUE(is_near(status_of(world, "box").position, {5, 0, 5}, 0.01F));
  EXPECT_TRUE(events_of<event::Hit>(world).empty());

  must(world.reset());
  must(world.advance(1s));
  EXPECT_EQ(status_of(world, "box").position, (Vec3{0, 1, 0}));
  EXPECT_EQ(events_of<event::Moved>(world).size(), 1U);
}

TEST(Things, FallWhenWhatTheyRestOnIsTakenAway) {
  Draft scene;
  scene.add_box("under", vec3(0));
  scene.add_box("over", {0, 0.5F, 0});
  World world = scene.play();
  must(world.move(id_of(world, "under"), {3, 0, 0}));
  must(world.advance(2s));
  EXPECT_NEAR(status_of(world, "over").position.y, 0, 0.01F);
}

TEST(Things, SlideAsTheirMaterialDoes) {
  Draft scene;
  scene.add_box("glass", vec3(0), {1, 0.2F, 1}).body.material = "glass";
  scene.add_box("wood", {0, 0, 3}, {1, 0.2F, 1});
  World world = scene.play();
  for (const ThingId thing : world.things()) {
    must(world.push(thing, {4, 0, 0}));
  }
  must(world.advance(3s));
  EXPECT_GT(status_of(world, "glass").position.x, 1.2F * status_of(world, "wood").position.x);
}

TEST(Things, RefuseWhatCannotBeDoneAndStayAsTheyWere) {
  Draft scene;
  scene.add_box("box", vec3(0));
  add_fixed(scene, "wall", {3, 0, 0}, vec3(1));
  World world = scene.play();
  const World other = scene.play();
  const uint64_t before = must(world.hash());
  EXPECT_TRUE(fails_with(world.push(id_of(world, "wall"), {1, 0, 0}), "is fixed"));
  EXPECT_TRUE(fails_with(world.push(id_of(world, "box"), {NAN, 0, 0}), "the impulse"));
  EXPECT_TRUE(fails_with(world.move(id_of(other, "box"), {}), "not one of this world's"));
  EXPECT_TRUE(fails_with(world.drive(id_of(world, "box"), {1}), "does not drive"));
  EXPECT_TRUE(fails_with(world.advance(-1s), "the time"));
  EXPECT_EQ(must(world.hash()), before);

  const ThingId box = id_of(world, "box");
  world.unload();
  EXPECT_TRUE(std::holds_alternative<event::Unloaded>(world.events().back()));
  EXPECT_TRUE(fails_with(world.status(box), "unloaded"));
}

TEST(Things, AreDrawnInTheFormAskedForIfTheyHaveIt) {
  Draft scene;
  const Index red = scene.add_model(cube_model(unlit({1, 0, 0, 1})));
  const Index green = scene.add_splats(
      std::array{Splat{.centre = {0, 0.25F, 0}, .size = vec3(0.3F), .colour = {0, 1, 0}}});
  scene.add_box("both", vec3(0), vec3(0.5F), red).forms.splat.full.asset = green;
  scene.add_box("mesh", {5, 0, 0}, vec3(0.5F), red);
  World world = scene.play();
  const auto seen = [&](float x) {
    return middle_pixel(must(world.render(view_from({x, 0.25F, -2}, {x, 0.25F, 0}))));
  };
  EXPECT_GT(seen(0).r, 200);
  must(world.draw_things_as(ThingsForm::splat));
  EXPECT_GT(seen(0).g, 200);
  EXPECT_GT(seen(5).r, 200);
  must(world.draw_things_as(ThingsForm::record));
  EXPECT_LT(seen(0).g, 20);
}

TEST(Rays, NameLooseAndFixedThingsAndIgnoreThePlayer) {
  Draft scene;
  scene.add_box("box", vec3(0));
  add_fixed(scene, "rug", {4, 0, 0}, {1, 0.01F, 1});
  const World world = scene.play();
  const RayHit hit = must(must(world.ray({0, 0.25F, -6}, {0, 0, 5}, 10)));
  EXPECT_EQ(hit.thing, id_of(world, "box"));
  EXPECT_TRUE(is_near(hit.point, {0, 0.25F, -0.25F}));
  EXPECT_TRUE(is_near(hit.normal, -z_axis));
  EXPECT_EQ(must(must(world.ray({4, 1, 0}, {0, -1, 0}, 2))).thing, id_of(world, "rug"));
  EXPECT_FALSE(must(world.ray({0, 0.25F, -6}, {0, 0, 1}, 5)));
}

struct Tracker : testing::Test {
  Tracker() { tracker.placed(pose, tuning); }

  world::MotionStep go(float speed) {
    pose.position.x += speed / 60;
    return tracker.step(pose, 1.0F / 60, tuning);
  }
  void wait(float seconds, float speed) {
    for (int step = 0; step < 60 * seconds; ++step) {
      go(speed);
    }
  }

  MotionTuning tuning;
  Pose pose{{0, 1, 0}};
  world::MotionTracker tracker;
};

TEST_F(Tracker, FindsNothingInAThingThatHasNotMoved) {
  const world::MotionStep step = tracker.step(pose, 1, tuning);
  EXPECT_EQ(step.hit, 0);
  EXPECT_FALSE(step.moved);
}

TEST_F(Tracker, KeepsQuietWhileSettlingAndAfterAKnock) {
  EXPECT_EQ(go(2).hit, 0);
  wait(1, 2);
  EXPECT_EQ(go(1.5F).hit, 0) << "too soft";
  EXPECT_NEAR(go(0.5F).hit, 0.25F, 0.001F);
  EXPECT_EQ(go(9).hit, 0) << "too soon";
  wait(0.4F, 9);
  EXPECT_EQ(go(8).hit, 0) << "no harder than the last";
  wait(2, 8);
  EXPECT_EQ(go(0).hit, 1);
}

TEST_F(Tracker, ReportsAMovingThingFourTimesASecond) {
  int reports = 0;
  for (int step = 0; step < 120; ++step) {
    reports += go(1).moved ? 1 : 0;
  }
  EXPECT_EQ(reports, 8);
}

}  // namespace
}  // namespace diorama::test
