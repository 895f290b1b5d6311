#include <diorama/requests.h>

#include "support/inputs/level.h"
#include "support/process.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

std::string module_of(const std::string& body) {
  return "export function install({ ferret, things, events, requests }) {\n" + body + "\n}";
}

struct Scripts : testing::Test {
  Scripts() {
    level.folder.write("place.spz", assets::encode_spz(random_splats(9, {vec3(0), vec3(1)}, 1)));
    level.folder.write("world.json", R"({"version": 1, "id": "yard", "kind": "open",
      "place": {"forms": {"splat": {"file": "place.spz"}}, "spawn": {"position": [0, 0, 0]},
        "collision": {"shape": "plane", "lines": [{"id": "kerb"}]}, "walk": {"radius": 9}},
      "routes": [{"id": "lap", "points": [[0, 0, 0, 4], [9, 0, 0, 4]]}],
      "things": [{"id": "chest", "state": "loose", "placement": {"position": [3, 0, 0]}, "size": [1, 1, 1],
        "stand": {"position": [2, 0, 0], "facing": 90}, "rider": {"seat": {"position": [0, 1, 0]}},
        "parts": [{"id": "box"}, {"id": "lid", "parent": "box"}],
        "joints": [{"id": "hinge", "kind": "hinge", "parent": "box", "child": "lid", "at": [0, 1, 0],
                    "axis": [1, 0, 0], "limits": [0, 80]}]}]})");
  }

  /// The answer to a command that runs this body.
  std::string result_of(const std::string& body) const {
    Game game = start_game(engine, level.folder.path());
    must(game.run_script(level.folder.write(
        "game.js", module_of("ferret.addCommand('ask', () => {" + body + "});"))));
    return answer_request(game, R"({"do": "command", "name": "ask"})");
  }

  Level level;
  Engine engine = headless_engine();
};

TEST_F(Scripts, AreStoppedInsideAnyCallWhileOthersGoOn) {
  level.folder.write("good.js", module_of("ferret.addCommand('ask', () => 'still here');"));
  for (const char* body :
       {"new Array(4e9).sort();", "Array.prototype.indexOf.call({length: 2 ** 53 - 1}, 1);",
        "'a'.repeat(2e7).indexOf('a'.repeat(1e5) + 'b');", "new Array(4e9).reverse();",
        "for (;;) try { ferret.path([-9, 0, 0], [9, 0, 0]); } catch {}",
        "for (let x = 0; ; x += 9) try { ferret.path([x, 0, -900], [x, 0, 900]); } catch {}"}) {
    level.folder.write("bad.js", module_of(text("ferret.onStep(() => {{ {} }});", body)));
    const Outcome outcome =
        run_shell(text("cd {}; timeout 30 {} sim . --script bad.js --script good.js",
                       level.folder.path(), program()),
                  "{\"do\": \"step\", \"seconds\": 1}\n{\"do\": \"command\", \"name\": \"ask\"}\n");
    EXPECT_EQ(outcome.status, 0) << body;
    EXPECT_TRUE(holds(outcome.output, "code:failed")) << body;
    EXPECT_TRUE(holds(outcome.output, "still here")) << body;
  }
}

TEST_F(Scripts, ReadAllThatTheFormatSaysOfAThingAndItsWorld) {
  EXPECT_TRUE(holds(result_of(R"(
      const { joints, rider, pieces, stand } = things.get("chest");
      const { kind, min, max, axis } = joints[0];
      const { routes, lines } = ferret.request("world").world;
      return [joints.hinge, joints.length, kind, min, max, axis, rider[0].name, pieces.length,
              stand.facing, routes[0].id, lines[0].id].join(" ");)"),
                    "0 1 hinge 0 80 1,0,0 seat 0 90 lap kerb"));
}

TEST_F(Scripts, PassObjectsForVectorsAndNumbersForJoints) {
  EXPECT_TRUE(holds(result_of(R"(
      things.move("chest", { x: 1, y: 0, z: 2 });
      const velocity = { x: 5, y: 7, z: 0 };
      things.limit(9, 0, velocity);
      return [things.near({ x: 1, y: 0, z: 2 }, 0.1)[0].id, things.joint("chest", 0, 200),
              velocity.x, velocity.y].join(" ");)"),
                    "chest 80 0 7"));
}

TEST_F(Scripts, HaveAFunctionForEachRequestThatTheyMayMake) {
  EXPECT_TRUE(holds(result_of(R"(
      const chest = things.get("chest");
      requests.move({ thing: chest, point: new Float32Array([1, 0, 2]) });
      const from = { x: 1, y: 9, z: 2 };
      const { hit } = requests.ray({ from, direction: [0, -1, 0], length: 9 });
      requests.hide({ thing: chest });
      return [hit.thing, requests.thing({ thing: "chest" }).thing.visible,
              requests.pkgList().packages.length,
              typeof requests.step, typeof requests.save].join(" ");)"),
                    "chest false 0 undefined undefined"));
}

TEST_F(Scripts, AreToldOfAMemberThatIsMisspeltOrIsNoThing) {
  const auto thrown_by = [&](const char* call) {
    return result_of(text("try {{ {}; }} catch (error) {{ return error.message; }}", call));
  };
  EXPECT_TRUE(
      holds(thrown_by("things.move('chest', [0, 0, 0], { jaw: 9 })"), R"(the nearest is \"yaw\")"));
  EXPECT_TRUE(holds(thrown_by("things.reset({ label: 'chest' })"), "thing: needs text"));
  EXPECT_TRUE(holds(thrown_by("ferret.request('pkg.remove', { id: 'a' })"), "not for scripts"));
}

TEST_F(Scripts, FindADependencyInTheCatalogueOfTheirOrigin) {
  const Folder site;
  site.write("catalog.json", R"({"packages": {"tools": {"url": "shelf/tools-1.0?v=3"}}})");
  site.write("shelf/tools-1.0/ferret.json",
             R"({"id": "tools", "version": "1.0.0", "kind": "library"})");
  site.write("game/ferret.json", R"({"id": "game", "version": "1.0.0", "kind": "game",
      "levels": [{"id": "main", "path": "yard/world.json"}], "dependencies": {"tools": "^1.0.0"}})");
  for (const char* file : {"world.json", "place.spz"}) {
    site.write(text("game/yard/{}", file), level.folder.read(file));
  }
  const Server server(site.path());
  for (const std::string& origin : {site.path(), server.url()}) {
    Game game = start_game(engine, origin + "/game");
    const std::string answer = answer_request(game, R"({"do": "pkg.list"})");
    EXPECT_TRUE(holds(answer, R"("id": "tools")"));
    EXPECT_TRUE(holds(answer, R"("id": "game")"));
  }
}

}  // namespace
}  // namespace diorama::test
