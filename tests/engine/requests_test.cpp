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

  Scene scene;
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
