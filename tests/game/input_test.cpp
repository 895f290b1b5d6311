#include "support/games.h"

namespace diorama::test {
namespace {

using Input = SmallGame;

TEST_F(Input, WalksTurnsAndJumpsAsTheKeysWould) {
  start();
  hold("right", true);
  step(1);
  hold("right", false);
  step(0.5F);
  EXPECT_LT(world().player().position.x, -1);
  EXPECT_TRUE(is_near(world().player().velocity, vec3(0), 0.01F));
  ask(R"({"do": "input", "action": "lookLeft", "down": true, "value": 0.5})");
  step(1);
  EXPECT_NEAR(world().player().facing, 65, 0.1);
  tap("jump");
  step(0.2F);
  EXPECT_GT(world().player().position.y, 0.3F);
}

TEST_F(Input, LeavesAWalkThatCodeHasStartedAlone) {
  start();
  ask(R"({"do": "walk", "velocity": [1, 0, 0]})");
  tap("lookUp");
  step(1);
  EXPECT_NEAR(world().player().position.x, 1, 0.2);
}

TEST_F(Input, ReachesAScriptByTheActionsThatItBinds) {
  write_code(R"(ctx.input.bind("cheer", {keys: ["G"], buttons: ["north"], mouse: ["right"]});
    ctx.events.on("action", ({action, down}) => ctx.ferret.say(`${action} ${down} ${ctx.input.down(action)}`));
    ctx.ferret.addCommand("axis", () => ctx.input.axis("left", "right"));)");
  start();
  EXPECT_TRUE(holds(hold("cheer", true), "cheer true true"));
  EXPECT_EQ(hold("cheer", true), "[]");
  EXPECT_TRUE(holds(hold("cheer", false), "cheer false false"));
  ask(R"({"do": "input", "action": "left", "down": true, "value": 0.25})");
  EXPECT_EQ(ask(R"({"do": "command", "name": "axis"})")["result"].number(), -0.25F);
  EXPECT_TRUE(holds(said(R"({"do": "input", "action": "boo", "down": true})"), "cheer"));
  EXPECT_TRUE(holds(said(R"({"do": "bind", "action": "a", "keys": ["Gee"]})"), "keys[0]: needs"));
}

TEST_F(Input, OnlyRaisesEventsOnceAScriptHasReplacedTheControls) {
  write_code(
      R"(ctx.input.replace(["forward"]); ctx.ferret.addCommand("all", () => ctx.input.replace("all"));)");
  start();
  EXPECT_TRUE(holds(hold("forward", true), R"("action":"forward")"));
  hold("left", true);
  step(0.5F);
  EXPECT_NEAR(world().player().position.z, 0, 1e-3);
  EXPECT_GT(world().player().position.x, 0.3F);
  ask(R"({"do": "command", "name": "all"})");
  step(0.5F);
  EXPECT_TRUE(is_near(world().player().velocity, vec3(0), 0.01F));
  EXPECT_TRUE(holds(tap("menu"), "paused"));
}

TEST_F(Input, TellsOfAnyThingThatIsUsedOrClicked) {
  start();
  EXPECT_EQ(ask(R"({"do": "aim"})")["thing"].view(), "box");
  EXPECT_TRUE(holds(tap("use"), R"({"kind":"used","thing":"box"})"));
  EXPECT_TRUE(holds(ask(R"({"do": "use", "thing": "box"})").raw(), "used"));

  ask(R"({"do": "controls", "freePointer": true})");
  ask(R"({"do": "point", "x": 0.9, "y": 0.9})");
  EXPECT_LT(ask(R"({"do": "aim"})")["hit"]["point"].vector().x, -1);
  EXPECT_TRUE(holds(tap("push"), R"("kind":"clicked","thing":null)"));
  ask(R"({"do": "point", "x": 0.5, "y": 0.5})");
  EXPECT_TRUE(holds(tap("push"), R"("kind":"clicked","thing":"box")"));
  EXPECT_TRUE(is_near(status_of(world(), "box").velocity, vec3(0)));

  ask(R"({"do": "controls", "freePointer": false})");
  EXPECT_TRUE(holds(tap("push"), R"("kind":"clicked","thing":"box")"));
  EXPECT_GT(status_of(world(), "box").velocity.z, 1);
}

TEST_F(Input, GlidesTheCameraWithoutAJump) {
  start();
  ask(R"({"do": "camera", "mode": "fixed", "eye": [6, 1.6, 0], "look": [0, 1, 0], "seconds": 1})");
  Camera last = world().camera();
  EXPECT_TRUE(is_near(last.eye, {0, 1.6F, 0}, 0.01F));
  for (int count = 0; count < 60; ++count) {
    must(game->advance(Seconds(1.0 / 60)));
    const Camera now = world().camera();
    EXPECT_LT(glm::distance(to_glm(now.eye), to_glm(last.eye)), 0.16F);
    EXPECT_GT(now.eye.x, last.eye.x);
    last = now;
  }
  EXPECT_TRUE(is_near(last.eye, {6, 1.6F, 0}, 1e-3F));
}

}  // namespace
}  // namespace diorama::test
