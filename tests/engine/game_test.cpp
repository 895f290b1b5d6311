#include <diorama/requests.h>
#include <malloc.h>

#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {

namespace {

struct Games : testing::Test {
  /// Writes a package whose only file is its module, and returns its folder.
  std::string library(const std::string& id, const std::string& code,
                      const std::string& members = "") const {
    level.folder.write(id + "/code/index.js", code);
    level.folder.write(id + "/ferret.json",
                       text(R"({{"id": "{}", "version": "1.2.0", "kind": "library",
                       "code": {{"entry": "code/index.js"}}, {}}})",
                            id, members));
    return level.folder / id;
  }
  /// The events of a script's first second in a plain level.
  std::string run(const std::string& code) const {
    Game game =
        start_game(engine, level.write(), {.scripts = {.memory = 8 << 20, .install = 0.3s}});
    must(game.run_script(level.folder.write("game.js", code)));
    must(game.world()->walk({1, 0, 0}));
    must(game.advance(1s));
    EXPECT_NEAR(game.world()->player().position.x, 1, 0.05F) << "the world goes on";
    return told(game);
  }

  Level level;
  Engine engine = headless_engine();
  std::string vault = std::string(DIORAMA_SOURCES) + "/examples/vault";
};

TEST_F(Games, PlayTheExampleToItsEndFromASignedFile) {
  must(write_keys(level.folder / "maker"));
  must(pack(engine, vault, level.folder / "vault.ferret", {.sign = level.folder / "maker.key"}));
  Game game = start_game(engine, level.folder / "vault.ferret",
                         {.load = {.keys = {{level.folder / "maker.pub"}}}});
  EXPECT_TRUE(
      holds(answer_request(game, R"({"do": "use", "thing": "gate"})"), "needs the brass key"));
  std::string last;
  for (const char* thing : {"key", "gate", "hatch", "lever", "crown", "stairs"}) {
    ASSERT_TRUE(holds(answer_request(game, text(R"({{"do": "goTo", "thing": "{}"}})", thing)),
                      R"("complete": true)"))
        << thing;
    ASSERT_TRUE(
        holds(answer_request(game, R"({"do": "step", "seconds": 15})"), R"("reached": true)"))
        << thing;
    last = answer_request(game, text(R"({{"do": "use", "thing": "{}"}})", thing));
  }
  EXPECT_TRUE(holds(last, R"({"kind": "level:loading", "level": "courtyard"})"));
  EXPECT_TRUE(holds(last, R"("name": "won")"));
  EXPECT_EQ(game.world()->player().position.z, -8);
}

TEST_F(Games, StayWhereTheyAreWhenATravelFails) {
  Game game = start_game(engine, vault);
  must(game.add_level({"broken", level.folder / "absent"}));
  must(game.world()->teleport({1, 0, 1}));
  EXPECT_TRUE(fails_with(game.travel("attic"), R"(only "courtyard", "cellar")"));
  for (const auto& [id, spawn] : {std::pair{"broken", ""}, {"cellar", "roof"}}) {
    must(game.travel(id, spawn));
    must(game.advance(0s));
    EXPECT_TRUE(holds(told(game), "level:failed"));
    EXPECT_EQ(game.level(), "courtyard");
    EXPECT_EQ(game.world()->player().position.x, 1);
  }
}

TEST_F(Games, TravelInTheBackground) {
  Game game(engine);
  must(game.start(vault));
  must(game.finish_travel());
  must(game.travel("cellar"));
  must(game.advance_frame(1s));
  EXPECT_EQ(game.level(), "courtyard");
  must(game.loading() != nullptr ? Result<>() : fail("no load"));
  game.loading()->wait_for(1h);
  must(game.advance_frame(0s));
  EXPECT_EQ(game.level(), "cellar");
  EXPECT_TRUE(engine.is_drawn(*game.world()));
}

TEST_F(Games, LeaveNothingBehindInAHundredTravels) {
  Game game = start_game(engine, vault);
  const auto held_after = [&](int travels) {
    for (int travel = 0; travel < travels; ++travel) {
      must(game.travel(travel % 2 == 0 ? "cellar" : "courtyard"));
      must(game.advance(0.1s));
      must(game.world()->draw({.width = 32, .height = 32}));
      must(game.world()->path({0, 0, 8}, {1, 0, 8}));
    }
    engine.wait_for_workers();
    return std::tuple{engine.memory().ready_bytes, engine.memory().gpu_assets,
                      mallinfo2().uordblks + mallinfo2().hblkhd};
  };
  const auto [bytes, copies, heap] = held_after(10);
  const auto [bytes_after, copies_after, heap_after] = held_after(100);
  EXPECT_EQ(bytes_after, bytes);
  EXPECT_EQ(copies_after, copies);
  // One world that stayed would be more than this.
  EXPECT_LT(heap_after, heap + (size_t{4} << 20));
}

TEST_F(Games, RunBehavioursOfTheirOwn) {
  struct Lift : Behaviour {
    explicit Lift(ThingId own) : thing(own) {}
    Result<> use(World& world) override { return world.move(thing, {0, 7, 0}); }
    Result<> step(World& /*world*/) override {
      return ++steps < 30 ? Result<>() : fail("worn out");
    }
    ThingId thing;
    int steps = 0;
  };
  Game game(engine, {.load = {.patient = true}});
  game.add_behaviour("Lift", [](World&, ThingId thing, std::string_view params) {
    EXPECT_TRUE(holds(params, "floors"));
    return std::make_unique<Lift>(thing);
  });
  must(game.add_level({.id = "tower",
                       .address = level.write(R"("entities": [{"id": "lift", "behaviour": "Lift",
                          "params": {"floors": 2}}, {"id": "odd", "behaviour": "Odd"}])"),
                       .build = [](World& world) { return world.set_inventory({"map"}); }}));
  must(game.travel("tower"));
  must(game.finish_travel());
  must(game.world()->use(id_of(*game.world(), "lift")));
  must(game.advance(1s));
  EXPECT_EQ(status_of(*game.world(), "lift").position.y, 7);
  EXPECT_TRUE(holds(told(game), "worn out"));
  EXPECT_EQ(game.world()->inventory().size(), 1);
  EXPECT_TRUE(holds(game.world()->problems().at(0).text(), "entities[1].behaviour"));
}

TEST_F(Games, StopAScriptThatFailsAndSayWhere) {
  for (const auto& [body, words] : std::vector<std::array<std::string, 2>>{
           // A stop at a loop's jump is put on the line of the statement before the loop.
           {"ctx.ferret.onStep(() => {\n Math.abs(1); for (;;) { try { for (;;) Math.abs(1); } "
            "catch {} } });",
            "line 3: was stopped: it ran"},
           {"\nthrow new Error('broken');", "game.js: line 3: Error: broken"},
           {"\nlet 1;", "game.js: line 3: SyntaxError"},
           {"ctx.events.on('loaded', async () => {\n await 1; null.x; });", "line 3: TypeError"},
           {"const all = []; ctx.ferret.onStep(() => {\n all.push(new Array(99999).fill(1)); });",
            "8 MiB"},
           {"const again = () => Promise.resolve().then(again, again); again();", "was stopped"},
           {"const deeper = () => deeper() + 1; deeper();", "stack overflow"},
           {"/(a*)*b/.test('a'.repeat(99));", "was stopped"},
           {"const a = Array(1e5); for (;;) try { a.fill(1); } catch {}", "ran for more than"},
           {"throw { toString() { for (;;); } };", "code:failed"},
           {"\nctx.things.push('absent', [0, 0, 1]);", "line 3: Error: push: there is no thing"},
           {"new BABYLON.Vector3();", "there is no BABYLON"}}) {
    EXPECT_TRUE(holds(run("export function install(ctx) {\n" + body + "\n}"), words)) << body;
  }
  EXPECT_TRUE(holds(run("export const other = 1;"), "export a function install"));
}

TEST_F(Games, GiveScriptsNoFilesNetworkOrProcesses) {
  EXPECT_TRUE(holds(run("import * as os from 'os';"), "cannot import"));
  const std::string events = run(R"(export function install({ferret}) {
    console.log(typeof std, typeof os, typeof require, typeof fetch, typeof process);
    const file = "/nowhere/x";
    for (const [name, members] of [["save", {file}], ["restore", {file}], ["render", {file}],
        ["bakeNavmesh", {file}], ["spawn", {asset: file}], ["pkg.add", {url: file}],
        ["getOn", {thing: "x", character: file}]]) {
      try { ferret.request(name, members); } catch (error) { if (/no files/.test(error)) continue; }
      throw new Error(name);
    }
    try { ferret.request("step", {seconds: 1}); } catch { console.log("no time"); }
  })");
  EXPECT_TRUE(holds(events, "undefined undefined undefined undefined undefined"));
  EXPECT_TRUE(holds(events, "no time"));
  EXPECT_TRUE(holds(events, "code:loaded"));
}

TEST_F(Games, RunDependenciesFirstAndOnce) {
  library("base",
          "export const twice = (x) => 2 * x; export function install() { console.log('base'); }");
  library("rules", R"(export function install(ctx) {
    console.log("rules", ctx.require("base").twice(21), ctx.ferret.text(ctx.url("note.txt")));
    ctx.ferret.addCommand("add", ([a, b]) => a + b);
    ctx.ferret.addBehaviour("Bell", () => ({ use: () => console.log("ding") }));
    return { dispose: () => console.log("gone") };
  })",
          R"("dependencies": {"base": "^1.1"}, "provides": {"kinds": ["Bell"]})");
  level.folder.write("rules/note.txt", "noted");
  library("picky", "", R"("dependencies": {"base": "^2"})");
  level.write(R"("entities": [{"id": "bell", "behaviour": "Bell"}])", "hall");

  Game game(engine, {.load = {.patient = true}});
  must(game.start(level.folder / "hall"));
  must(game.mount(level.folder / "rules"));
  must(game.advance(0s));
  const std::string events = told(game);
  EXPECT_LT(events.find(R"("base")"), events.find("rules 42 noted"));
  EXPECT_TRUE(holds(events, "rules 42 noted"));
  const auto ask = [&](const char* request) { return answer_request(game, request); };
  EXPECT_TRUE(holds(ask(R"({"do": "pkg.require", "id": "rules"})"), R"("events": [])"));
  EXPECT_TRUE(holds(ask(R"({"do": "use", "thing": "bell"})"), "ding"));
  EXPECT_TRUE(holds(ask(R"({"do": "command", "name": "add", "args": [1, 2]})"), R"("result": 3)"));
  EXPECT_TRUE(holds(ask(R"({"do": "pkg.require", "id": "picky"})"), "its version is 1.2.0"));
  EXPECT_TRUE(fails_with(game.unmount("base"), "depends on"));
  EXPECT_TRUE(holds(ask(R"({"do": "pkg.remove", "id": "rules"})"), "gone"));
  EXPECT_TRUE(holds(ask(R"({"do": "pkg.loaded"})"), R"("loaded": ["base"])"));
}

TEST_F(Games, RunCodeFromElsewhereOnlyIfItIsSigned) {
  const std::string folder =
      library("guest", "export function install() { console.log('as signed'); }");
  must(write_keys(level.folder / "maker"));
  Game game = start_game(engine, vault);
  must(game.mount(folder));
  EXPECT_TRUE(fails_with(game.require("guest"), "is not signed"));
  must(game.unmount("guest"));

  must(pack(engine, folder, level.folder / "guest.ferret", {.sign = level.folder / "maker.key"}));
  must(game.mount(level.folder / "guest.ferret"));
  level.folder.write("guest.ferret", "changed after it was checked");
  must(game.require("guest"));
  must(game.advance(0s));
  EXPECT_TRUE(holds(told(game), "as signed"));
}

TEST_F(Games, NameTheLevelsOfLaterPackagesAfterThem) {
  must(pack(engine, level.write(), level.folder / "more.ferret"));
  Game game = start_game(engine, vault);
  must(game.mount(bytes_of(level.folder.read("more.ferret")), "more"));
  EXPECT_EQ(game.levels(), (std::vector<std::string>{"courtyard", "cellar", "test/main"}));
  EXPECT_TRUE(
      holds(answer_request(game, R"({"do": "travel", "level": "test/main"})"), "level:unloaded"));
  EXPECT_TRUE(fails_with(game.unmount("test"), "the player is in"));
  must(game.unmount("vault"));
  EXPECT_EQ(game.levels().size(), 1);
}

TEST_F(Games, StartAsUsualAfterAStartThatFailed) {
  Game game(engine, {.load = {.patient = true}});
  EXPECT_FALSE(game.start(level.folder / "absent/game"));
  must(game.start(vault));
  must(game.advance(0s));
  EXPECT_TRUE(holds(told(game), "code:loaded"));
}

TEST_F(Games, RefuseUnevenRowsOfSamplesAtTheFirst) {
  Game game = start_game(engine, level.write());
  std::string zeros = "0";
  for (int more = 0; more < 17; ++more) {
    zeros += "," + zeros;
  }
  const std::string request = text(
      R"({{"do": "deform", "thing": "a", "column": 0, "row": 0, "samples": [[{0}], {0}]}})", zeros);
  EXPECT_TRUE(holds(answer_request(game, request), "samples[1]"));
}

TEST_F(Games, TravelIntoAMountedFolderThatIsJustAWorld) {
  Game game = start_game(engine, vault);
  const std::string id = must(game.mount(level.write())).id;
  must(game.travel(id + "/main"));
  must(game.finish_travel());
  EXPECT_EQ(game.world()->description().name, "Test");
}

TEST_F(Games, WhoseCodeDoesNotCompileAreNeitherValidNorPacked) {
  const std::string folder = library("broken", "\nexport function install( {");
  const std::vector<Problem> problems = validate(engine, folder);
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(holds(problems[0].text(), "index.js: line 2"));
  EXPECT_TRUE(fails_with(pack(engine, folder, level.folder / "a.ferret"), "SyntaxError"));
  EXPECT_TRUE(validate(engine, library("throws", "throw 1;")).empty());
  EXPECT_TRUE(fails_with(verify(engine, folder), "has not been packed"));
}

}  // namespace

}  // namespace diorama::test
