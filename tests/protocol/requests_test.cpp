#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Requests : testing::Test {
  World play() {
    scene.add_vehicle(Vehicle::Kind::motorbike);
    scene.add_box("duck", {4, 1, 0}).label = "rubber duck";
    return scene.play();
  }

  std::string ask(std::string_view request) { return answer_request(world, request); }

  Draft scene;
  World world = play();
};

TEST_F(Requests, AreEachAnsweredWithTheirMembers) {
  const std::string state = scene.folder / "state";
  const std::vector<std::pair<std::string, std::string>> game{
      {R"({"do": "things"})", R"("events": [{"kind": "loaded"}])"},
      {R"({"do": "thing", "thing": "duck"})", R"("position": [4, 1, 0])"},
      {R"({"do": "find", "words": "the ducks"})", R"("id": "duck")"},
      {R"({"do": "find", "words": "goose"})", R"("thing": null)"},
      {R"({"do": "near", "point": [4, 1, 0], "radius": 1})", R"("things": [{"id": "duck")"},
      {R"({"do": "standFor", "thing": "duck", "from": [0, 0, 0]})", R"("facing": 90)"},
      {R"({"do": "limit", "point": [0, 0, 0], "velocity": [1, 0, 2]})", R"("velocity": [1, 0, 2])"},
      {R"({"do": "spot", "thing": "ride", "spot": "seat"})", R"("position": [0, 0.8, -0.25])"},
      {R"({"do": "ray", "from": [4, 9, 0], "direction": [0, -1, 0], "length": 9})",
       R"("thing": "duck")"},
      {R"({"do": "ray", "from": [4, 9, 0], "direction": [0, 1, 0], "length": 9})",
       R"("hit": null)"},
      {text(R"({{"do": "save", "file": "{}"}})", state), ""},
      {R"({"do": "push", "thing": "duck", "impulse": [0, 1, 0]})", R"("events": [])"},
      {R"({"do": "step", "seconds": 2})", R"({"kind": "hit", "thing": "duck", "strength":)"},
      {R"({"do": "move", "thing": "duck", "point": [1, 2, 3]})", R"("position": [1, 2, 3])"},
      {R"({"do": "reset", "thing": "duck"})", R"("position": [4, 1, 0])"},
      {R"({"do": "joint", "thing": "ride", "joint": "steering", "value": 90})", R"("value": 25)"},
      {R"({"do": "breakApart", "thing": "duck"})", R"("pieces": [])"},
      {R"({"do": "teleport", "point": [7, 0, 7]})", ""},
      {R"({"do": "look", "facing": -90})", ""},
      {R"({"do": "player"})", R"("position": [7, 0, 7], "facing": 270)"},
      {R"({"do": "getOn", "thing": "ride"})", ""},
      {R"({"do": "player"})", R"("riding": "ride")"},
      {R"({"do": "rideSpeed", "value": 4})", R"("value": 4)"},
      {R"({"do": "drive", "thing": "ride", "throttle": 1})", ""},
      {R"({"do": "step", "seconds": 1})", R"({"kind": "moved", "thing": "ride")"},
      {R"({"do": "getOff", "thing": "ride"})", ""},
      {text(R"({{"do": "restore", "file": "{}"}})", state), ""},
      {R"({"do": "rideSpeed"})", R"("value": 10)"},
      {R"({"do": "preload", "eye": [0, 1, 0], "look": [0, 1, 1]})", ""},
      {R"({"do": "keepLoaded", "thing": "duck"})", ""},
      {R"({"do": "eyes", "points": [[0, 1, 0]], "within": 9})", ""},
      {R"({"do": "loading"})", R"("timings": {"record":)"},
      {text(R"({{"do": "render", "file": "{}", "size": "32x16"}})", scene.folder / "a.png"), ""}};
  for (const auto& [request, part] : game) {
    const std::string answer = ask(request);
    EXPECT_TRUE(holds(answer, R"({"ok": true)")) << request;
    EXPECT_TRUE(holds(answer, part)) << request;
  }
  EXPECT_TRUE(scene.folder.read("a.png").contains("IHDR"));
}

TEST_F(Requests, DrawThingsInTheFormThatIsAskedFor) {
  Draft both;
  both.add_box("box", {}, vec3(1), both.add_model(cube_model(unlit({1, 0, 0, 1}))))
      .forms.splat.full.asset =
      both.add_splats({{{.centre = {0, 0.5F, 0}, .size = vec3(0.5F), .colour = {0, 1, 0}}}});
  world = both.play();
  for (const auto& [form, is_red] : {std::pair{"splat", false}, {"mesh", true}, {"record", true}}) {
    EXPECT_TRUE(holds(ask(text(R"({{"do": "drawThingsAs", "form": "{}"}})", form)), "true"));
    const glm::ivec3 seen = middle_pixel(must(world.render(view_from({0, 0.5F, 3}, {0, 0.5F, 0}))));
    EXPECT_EQ(seen.r > seen.g, is_red) << form;
  }
  EXPECT_TRUE(holds(ask(R"({"do": "drawThingsAs", "form": "voxels"})"), "form: needs one of"));
}

TEST_F(Requests, PlayAnAnimationAndSignalAGraph) {
  Level level;
  level.add_box("Flag", {-1, 0, -1}, {1, 1, 1});
  for (const auto& [name, height] : {std::pair{"Down", 0.0F}, {"Up", 50.0F}}) {
    const vec4 at(0, height, 0, 0);
    level.model.animations.push_back({name, 1, {{.node = 1, .times = {0, 1}, .values = {at, at}}}});
  }
  world = level.play(R"("entities": [{"id": "flag", "node": "Flag", "animGraph": "flag"}],
    "animGraphs": {"flag": {"initial": "low", "states": {"high": {"clip": "Up"}, "low": {"clip": "Down"}},
                            "transitions": [{"from": "low", "to": "high", "on": "hoist"}]}})");
  const auto seen = [&] {
    return middle_pixel(must(world.render(view_from({0, 0.5F, 5}, {0, 0.5F, 0}))));
  };
  const glm::ivec3 flag = seen();
  const std::string hoist = R"({"do": "signal", "thing": "flag", "signal": "hoist"})";
  EXPECT_TRUE(holds(ask(hoist), R"("taken": true)"));
  EXPECT_NE(seen(), flag);
  EXPECT_TRUE(holds(ask(hoist), R"("taken": false)"));

  world = level.play(R"("entities": [{"id": "flag", "node": "Flag"}])");
  EXPECT_TRUE(holds(ask(R"({"do": "animate", "thing": "flag", "animation": "Up"})"), "true"));
  EXPECT_NE(seen(), flag);
  EXPECT_TRUE(holds(ask(R"({"do": "animate", "thing": "flag", "animation": "Fly"})"), "Fly"));
}

TEST_F(Requests, AskAndFireTheHelpersOfARig) {
  using enum RigHelper::Kind;
  const ThingId rocket = must(world.spawn(
      with_ids({.shapes = {{.size = {1, 1, 1}}},
                .helpers = {{.kind = socket, .key = "nose", .position = {0, 2, 0}},
                            {.kind = raycast, .key = "down", .rotation = {1, 0, 0, 0}, .length = 9},
                            {.kind = force_point, .key = "jet", .strength = 6}}}),
      {.position = {9, 3, 0}, .mass = 2, .id = "rocket"}));
  const auto helper = [&](std::string_view members) {
    return ask(text(R"({{"do": "helper", "thing": "rocket", {}}})", members));
  };
  EXPECT_TRUE(holds(helper(R"("key": "nose")"), R"("position": [9, 5, 0])"));
  EXPECT_TRUE(holds(helper(R"("key": "down", "list": "raycasts")"), R"("distance": 3)"));
  helper(R"("key": "jet", "list": "force_points", "scale": 2)");
  EXPECT_TRUE(is_near(must(world.status(rocket)).velocity, {0, 6, 0}));
  EXPECT_TRUE(holds(helper(R"("key": "tail")"), R"("ok": false)"));
}

TEST_F(Requests, ThatAreBadGetAnErrorAndChangeNothing) {
  const uint64_t before = must(world.hash());
  for (const auto& [request, part] :
       {std::pair{"", "line 1"},
        {"push duck", "line 1"},
        {"[1]", "a JSON object"},
        {"{}", "do"},
        {R"({"do": "fly"})", "needs one of"},
        {R"({"do": "step"})", "seconds"},
        {R"({"do": "asset", "id": "moon"})", "moon"},
        {R"({"do": "streaming", "wait": -1})", "wait"},
        {R"({"do": "step", "seconds": -1})", "the time"},
        {R"({"do": "push", "thing": "duck", "impulse": [1, 2]})", "impulse"},
        {R"({"do": "push", "thing": "duck", "impulse": [1e99, 0, 0]})", "impulse"},
        {R"({"do": "move", "thing": "rubber duck", "point": [0, 0, 0]})", "the nearest id"},
        {R"({"do": "drive", "thing": "ride", "throttle": 1, "right": "left"})", "right"},
        {R"({"do": "getOn", "thing": "duck"})", "has no seat"},
        {R"({"do": "getOn", "thing": "ride", "character": "nobody.glb"})", "nobody.glb"},
        {R"({"do": "render", "file": "a.png", "size": [0, 1]})", "8192"}}) {
    const std::string answer = ask(request);
    EXPECT_TRUE(holds(answer, R"({"ok": false, "error": ")")) << request;
    EXPECT_TRUE(holds(answer, part)) << request;
  }
  EXPECT_EQ(must(world.hash()), before);
}

}  // namespace
}  // namespace diorama::test
