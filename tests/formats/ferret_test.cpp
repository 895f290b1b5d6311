#include <diorama/tools.h>

#include "assets/gltf/gltf.h"
#include "support/inputs/level.h"
#include "support/inputs/splats.h"
#include "support/test.h"

namespace diorama::test {

namespace {

struct Levels : testing::Test {
  std::string problems_of(const std::string& members) const {
    Engine engine = headless_engine();
    return to_json(validate(engine, level.write(members)));
  }

  Level level;
};

TEST_F(Levels, PlayTheYard) {
  NEEDS_REAL_DATA();
  World world = must(headless_engine().load(real_data("worlds/yard"), {.patient = true}));
  EXPECT_NEAR(world.player().facing, 179.9F, 0.1F);
  EXPECT_FALSE(must(world.ray({0, 0.5F, 8}, {0, 0, -1}, 4))) << "the fence is not solid";
  EXPECT_FALSE(must(world.path({0, 0, 8}, {0, 0, -5})).complete);
  must(world.go_to(id_of(world, "key")));
  EXPECT_TRUE(arrives(world));
  must(world.use(id_of(world, "key")));
  EXPECT_EQ(world.inventory(), std::vector<std::string>{"brass-key"});
  EXPECT_FALSE(status_of(world, "key").visible);
  must(world.use(id_of(world, "door1")));
  must(world.go_to(Vec3{0, 0, -5}));
  EXPECT_TRUE(arrives(world));
  EXPECT_NEAR(status_of(world, "door1").position.y, 2.4F, 1e-3F);
}

TEST_F(Levels, ReportEveryProblemWithItsPath) {
  level.add_box("Twin", {0, 0, 0}, {1, 1, 1});
  level.add_box("Twin", {2, 0, 0}, {3, 1, 1});
  const std::string problems = problems_of(R"("defaultSpawn": "west",
    "entities": [{"id": "a", "node": "Absent"}, {"id": "a", "node": "Twin", "animGraph": "none"},
                 {"id": "c", "behaviour": "Door", "params": {"slide": [1]}}],
    "colliders": [{"node": "Floor"}], "collisionChunks": {}, "navmesh": "../out.bin",
    "navBuild": {"bounds": {"min": [1, 1, 1], "max": [0, 0, 0]}},
    "environment": {"sun": {"color": "red"}})");
  for (const char* part : {"defaultSpawn", R"(entity \"a\" names the node \"Absent\")",
                           "2 nodes of that name", "entities[1].id", "entities[1].animGraph",
                           "entities[2].params.slide", "colliders[0].collide", "collisionChunks",
                           "outside", "navBuild.bounds.max", "environment.sun.color"}) {
    EXPECT_TRUE(holds(problems, part));
  }
  EXPECT_TRUE(fails_with(headless_engine().load(level.folder.path()), "defaultSpawn"));
}

TEST_F(Levels, HaveDoorsThatNeedAnItemAndComeBackOnReset) {
  level.add_box("Door", {-1, 0, -0.1F}, {1, 2, 0.1F});
  level.add_box("Knob", {0.7F, 1, 0.1F}, {0.8F, 1.1F, 0.2F}, 1);
  level.add_box("Key", {-0.1F, 0.5F, 3}, {0.1F, 0.6F, 3.2F});
  World world = level.play(R"("entities": [{"id": "knob", "node": "Knob", "tags": ["brass"]},
    {"id": "door", "node": "Door", "components": [
      {"type": "Door", "params": {"slide": [2, 0, 0], "requires": "key"}}]},
    {"id": "key", "node": "Key", "behaviour": "Pickup", "params": {"onTouch": true}},
    {"id": "marker", "transform": {"position": [1, 2, 3], "yaw": 1.5708}}])");
  EXPECT_TRUE(is_near(status_of(world, "marker").position, {1, 2, 3}));
  EXPECT_NEAR(status_of(world, "marker").yaw, 90, 0.01F);
  EXPECT_EQ(world.tagged("brass").size(), 1);
  EXPECT_TRUE(fails_with(world.use(id_of(world, "door")), "needs the key"));
  must(world.walk({0, 0, -2}));
  must(world.advance(4s));
  EXPECT_EQ(events_of<event::PickedUp>(world).size(), 1);
  EXPECT_GT(world.player().position.z, 0.3F);
  must(world.use(id_of(world, "door")));
  must(world.advance(0.3s));
  must(world.save(level.folder / "state"));
  must(world.advance(2s));
  EXPECT_EQ(events_of<event::Opened>(world).size(), 1);
  EXPECT_LT(world.player().position.z, -1);
  EXPECT_NEAR(status_of(world, "knob").position.x, 2.75F, 1e-3F);
  const uint64_t hash = must(world.hash());

  must(world.reset());
  EXPECT_TRUE(world.inventory().empty());
  EXPECT_EQ(status_of(world, "door").position.x, 0);
  must(world.restore(level.folder / "state"));
  must(world.advance(2s));
  EXPECT_EQ(must(world.hash()), hash);
}

TEST_F(Levels, TakeTheirSolidsFromTheCollisionFileAndItsOverrides) {
  level.folder.write("solid.glb", must(assets::encode_glb(level.model)));
  level.add_box("Ghost", {2, 0, 0}, {3, 1, 1});
  level.add_box("Rock", {4, 0, 0}, {5, 1, 1});
  const World world =
      level.play(R"("collision": "solid.glb", "colliders": [{"node": "Rock", "collide": true}])");
  EXPECT_NEAR(must(must(world.ray({2.5F, 5, 0.5F}, {0, -1, 0}, 9))).point.y, 0, 1e-3F);
  EXPECT_NEAR(must(must(world.ray({4.5F, 5, 0.5F}, {0, -1, 0}, 9))).point.y, 1, 1e-3F);
}

TEST_F(Levels, KeepAStillEntitysNodeInTheCollisionFile) {
  level.add_box("Altar", {-2, 0, 0}, {2, 2, 1});
  level.folder.write("solid.glb", must(assets::encode_glb(level.model)));
  World world =
      level.play(R"("collision": "solid.glb", "entities": [{"id": "altar", "node": "Altar"}])");
  must(world.walk({0, 0, -2}));
  must(world.advance(4s));
  EXPECT_GT(world.player().position.z, 1);
}

TEST_F(Levels, FetchChunksWithinOneRadiusAndReleaseThemBeyondAnother) {
  level.folder.write("solid.glb", must(assets::encode_glb(level.model)));
  Level far;
  far.model = {.materials = {{}}};
  far.add_box("Far", {10, -1, -10}, {30, 0, 10});
  level.folder.write("far.glb", must(assets::encode_glb(far.model)));
  World world = level.play(R"("collision": "solid.glb", "collisionChunks": {"loadRadius": 4,
    "unloadRadius": 8, "chunks": [{"file": "far.glb", "bounds": {"min": [10, -1, -10], "max": [30, 0, 10]}}]})");
  for (const auto& [x, pieces] : {std::pair{5, 1}, {7, 2}, {20, 2}, {3, 2}, {1, 1}}) {
    must(world.teleport({static_cast<float>(x), 0, 0}));
    must(world.advance(0.5s));
    EXPECT_EQ(must(world.loading().collision).in, pieces) << x;
    EXPECT_TRUE(world.player().on_ground) << x;
  }
}

TEST_F(Levels, FollowTheirPhysicsRules) {
  level.add_box("Puck", {0, 0, 0}, {0.5F, 0.2F, 0.5F});
  const auto after_a_push = [&](const std::string& physics) {
    World world = level.play(R"("entities": [{"id": "puck", "node": "Puck", "material": "rubber",
      "behaviour": "RigidBody", "params": {"mass": 1}}], "physics": )" +
                             physics);
    must(world.push(id_of(world, "puck"), {2, 1, 0}));
    must(world.advance(2s));
    EXPECT_TRUE(world.player().on_ground);
    return status_of(world, "puck").position;
  };
  EXPECT_LT(after_a_push("{}").x, 1.2F);
  EXPECT_GT(after_a_push(R"({"materials": {"rubber": {"friction": 0}}})").x, 3.5F);
  EXPECT_GT(
      after_a_push(R"({"ground": "ice", "pairs": [{"a": "ice", "b": "rubber", "friction": 0}]})").x,
      3.5F);
  EXPECT_NEAR(after_a_push(R"({"capabilities": ["gravity"]})").x, 4.25F, 0.05F);
  EXPECT_NEAR(after_a_push(R"({"capabilities": ["friction"]})").y, 2, 0.05F);
}

TEST_F(Levels, HaveTheirOwnMovementZonesAndSpawns) {
  level.add_box("Ledge", {-10, 0, -3}, {10, 0.7F, 0});
  World world = level.play(R"("movement": {"walkSpeed": 4, "stepHeight": 0.8},
    "zones": {"ledge": {"min": [-1, 0.7, -3], "max": [1, 3, 0]}})",
                           {.spawn = "north"});
  EXPECT_EQ(world.player().position.z, -5);
  must(world.go_to(Vec3{0, 0, 5}));
  must(world.advance(3.2s));
  EXPECT_EQ(events_of<event::Entered>(world).size(), 1);
  EXPECT_EQ(events_of<event::Left>(world).size(), 1);
  EXPECT_NEAR(world.player().position.z, 5, 0.1F);
  EXPECT_TRUE(
      fails_with(headless_engine().load(level.folder.path(), {.spawn = "west"}), "no spawn"));
}

TEST_F(Levels, TurnEffectsOffBelowTheirTier) {
  const auto middle = [&](Quality quality) {
    World world = level.play(R"("environment": {"fog": {"density": 9, "color": "#ff0000"},
      "quality": {"fog": "medium"}})",
                             {.quality = quality});
    return middle_pixel(must(world.render(view_from({0, 2, 5}, {0, 0, 0}))));
  };
  EXPECT_EQ(middle(Quality::medium), glm::ivec3(255, 0, 0));
  EXPECT_GT(middle(Quality::low).g, 30);
}

TEST_F(Levels, RunAnimationGraphs) {
  level.add_box("Flag", {-1, 0, -1}, {1, 1, 1});
  for (const auto& [name, height] : {std::pair{"Down", 0.0F}, {"Up", 50.0F}}) {
    const vec4 at(0, height, 0, 0);
    level.model.animations.push_back({name, 1, {{.node = 1, .times = {0, 1}, .values = {at, at}}}});
  }
  World world = level.play(R"("entities": [{"id": "flag", "node": "Flag", "animGraph": "flag"}],
    "animGraphs": {"flag": {"initial": "low", "states": {"high": {"clip": "Up"}, "low": {"clip": "Down"}},
                            "transitions": [{"from": "low", "to": "high", "on": "hoist"}]}})");
  const RenderOptions view = view_from({0, 0.5F, 5}, {0, 0.5F, 0});
  const Picture before = must(world.render(view));
  EXPECT_TRUE(must(world.signal(id_of(world, "flag"), "hoist")));
  EXPECT_NE(middle_pixel(must(world.render(view))), middle_pixel(before));
  EXPECT_FALSE(must(world.signal(id_of(world, "flag"), "hoist")));
}

TEST_F(Levels, KeepTheirOwnCollisionHoweverFarThePlayerGoes) {
  level.folder.write("solid.glb", must(assets::encode_glb(level.model)));
  World world = level.play(R"("collision": "solid.glb", "collisionChunks": {"loadRadius": 4,
    "unloadRadius": 8, "chunks": []})");
  must(world.teleport({31'990, 0, 0}));
  must(world.walk({100, 0, 0}));
  must(world.advance(1s));
  must(world.walk({}));
  must(world.advance(6s));
  EXPECT_TRUE(is_near(world.player().position, {0, 0, 5}, 0.05F));
  EXPECT_TRUE(world.player().on_ground);
}

TEST_F(Levels, KeepTheirSceneWhileStreamingDropsWhatItCan) {
  level.add_box("Key", {0, 0, 0}, vec3(0.1F));
  const std::string members = R"("entities": [{"id": "key", "node": "Key"}])";
  const RenderOptions view = view_from({0, 5, 9}, {});
  World streamed = level.play(members, {.streaming = {.enabled = true, .stress = true}});
  must(streamed.advance(0.1s));
  EXPECT_GT(psnr(must(streamed.render(view)), must(level.play(members).render(view))), 40);
}

TEST_F(Levels, TakeBackAPickupWhoseParentIsReset) {
  level.add_box("Table", {0, 0, 0}, {1, 1, 1});
  level.add_box("Key", {0, 1, 0}, {0.1F, 1.1F, 0.1F}, 1);
  World world = level.play(R"("entities": [{"id": "table", "node": "Table"},
    {"id": "key", "node": "Key", "behaviour": "Pickup"}])");
  must(world.use(id_of(world, "key")));
  EXPECT_EQ(world.inventory().size(), 1U);
  must(world.reset(id_of(world, "table")));
  EXPECT_TRUE(status_of(world, "key").visible);
  EXPECT_TRUE(world.inventory().empty());
}

}  // namespace

}  // namespace diorama::test
