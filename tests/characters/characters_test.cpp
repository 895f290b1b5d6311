#include "core/random.h"
#include "support/inputs/blitz.h"
#include "support/inputs/level.h"
#include "support/inputs/rooms.h"
#include "support/inputs/walks.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Characters : testing::Test {
  Characters() { add_block(ground, {-30, -1, -30}, {30, 0, 30}); }

  World play(unsigned threads = 2) {
    draft.set_ground(ground);
    return draft.play({}, threads);
  }
  static ThingId add(World& world, const std::string& id, Vec3 at, const CharacterBody& body = {}) {
    return must(world.add_character(id, {at, 0}, body));
  }
  static Vec3 place_of(const World& world, Who who) { return must(world.character(who)).position; }

  Draft draft;
  TriangleMesh ground;
};

TEST_F(Characters, AreThingsThatRaysHitAndThePlayerIsNot) {
  World world = play();
  const ThingId dog = add(world, "dog", {0, 0, 2}, {.radius = 0.2F, .height = 0.6F});
  EXPECT_EQ(world.things(), std::vector{dog});
  const RayHit hit = must(must(world.ray({0, 0.3F, -9}, {0, 0, 1}, 20)));
  EXPECT_EQ(hit.thing, dog);
  EXPECT_NEAR(hit.point.z, 1.8F, 0.01F);
  EXPECT_NEAR(must(world.body(dog)).eye_height.value_or(0), 0.54F, 0.01F);
  EXPECT_NEAR(world.camera({.who = "dog"}).eye.y, 0.54F, 0.01F);
  must(world.move(dog, {5, 0, 5}, {.yaw = 90}));
  EXPECT_TRUE(is_near(place_of(world, dog), {5, 0, 5}));
  EXPECT_NEAR(must(world.character(dog)).facing, 90, 0.01F);
  must(world.remove(dog));
  EXPECT_TRUE(fails_with(world.jump(dog), "has been removed"));
  EXPECT_FALSE(must(world.ray({5, 0.3F, 0}, {0, 0, 1}, 20)));
  must(world.reset());
  EXPECT_TRUE(is_near(place_of(world, dog), {0, 0, 2}));
}

TEST_F(Characters, AreRefusedWithTheReason) {
  draft.add_box("box", {4, 0, 0});
  World world = play();
  EXPECT_TRUE(fails_with(world.add_character("player", {}), "another id"));
  EXPECT_TRUE(fails_with(world.add_character("box", {}), "already"));
  EXPECT_TRUE(fails_with(world.add_character("a", {}, {.radius = NAN}), "radius needs to be"));
  EXPECT_TRUE(fails_with(world.add_character("a", {}, {.model = "absent.glb"}), "absent.glb"));
  EXPECT_TRUE(
      fails_with(world.set_body({.model = "figure", .clips = CharacterClips{.walk = "Strut"}}),
                 R"(no animation "Strut", only "Idle")"));
  EXPECT_TRUE(fails_with(world.walk({}, id_of(world, "box")), "is no character"));
  EXPECT_TRUE(fails_with(world.render({.who = "box"}), "no character"));
  EXPECT_EQ(world.things().size(), 1);
  EXPECT_EQ(must(world.body()).model, "");
}

TEST_F(Characters, FitWhereTheirOwnBodiesDo) {
  add_block(ground, {-30, 0.8F, 0}, {30, 3, 0.5F});
  add_block(ground, {-30, 0, 4}, {30, 0.15F, 9});
  World world = play();
  const ThingId cat = add(world, "cat", {3, 0, -3}, {.radius = 0.15F, .height = 0.5F});
  const ThingId disc =
      add(world, "disc", {6, 0, -3}, {.radius = 0.17F, .height = 0.1F, .step_height = 0.02F});
  for (const Who who : {Who(), Who(cat), Who(disc)}) {
    must(world.walk({0, 0, 2}, who));
  }
  must(world.advance(5s));
  EXPECT_NEAR(world.player().position.z, -0.32F, 0.02F);
  EXPECT_GT(place_of(world, cat).z, 6);
  EXPECT_NEAR(place_of(world, disc).z, 3.81F, 0.03F);
  EXPECT_TRUE(must(world.path({0, 0, -3}, {0, 0.15F, 6}, cat)).complete);
  EXPECT_FALSE(must(world.path({0, 0, -3}, {0, 0.15F, 6}, disc)).complete);
}

TEST_F(Characters, BlockEachOtherAndTellWhatTheyBumpInto) {
  add_block(ground, {4, 0, -9}, {5, 1, 9});
  draft.description.things.push_back({.id = "counter", .box = {{4, 0, -9}, {5, 1, 9}}});
  World world = play();
  const ThingId guard = add(world, "guard", {0, 0, 0});
  must(world.walk({0, 0, 1.5F}));
  must(world.advance(0.5s));
  EXPECT_TRUE(is_near(world.player().velocity, {0, 0, 1.5F}));
  EXPECT_FALSE(world.player().blocked);
  must(world.advance(3s));
  EXPECT_NEAR(world.player().position.z, -0.62F, 0.02F);
  EXPECT_TRUE(is_near(world.player().velocity, vec3(0), 0.01F));
  EXPECT_EQ(world.player().blocked_by, guard);
  must(world.stop());
  must(world.walk({0, 0, -1}, guard));
  must(world.advance(0.5s));
  EXPECT_TRUE(must(world.character(guard)).blocked_by_player);
  EXPECT_FALSE(world.player().blocked);
  must(world.walk({2, 0, 0}));
  must(world.advance(3s));
  EXPECT_EQ(world.player().blocked_by, id_of(world, "counter"));
}

TEST_F(Characters, AreHitByWhatIsThrown) {
  draft.add_box("block", {0, 1, -6}, vec3(0.2F)).body.mass = 30;
  draft.add_box("ball", {4, 1, -6}, vec3(0.2F));
  World world = play();
  add(world, "other", {4, 0, -3});
  for (const char* id : {"block", "ball"}) {
    must(world.set_velocity(id_of(world, id), {0, 1, 10}));
  }
  must(world.advance(2s));
  EXPECT_LT(status_of(world, "block").position.z, -3);
  EXPECT_LT(status_of(world, "ball").position.z, -3);
  EXPECT_FALSE(events_of<event::Hit>(world).empty());
}

TEST_F(Characters, NeverGoFasterThanAskedAlongAWallThatLeans) {
  for (const float lean : {-0.6F, -0.2F, 0.2F, 0.6F, 1.5F}) {
    TriangleMesh slanted = ground;
    add_sheet(slanted, {1, 0, -20}, 50.0F * z_axis, {lean, 3, 0});
    Draft own;
    own.set_ground(slanted);
    World world = own.play();
    must(world.walk({2, 0, 2}));
    float fastest = 0;
    for (int step = 0; step < 200; ++step) {
      const Vec3 before = world.player().position;
      must(world.advance(Seconds(1.0 / 60)));
      fastest = std::max(fastest, 60 * apart(before, world.player().position));
    }
    EXPECT_LT(fastest, 2.85F) << lean;
    EXPECT_GT(world.player().position.z, 3) << lean;
  }
}

TEST_F(Characters, AreTeleportedOutOfWhatIsSolid) {
  add_block(ground, {2, 0, -2}, {3.2F, 0.9F, 2});
  World world = play();
  must(world.teleport({2.4F, 0, 0}));
  EXPECT_TRUE(is_near(world.player().position, {1.65F, 0, 0}, 0.1F));
  must(world.teleport({2.4F, 0.9F, 0}));
  EXPECT_TRUE(is_near(world.player().position, {2.4F, 0.9F, 0}));
}

TEST_F(Characters, GoRoundLooseThingsAndEachOther) {
  draft.add_box("guitar", {0, 0, 0}, {0.4F, 1, 0.4F}).body.mass = 5;
  World world = play();
  const ThingId idler = add(world, "idler", {0.2F, 0, 2});
  const ThingId comer = add(world, "comer", {0, 0, 9});
  must(world.go_to(Vec3{0, 0, 12}));
  must(world.go_to(Vec3{0, 0, -6}, comer));
  int bumps = 0;
  for (int step = 0; step < 600; ++step) {
    must(world.advance(Seconds(1.0 / 60)));
    bumps += int{world.player().blocked} + int{must(world.character(comer)).blocked};
  }
  EXPECT_TRUE(is_near(world.player().position, {0, 0, 12}, 0.05F));
  EXPECT_TRUE(is_near(place_of(world, comer), {0, 0, -6}, 0.05F));
  EXPECT_TRUE(is_near(place_of(world, idler), {0.2F, 0, 2}, 0.01F));
  EXPECT_TRUE(is_near(status_of(world, "guitar").position, vec3(0)));
  EXPECT_LT(bumps, 10);
}

TEST_F(Characters, TakeTurnsInADoorAndAnotherDoorWhenOneIsBlocked) {
  add_block(ground, {-30, 0, -0.5F}, {-0.45F, 3, 0.5F});
  add_block(ground, {0.45F, 0, -0.5F}, {6, 3, 0.5F});
  add_block(ground, {7, 0, -0.5F}, {30, 3, 0.5F});
  World world = play();
  const ThingId other = add(world, "other", {0, 0, 0});
  must(world.go_to(Vec3{0, 0, 3}));
  EXPECT_TRUE(arrives(world));
  EXPECT_TRUE(is_near(place_of(world, other), vec3(0), 0.02F));
  add(world, "porter", {6.5F, 0, 0});
  must(world.teleport({0, 0, -3}, other));
  must(world.go_to(Vec3{0, 0, -4}));
  must(world.go_to(Vec3{0, 0, 4}, other));
  must(world.advance(20s));
  EXPECT_TRUE(is_near(world.player().position, {0, 0, -4}, 0.05F));
  EXPECT_TRUE(is_near(place_of(world, other), {0, 0, 4}, 0.05F));
}

TEST_F(Characters, FollowWanderAndStop) {
  add_block(ground, {-4, 0, 0}, {4, 3, 0.2F});
  World world = play();
  const ThingId dog = add(world, "dog", {0, 0, -5});
  const ThingId hen = add(world, "hen", {15, 0, 15});
  must(world.follow(dog));
  must(world.wander(hen, 3));
  must(world.teleport({0, 0, 0.6F}));
  float walked = 0;
  for (int second = 0; second < 30; ++second) {
    const Vec3 before = place_of(world, hen);
    must(world.advance(1s));
    walked += apart(before, place_of(world, hen));
    EXPECT_LT(apart(place_of(world, hen), {15, 0, 15}), 3.1F);
    EXPECT_TRUE(events_of<event::CharacterArrived>(world).empty());
  }
  EXPECT_GT(walked, 10);
  EXPECT_GT(place_of(world, dog).z, 0.2F) << "it has come round the wall";
  EXPECT_NEAR(apart(place_of(world, dog), world.player().position), 1.5F, 0.5F);
  must(world.stop(dog));
  must(world.teleport({-9, 0, -9}));
  must(world.advance(1s));
  EXPECT_FALSE(must(world.character(dog)).going);
}

TEST_F(Characters, WhoFollowMakeRoomInACorridor) {
  add_block(ground, {-3, 0, -6}, {-0.45F, 3, 0});
  add_block(ground, {0.45F, 0, -6}, {3, 3, 0});
  World world = play();
  must(world.follow(add(world, "dog", {0, 0, -1.5F})));
  must(world.walk({0, 0, 1.5F}));
  must(world.advance(8s));
  EXPECT_GT(world.player().position.z, 3);
}

TEST_F(Characters, HaveTheirOwnItemsEventsAndSeats) {
  draft.add_box("key", {9, 0, 0});
  draft.description.pickups[0] = {"key"};
  draft.add_vehicle(Vehicle::Kind::motorbike);
  World world = play();
  const ThingId maid = add(world, "maid", {8, 0, 0});
  const ThingId ride = id_of(world, "ride");
  must(world.use(id_of(world, "key"), maid));
  must(world.get_on(ride, "", maid));
  EXPECT_TRUE(fails_with(world.get_on(ride), R"("maid" is riding "ride" already)"));
  must(world.drive(ride, {1}));
  must(world.advance(2s));
  EXPECT_TRUE(events_of<event::PickedUp>(world).empty());
  EXPECT_EQ(events_of<event::CharacterPickedUp>(world).at(0).who, maid);
  EXPECT_EQ(world.inventory(maid), std::vector<std::string>{"key"});
  EXPECT_TRUE(world.inventory().empty());
  EXPECT_GT(status_of(world, "maid").position.z, 3);
  must(world.get_off(ride, maid));
  EXPECT_LT(apart(status_of(world, "maid").position, status_of(world, "ride").position), 2);
  must(world.reset());
  EXPECT_TRUE(world.inventory(maid).empty());
}

TEST_F(Characters, SetOffZonesButSpendNoneThatIsThePlayers) {
  BlitzWorld blitz;
  blitz.add_floor();
  blitz.entities.emplace_back(R"({"id": "trap", "transform": {"position": [9, 0, 0]},
      "components": [{"type": "zone", "size": [2, 2, 2], "trigger": {"once": true}}]})");
  World world = blitz.play();
  const ThingId scout = add(world, "scout", {9, 0, 0});
  must(world.advance(0.1s));
  EXPECT_EQ(events_of<event::Entered>(world).at(0).other, scout);
  must(world.teleport({8.2F, 0, 0}));
  must(world.advance(0.1s));
  EXPECT_EQ(events_of<event::Entered>(world).at(0).other, std::nullopt);
}

TEST_F(Characters, CarryPutDownAndThrow) {
  draft.add_box("box", {0, 0, -2}, vec3(0.3F)).body.mass = 4;
  draft.add_box("safe", {1, 0, -3}).body.mass = 90;
  draft.add_box("far", {0, 0, 9});
  add_block(ground, {3, 0, -1}, {4, 0.8F, 1});
  World world = play();
  const ThingId box = id_of(world, "box");
  EXPECT_TRUE(fails_with(world.pick_up(id_of(world, "safe")), "weighs 90 kg"));
  EXPECT_TRUE(fails_with(world.pick_up(id_of(world, "far")), "reaches 2 m"));
  EXPECT_TRUE(fails_with(world.put_down(), "holding nothing"));
  must(world.pick_up(box));
  must(world.go_to(Vec3{2.4F, 0, 0}));
  EXPECT_TRUE(arrives(world));
  EXPECT_EQ(world.player().holding, box);
  EXPECT_GT(status_of(world, "box").position.y, 0.8F);
  EXPECT_TRUE(fails_with(world.put_down(Vec3{3.4F, 0.3F, 0}), "the player"));
  must(world.put_down(Vec3{3.4F, 0.8F, 0}, 30));
  must(world.advance(1s));
  EXPECT_TRUE(is_near(status_of(world, "box").position, {3.4F, 0.8F, 0}, 0.02F));
  EXPECT_NEAR(status_of(world, "box").yaw, 30, 1);
  must(world.pick_up(box));
  must(world.teleport({-9, 0, 0}));
  must(world.advance(1s));
  must(world.put_down());
  must(world.advance(1s));
  EXPECT_NEAR(status_of(world, "box").position.y, 0, 0.01F);
  must(world.pick_up(box));
  must(world.advance(1s));
  must(world.throw_thing({-6, 2, 0}));
  must(world.advance(2s));
  EXPECT_LT(status_of(world, "box").position.x, -12);
}

TEST_F(Characters, CannotPushWhatTheyCarryThroughAWallOrTakeItFromBehindOne) {
  add_sheet(ground, {-30, 0, 0}, 60.0F * x_axis, 3.0F * y_axis);
  draft.add_box("cup", {0, 0, -2}, vec3(0.08F)).body.mass = 0.2F;
  draft.add_box("hidden", {0, 0, 0.5F});
  World world = play();
  must(world.pick_up(id_of(world, "cup")));
  Random random;
  for (int round = 0; round < 200; ++round) {
    must(world.walk({random.between(-0.3F, 0.3F), 0, 9}));
    must(world.look(random.between(-180, 180), random.between(-80, 80)));
    must(world.advance(0.1s));
    ASSERT_LT(status_of(world, "cup").position.z, 0.05F) << round;
  }
  must(world.look(0));
  must(world.advance(1s));
  must(world.move(id_of(world, "cup"), {9, 0, -9}));
  EXPECT_FALSE(world.player().holding);
  must(world.advance(0s));
  EXPECT_EQ(events_of<event::Dropped>(world).size(), 1);
  EXPECT_TRUE(fails_with(world.pick_up(id_of(world, "hidden")), "something solid"));
}

TEST_F(Characters, GiveOneHashOnAnyThreadsAndAfterARestore) {
  add_block(ground, {2, 0, 2}, {5, 0.3F, 5});
  draft.add_vehicle(Vehicle::Kind::motorbike);
  for (int box = 0; box < 6; ++box) {
    draft.add_box(text("box-{}", box), {box - 3.0F, 0, -4}, vec3(0.3F)).body.mass = 1 + 4 * box;
  }
  const auto begin = [&](unsigned threads) {
    World world = play(threads);
    for (int number = 0; number < 8; ++number) {
      const ThingId who = add(world, text("{}", number), {number - 4.0F, 0, -5},
                              {.radius = 0.2F + 0.1F * (number % 2)});
      must(number < 3 ? world.pick_up(id_of(world, text("box-{}", number)), who) : Result<>());
      must(number == 7 ? world.get_on(id_of(world, "ride"), "", who) : world.wander(who, 4));
    }
    must(world.follow({}, id_of(world, "1")));
    must(world.drive(id_of(world, "ride"), {0.3F, 0.8F}));
    must(world.advance(2s));
    return world;
  };
  World world = begin(2);
  World other = begin(1);
  World fresh = play();
  for (int round = 0; round < 6; ++round) {
    ASSERT_EQ(must(world.hash()), must(other.hash())) << round;
    must(world.save(draft.folder / "state"));
    must(round % 2 == 0 ? fresh.restore(draft.folder / "state")
                        : fresh.restore_snapshot(must(world.snapshot())));
    ASSERT_EQ(must(world.hash()), must(fresh.hash())) << round;
    for (World* each : {&world, &other, &fresh}) {
      must(each->advance(1.3s));
    }
    ASSERT_EQ(must(world.hash()), must(fresh.hash())) << round;
  }
  EXPECT_TRUE(must(world.character(id_of(world, "0"))).holding);
}

TEST_F(Characters, HaveAThirdPersonCameraThatStaysOutOfWalls) {
  TriangleMesh room;
  add_block(room, {-1.5F, 0, -4}, {1.5F, 1.9F, -1});
  draft.set_ground(room);
  World world = draft.play();
  must(world.set_camera({CharacterCamera::Mode::third}));
  Random random;
  for (int round = 0; round < 300; ++round) {
    must(world.walk({random.between(-5, 5), 0, random.between(-5, 5)}));
    must(world.look(random.between(0, 360), random.between(-89, 89)));
    must(world.jump());
    must(world.advance(0.2s));
    const vec3 eye = to_glm(world.camera().eye);
    ASSERT_TRUE(is_near(eye, glm::clamp(eye, vec3(-1.4F, 0.1F, -3.9F), vec3(1.4F, 1.8F, -1.1F))))
        << round;
  }
}

TEST_F(Characters, AnswerRequestsByTheirIds) {
  draft.add_box("cake", {5, 0, 1}, vec3(0.2F));
  World world = play();
  const std::vector<std::pair<std::string, std::string>> game{
      {R"({"do": "addCharacter", "id": "bo", "position": [5, 0, 0], "height": 1})",
       R"("size": [0.6)"},
      {R"({"do": "body", "who": "bo", "radius": 0.2})",
       R"("radius": 0.2, "height": 1, "eyeHeight": 0.9)"},
      {R"({"do": "body", "radius": 0})", "radius: needs"},
      {R"({"do": "pickUp", "who": "bo", "thing": "cake"})", R"("ok": true)"},
      {R"({"do": "player", "who": "bo"})",
       R"("blocked": false, "blockedBy": null, "holding": "cake")"},
      {R"({"do": "goTo", "who": "bo", "point": [7, 0, 0]})", R"("complete": true, "shortBy": 0)"},
      {R"({"do": "step", "seconds": 3})",
       R"({"kind": "characterArrived", "who": "bo", "reached": true})"},
      {R"({"do": "throw", "who": "bo", "velocity": [1, 1, 0]})", R"("ok": true)"},
      {R"({"do": "follow", "who": "bo", "thing": "player"})", R"("ok": true)"},
      {R"({"do": "take", "who": "bo", "item": "hat"})", R"(\"bo\" has no \"hat\")"},
      {R"({"do": "camera", "mode": "fixed", "eye": [1, 2, 3]})", R"("ok": true)"},
      {R"({"do": "render", "size": "8x8"})", R"("position": [1, 2, 3])"},
      {R"({"do": "distance", "from": [0, 0, 0], "to": [3, 0, 4]})", R"("distance": 5)"},
      {R"({"do": "snap", "point": [0, 50, 0]})", R"("point": null)"},
      {R"({"do": "jump", "who": "ob"})", R"(there is no thing \"ob\")"}};
  for (const auto& [request, answer] : game) {
    EXPECT_TRUE(holds(answer_request(world, request), answer)) << request;
  }
}

}  // namespace
}  // namespace diorama::test
