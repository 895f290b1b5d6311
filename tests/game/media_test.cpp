#include "samples/samples.h"
#include "support/games.h"
#include "support/inputs/blitz.h"

namespace diorama::test {
namespace {

struct GameMedia : SmallGame {
  vec2 level_after(float seconds) {
    step(seconds);
    return tone_level(engine, 500, 100ms);
  }
};

TEST_F(GameMedia, PlayOnceOrLoopAndFade) {
  start();
  ask(R"({"do": "sound", "asset": "ferret:small/tone.wav"})");
  const float full = level_after(0.5F).x;
  EXPECT_GT(full, 0.1F);
  EXPECT_LT(level_after(0.8F).x, 1e-3F);

  const size_t loop =
      ask(R"({"do": "sound", "asset": "tone.wav", "loop": true, "fade": 1})")["sound"].whole();
  EXPECT_NEAR(level_after(0.55F).x, full / 2, full / 10);
  EXPECT_NEAR(level_after(2).x, full, full / 10);
  ask(R"({"do": "pause"})");
  EXPECT_NEAR(level_after(1).x, full, full / 10);
  ask(R"({"do": "pause", "on": false})");
  ask(R"({"do": "travel", "level": "two"})");
  EXPECT_NEAR(level_after(1).x, full, full / 10);
  ask(text(R"({{"do": "stopSound", "sound": {}, "fade": 1}})", loop));
  EXPECT_NEAR(level_after(0.55F).x, full / 2, full / 10);
  EXPECT_LT(level_after(0.7F).x, 1e-3F);
  EXPECT_TRUE(holds(said(R"({"do": "stopSound", "sound": 99})"), "no sound"));
  EXPECT_TRUE(holds(said(R"({"do": "sound", "asset": "dot.png"})"), "dot.png"));
}

TEST_F(GameMedia, ComeFromAThingWhereverItGoes) {
  start();
  ask(R"({"do": "sound", "asset": "tone.wav", "thing": "box", "loop": true})");
  ask(R"({"do": "move", "thing": "box", "point": [2, 0, 0]})");
  const vec2 from_left = level_after(0.4F);
  EXPECT_GT(from_left.x, 2 * from_left.y);
  ask(R"({"do": "move", "thing": "box", "point": [-2, 0, 0]})");
  const vec2 from_right = level_after(0.4F);
  EXPECT_GT(from_right.y, 2 * from_right.x);
  ask(R"({"do": "remove", "thing": "box"})");
  EXPECT_LT(level_after(0.4F).y, 1e-3F);
}

TEST_F(GameMedia, IncludeModelsToSpawnAndToWearThatASaveBringsBack) {
  folder.write("game/hero.glb", must(assets::encode_glb(samples::rider_figure())));
  write_code(R"(ctx.ferret.addCommand("dress", () => {
    ctx.things.spawn({id: "cube", model: ctx.url("cube.glb"), position: [3, 0, 0]});
    ctx.requests.body({model: ctx.url("hero.glb")});
    try { ctx.things.getOn("box", ctx.url("hero.glb")); } catch (error) { return error.message; }
  });)");
  start();
  EXPECT_TRUE(holds(ask(R"({"do": "command", "name": "dress"})")["result"].view(), "seat"));
  must(game->save("a"));
  start();
  must(game->load("a"));
  EXPECT_TRUE(is_near(status_of(world(), "cube").box.max, {3.5F, 1, 0.5F}, 0.01F));
  EXPECT_EQ(must(world().body()).model, "ferret:small/hero.glb");
  EXPECT_TRUE(
      holds(said(R"({"do": "spawn", "model": "ferret:small/../game/cube.glb"})"), "outside"));
}

TEST_F(GameMedia, IncludeCopiesOfThingsWhichSpinWhenPushedOffCentre) {
  start();
  ask(R"({"do": "spawn", "prefab": "box", "id": "twin", "position": [4, 0, 0]})");
  ask(R"({"do": "push", "thing": "twin", "impulse": [0, 0, 2], "at": [4.3, 0.3, 0]})");
  ask(R"({"do": "push", "thing": "box", "impulse": [0, 0, 2]})");
  step(0.3F);
  EXPECT_LT(status_of(world(), "twin").rotation.y, -0.05F);
  EXPECT_NEAR(status_of(world(), "box").rotation.y, 0, 1e-3);
  const Bytes state = must(world().snapshot());
  const uint64_t hash = must(world().hash());
  start();
  must(world().restore_snapshot(state));
  EXPECT_EQ(must(world().hash()), hash);
  EXPECT_TRUE(holds(said(R"({"do": "spawn", "prefab": "twin"})"), "is no prefab"));
}

TEST(Prefabs, AreSpawnedWithTheirChildrenAndLights) {
  BlitzWorld blitz;
  blitz.add_floor();
  blitz.add_resource("torch", "prefab", R"({"entities": [
    {"id": "post", "transform": {"position": [2, 1, 0]},
     "components": [{"type": "primitive"}, {"type": "collision", "pickMode": "box"}]},
    {"id": "flame", "parent": "post", "transform": {"position": [0, 3, 0]},
     "components": [{"type": "light", "kind": "point", "intensity": 30, "range": 20}, {"type": "camera"}]}]})");
  World world = blitz.play();
  const RenderOptions view = view_from({0, 3, 8}, {0, 0, 6});
  const Picture dark = must(world.render(view));
  const ThingId torch =
      must(world.spawn_prefab("torch", {.rotation = to_public(yaw_turn(90)), .id = "a"}));
  EXPECT_TRUE(is_near(status_of(world, "a/flame").origin, {0, 4, -2}));
  EXPECT_EQ(must(world.ray({0, 1, 5}, {0, 0, -1}, 20)).value_or(RayHit()).thing,
            id_of(world, "a/post"));
  EXPECT_LT(psnr(dark, must(world.render(view))), 35);
  EXPECT_TRUE(holds(world.problems().back().text(), "without its camera"));
  must(world.remove(torch));
  EXPECT_EQ(must(world.render(view)).pixels, dark.pixels);
}

TEST(Prefabs, OfAThingInPiecesBreakByThemselves) {
  const Folder folder;
  Engine engine = headless_engine();
  World world = must(
      engine.load(must(write_sample(engine, Sample::attic, folder.path())), {.patient = true}));
  const ThingId copy = must(world.spawn_prefab("vase", {.position = {0, 0, -1}, .id = "spare"}));
  const std::vector<ThingId> pieces = must(world.break_apart(copy, {1, 0, 0}));
  must(world.advance(1s));
  ASSERT_GT(pieces.size(), 2U);
  EXPECT_TRUE(is_near(must(world.status(pieces[0])).position, {0, 0, -1}, 1));
  EXPECT_FALSE(status_of(world, "vase").broken);
}

}  // namespace
}  // namespace diorama::test
