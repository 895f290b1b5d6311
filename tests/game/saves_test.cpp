#include <filesystem>

#include "support/games.h"

namespace diorama::test {
namespace {

struct SavedGames : SmallGame {
  SavedGames() {
    write_code(R"(const {state} = ctx;
      state.score ??= 0;
      ctx.ferret.addCommand("run", (code) => eval(code));
      ctx.events.on("timer", ({name}) => ctx.ferret.say(name));
      ctx.events.on("loaded", () => ctx.things.spawn({id: "gift", prefab: "box", position: [9, 0, 0]}));)");
  }

  /// Runs code in the script.
  std::string run(std::string_view code) {
    return ask(io::JsonText::object({{"do", "command"}, {"name", "run"}, {"args", code}})
                   .text())["result"]
        .raw();
  }
  void travel(std::string_view level) { ask(text(R"({{"do": "travel", "level": "{}"}})", level)); }
};

TEST_F(SavedGames, HoldAScriptsStateItsNamedTimersAndTheHud) {
  start();
  run(R"(state.score = 3; state.odd = [Infinity, new Set(["ж"]), new Map([[1, 0.1]])];
         ctx.after(2, "bell"); ctx.hud.set("a", "Три"); ctx.sound("tone.wav", {loop: true}))");
  step(1);
  ask(text(R"({{"do": "save", "file": "{}"}})", folder / "a.json"));
  const std::string chance = run("Math.random()");
  start();
  EXPECT_TRUE(holds(ask(text(R"({{"do": "restore", "file": "{}"}})", folder / "a.json")).raw(),
                    "restored"));
  EXPECT_EQ(run("`${state.score} ${state.odd[0]} ${state.odd[1].has('ж')} ${state.odd[2].get(1)} "
                "${ctx.time}`"),
            R"("3 Infinity true 0.1 1")");
  EXPECT_EQ(run("Math.random()"), chance);
  EXPECT_TRUE(holds(shown("a"), "Три"));
  EXPECT_FALSE(holds(step(0.9F), "bell"));
  EXPECT_TRUE(holds(step(0.1F), "bell"));
  EXPECT_GT(tone_level(engine, 500, 100ms).x, 0.1F);
}

TEST_F(SavedGames, AreRefusedWholeIfTheStateIsNotPlainData) {
  start();
  must(game->save("a"));
  const std::string before = folder.read("data/saves/a.json");
  run("state.self = state; 0");
  EXPECT_TRUE(fails_with(game->save("a"), "not plain data"));
  EXPECT_EQ(folder.read("data/saves/a.json"), before);
  EXPECT_EQ(run("state.score"), "0");
  EXPECT_TRUE(fails_with(game->save("../a"), "slot needs a name"));
}

TEST_F(SavedGames, OpenInTheirOwnLevelOrLeaveTheGameAsItWas) {
  start();
  run("state.score = 1");
  travel("two");
  EXPECT_EQ(run("state.score++"), "1");
  ask(R"({"do": "move", "thing": "gift", "point": [7, 0, 0]})");
  run("ctx.requests.saveGame({slot: 'far'})");

  std::string damaged = folder.read("data/saves/far.json");
  folder.write("damaged.json",
               damaged.replace(damaged.find(R"("id": "box")"), 11, R"("id": "bin")"));
  start();
  EXPECT_TRUE(holds(said(text(R"({{"do": "restore", "file": "{}"}})", folder / "damaged.json")),
                    "damaged.json"));
  EXPECT_EQ(game->level(), "one");

  start({.resume = true});
  EXPECT_FALSE(holds(step(0), "failed"));
  EXPECT_EQ(game->level(), "two");
  EXPECT_EQ(run("state.score"), "2");
  EXPECT_NEAR(status_of(world(), "gift").position.x, 7, 0.01);
}

TEST_F(SavedGames, DoNotLeaveThePlayerWalking) {
  start();
  hold("back", true);
  step(0.5F);
  must(game->save("a"));
  start();
  must(game->load());
  step(0.5F);
  EXPECT_TRUE(is_near(world().player().velocity, vec3(0), 0.01F));
}

TEST_F(SavedGames, KeepLevelsAsTheyWereLeftOnlyIfAsked) {
  write_code("");
  start();
  const auto box_after_a_trip = [&] {
    ask(R"({"do": "move", "thing": "box", "point": [5, 0, 0]})");
    ask(R"({"do": "teleport", "point": [3, 0, 3]})");
    travel("two");
    ask(R"({"do": "give", "item": "key"})");
    must(game->save("a"));
    start();
    must(game->load("a"));
    travel("one");
    return status_of(world(), "box").position.x;
  };
  EXPECT_EQ(box_after_a_trip(), 0);
  ask(R"({"do": "keepLevels"})");
  EXPECT_EQ(box_after_a_trip(), 5);
  EXPECT_TRUE(is_near(world().player().position, vec3(0), 0.05F));
  EXPECT_EQ(world().inventory().size(), 2U);
}

TEST_F(SavedGames, AreMadeByThemselvesWithoutCostingTheLastRunsSave) {
  start({.autosave = 1s});
  run("state.score = 1");
  step(1.1F);
  EXPECT_TRUE(holds(step(0), R"("slot":"autosave")"));
  start({.autosave = 1s});
  must(game->autosave());
  EXPECT_EQ(ask(R"({"do": "savedGames"})")["slots"].raw(), R"(["autosave"])")
      << "nothing was played";
  step(0.1F);
  must(game->autosave());
  start({.autosave = 1s});
  step(0.1F);
  must(game->autosave());
  must(game->load("earlier autosave"));
  EXPECT_EQ(run("state.score"), "1");
}

TEST_F(SavedGames, AreOpenedBeforeTheFirstRequestAndPassedOverIfDamaged) {
  start();
  run("state.score = 4; state.at = new Date(5); state.half = '😀'.slice(0, 1)");
  must(game->save("a"));
  folder.write("data/saves/b.json", "{");
  start({.resume = true});
  EXPECT_EQ(run("state.score + state.at.getTime()"), "9");
}

TEST_F(SavedGames, AreNotMadeAfterAScriptHasFailedAndStartItAgain) {
  start();
  run("state.score = 4; ctx.after(1, () => nope())");
  must(game->save("a"));
  EXPECT_TRUE(holds(step(2), "code:failed"));
  EXPECT_TRUE(fails_with(game->save("a"), "a script has failed"));
  must(game->load("a"));
  EXPECT_EQ(run("state.score"), "4");
  must(game->save("a"));
}

TEST_F(SavedGames, OpenAfterTheGameHasGainedAThingAndAVariable) {
  start();
  step(0);
  run("ctx.things.move('box', [3, 0, 0]); ctx.things.move('gift', [0, 0, 1]); "
      "ctx.requests.pickUp({thing: 'gift'})");
  must(game->save("a"));
  std::string record = folder.read("game/one.json");
  folder.write("game/one.json",
               record.insert(record.find(R"({"id": "box")"), R"({"id": "bin", "state": "fixed",
    "box": {"min": [5, 0, 5], "max": [6, 1, 6]}},)"));
  write_code(R"(ctx.state.lives ??= 3; ctx.ferret.addCommand("run", (code) => eval(code));)");
  start();
  must(game->load("a"));
  EXPECT_NEAR(status_of(world(), "box").position.x, 3, 0.01);
  EXPECT_EQ(world().player().holding, id_of(world(), "gift"));
  EXPECT_EQ(run("ctx.state.lives"), "3");
  run("delete ctx.state.lives");
  must(game->save("a"));
  must(game->load("a"));
  EXPECT_EQ(run("'lives' in ctx.state"), "false");
}

TEST_F(SavedGames, HaveScriptsThatAreToldOfWrongArguments) {
  start();
  EXPECT_TRUE(holds(run("try { ctx.requests.pause(false) } catch (error) { error.message }"),
                    "pause takes an object"));
  run("const a = {b: new Set([1])}; a.c = [a.b, a]; console.log(a)");
  EXPECT_TRUE(holds(game->events().back().text, R"x({"b":[1],"c":[[1],"(circular)"]})x"));
}

TEST_F(SavedGames, StandStillWithTheirTimersInAPause) {
  start();
  run("ctx.every(0.5, () => state.score++); ctx.things.push('box', [0, 1, 0])");
  step(1);
  EXPECT_TRUE(holds(tap("menu"), "paused"));
  const uint64_t before = must(world().hash());
  step(2.01F);
  EXPECT_EQ(must(world().hash()), before);
  EXPECT_TRUE(holds(press("resume"), "resumed"));
  step(0.5F);
  EXPECT_EQ(run("state.score"), "3");
}

TEST_F(SavedGames, AreApartFromStoredValuesWhoseFileIsNeverSpoilt) {
  start();
  run("ctx.storage.set('best', {time: 0.1})");
  start();
  EXPECT_EQ(run("ctx.storage.get('best')"), R"({"time":0.1})");
  folder.write("data/storage.json", "{\"format\": ");
  start();
  EXPECT_EQ(run("ctx.storage.set('best', 2); ctx.storage.get('best')"), "2");
  EXPECT_TRUE(holds(world().problems().back().text(), "storage.json"));
  EXPECT_EQ(folder.read("data/storage.json.damaged"), "{\"format\": ");
  run("ctx.storage.set('seen', new Set([Infinity]))");
  start();
  EXPECT_EQ(run("ctx.storage.get('seen').has(Infinity) && ctx.storage.get('best')"), "2");
}

TEST_F(SavedGames, OfANewerVersionAreRefused) {
  start();
  must(game->save("a"));
  std::string saved = folder.read("data/saves/a.json");
  constexpr std::string_view version = R"("game": {"version": 1)";
  folder.write("data/saves/a.json", saved.insert(saved.find(version) + version.size(), "0"));
  EXPECT_TRUE(fails_with(game->load("a"), "game.version: is that of a newer Diorama"));
}

}  // namespace
}  // namespace diorama::test
