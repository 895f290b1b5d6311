#include <webp/demux.h>

#include <filesystem>

#include "support/games.h"
#include "support/process.h"

namespace diorama::test {
namespace {

struct GameMaking : SmallGame {
  Outcome diorama(const std::string& arguments, const std::string& input = "") const {
    return run_shell(text("cd {} && env -u DISPLAY {} {}", folder.path(), program(), arguments),
                     input);
  }
};

TEST_F(GameMaking, ImportsThePackagesOwnModulesAndNoOthers) {
  folder.write("game/code/parts/a.js", R"(import {b} from "../../b.mjs"; export const a = b + 1;)");
  folder.write("game/b.mjs",
               "\xEF\xBB\xBF"
               "export const b = 41;");
  folder.write("outside.js", "export const a = 0;");
  write_code("ctx.hud.set('a', a);", R"(import {a} from "./parts/a.js";)");
  must(pack(engine, folder / "game", folder / "game.ferret"));
  start({}, "game.ferret");
  EXPECT_EQ(shown("a"), R"({"text":42})");
  for (const auto& [name, part] : {std::pair{"../../outside.js", "outside"},
                                   {"../one.json", ".js or .mjs"},
                                   {"fs", "starts with ./"},
                                   {"./none.js", "none.js"}}) {
    write_code("", text(R"(import {{a}} from "{}";)", name));
    start();
    EXPECT_TRUE(holds(step(0), part));
    EXPECT_TRUE(fails_with(pack(engine, folder / "game", folder / "game.ferret"), "cannot import"));
  }
  folder.write("game/b.mjs", "export function b() {\n throw new Error('deep'); }");
  write_code("b();", R"(import {b} from "../b.mjs";)");
  start();
  EXPECT_TRUE(holds(step(0), "b.mjs: line 2"));
}

TEST_F(GameMaking, RunsAnEntryOnceThatIsAlsoGivenAsAScript) {
  write_code("console.log('once');");
  const Outcome outcome =
      diorama("sim game --script game/code/index.js", R"({"do": "pkg.loaded"})");
  EXPECT_TRUE(holds(outcome.output, R"("loaded": ["small"])"));
  EXPECT_EQ(outcome.messages, "once\n");
}

TEST_F(GameMaking, ReloadsCodeAndRecordsAndKeepsThePlayersPlace) {
  const auto write_version = [&](const std::string& words) {
    folder.write("game/code/words.js", "export const words = " + words);
  };
  write_version("'one'");
  write_code(R"(ctx.state.starts = (ctx.state.starts ?? 0) + 1;
    ctx.things.spawn({id: "gift", prefab: "box", position: [9, 0, 0]});
    ctx.hud.set(words, ctx.state.starts);)",
             R"(import {words} from "./words.js";)");
  start({.watch = true});
  ask(R"({"do": "teleport", "point": [3, 0, 3]})");
  ask(R"({"do": "look", "facing": 70})");
  write_version("'three'");
  EXPECT_TRUE(holds(step(0), "reloaded"));
  EXPECT_EQ(ask(R"({"do": "hud"})")["hud"].raw(), R"({"three":{"text":2}})");

  const Picture before = must(game->render({.width = 160, .height = 90}));
  write_version("'unfinished");
  EXPECT_TRUE(holds(step(0), "words.js: line 1"));
  EXPECT_LT(psnr(before, must(game->render({.width = 160, .height = 90}))), 35)
      << "the error shows";
  write_version("'four' ");
  step(0);
  EXPECT_EQ(shown("four"), R"({"text":3})");

  folder.write("game/one.json", "{");
  EXPECT_TRUE(holds(step(0), "level:failed"));
  write_level("one", 7.5F);
  EXPECT_FALSE(holds(step(0), "failed"));
  EXPECT_EQ(status_of(world(), "box").position.z, 7.5F);
  EXPECT_EQ(shown("four"), R"({"text":4})");
  EXPECT_TRUE(is_near(world().player().position, {3, 0, 3}, 0.05F));
  EXPECT_NEAR(world().player().facing, 70, 0.01);
}

TEST_F(GameMaking, ReloadsWhenAnImportThatWasAbsentIsWritten) {
  start({.watch = true});
  write_code("ctx.hud.set(words, 1);", R"(import {words} from "./words.js";)");
  EXPECT_TRUE(holds(step(0), "code:failed"));
  folder.write("game/code/words.js", "export const words = 'late'");
  EXPECT_TRUE(holds(step(0), "reloaded"));
  EXPECT_EQ(shown("late"), R"({"text":1})");
}

TEST_F(GameMaking, HidesAPackedGamesDebuggingUnlessAsked) {
  must(pack(engine, folder / "game", folder / "game.ferret"));
  for (const bool debug : {false, true}) {
    start({.debug = debug}, "game.ferret");
    ask(R"({"do": "move", "thing": "box", "point": [5, 0, 0]})");
    tap("reset");
    EXPECT_EQ(game->is_debugging(), debug);
    EXPECT_EQ(status_of(world(), "box").position.x, debug ? 0 : 5);
  }
}

TEST_F(GameMaking, StartsFromANewGameThatCanBeWon) {
  folder.write("game/LICENSE.txt", "Somebody's");
  ASSERT_EQ(diorama("new 'Моя игра' --world game/two.json").status, 0);
  EXPECT_EQ(folder.read("Моя игра/world/LICENSE.txt"), "Somebody's");
  EXPECT_TRUE(holds(folder.read("Моя игра/code/index.js"), R"(import("../types/diorama"))"));
  EXPECT_TRUE(holds(folder.read("Моя игра/types/diorama.d.ts"), "interface Context"));
  EXPECT_TRUE(holds(diorama("new 'Моя игра' --world game").messages, "empty"));
  start({}, "Моя игра");
  for (int star = 0; star < 5; ++star) {
    const Vec3 at = status_of(world(), text("star-{}", star)).position;
    must(world().teleport({at.x, 0, at.z}));
    hold("forward", true);
    EXPECT_FALSE(holds(step(0.1F), "failed"));
  }
  EXPECT_TRUE(holds(shown("won"), "You found them all!"));
  EXPECT_FALSE(holds(press("again"), "failed"));
  EXPECT_TRUE(holds(shown("score"), "0 of 5"));
}

TEST_F(GameMaking, FilmsAPathAsAnAnimatedWebp) {
  folder.write("path.json", R"([{"seconds": 0, "eye": [-2, 1.6, 0], "look": [-2, 1.6, 2]},
    {"seconds": 0.5, "eye": [0, 1.6, 0], "look": [0, 1.6, 2]}, {"seconds": 1, "eye": [2, 1.6, 0], "look": [2, 1.6, 2]}])");
  ASSERT_EQ(diorama("record game --path path.json -o a.webp --size 160x90 --fps 10").output,
            "a.webp: 10 frames\n");
  const std::string file = folder.read("a.webp");
  const WebPData data{bytes_of(file).data(), file.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> film(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  ASSERT_NE(film, nullptr);
  std::vector<int> columns;
  int milliseconds = 0;
  for (uint8_t* pixels = nullptr;
       WebPAnimDecoderGetNext(film.get(), &pixels, &milliseconds) != 0;) {
    const std::span row(pixels + ptrdiff_t{4} * 160 * 45, size_t{4} * 160);
    int column = 0;
    for (; column < 160 && row[size_t{4} * column] - row[size_t{4} * column + 2] < 100; ++column) {
    }
    columns.push_back(column);
  }
  EXPECT_EQ(milliseconds, 1000);
  EXPECT_TRUE(std::ranges::is_sorted(columns));
  EXPECT_GT(columns.back() - columns.front(), 100);

  folder.write("late.json", R"([{"seconds": 1}, {"seconds": 1}])");
  EXPECT_TRUE(
      holds(diorama("record game --path late.json -o a.webp").messages, "late.json: [1].seconds"));
  folder.write("notes.webp", "mine");
  EXPECT_EQ(diorama("record game --path path.json -o notes.webp").status, 1);
  EXPECT_EQ(folder.read("a.webp"), file);
}

TEST_F(GameMaking, FilmsAnMp4WithItsSoundThroughFfmpeg) {
  folder.write(
      "path.json",
      R"([{"seconds": 0, "requests": [{"do": "sound", "asset": "tone.wav"}]}, {"seconds": 1}])");
  const std::string record =
      text("{} record game --path path.json -o a.mp4 --size 65x37", program());
  EXPECT_TRUE(holds(run_shell(text("cd {} && PATH=/none {}", folder.path(), record)).messages,
                    "needs ffmpeg"));
  if (run_shell("command -v ffmpeg && command -v ffprobe").status != 0) {
    GTEST_SKIP() << "needs ffmpeg";
  }
  const Outcome outcome =
      run_shell(text("cd {0} && {1} && {1} && ffprobe -v error -show_entries "
                     "stream=codec_type,nb_frames -of csv a.mp4",
                     folder.path(), record));
  EXPECT_TRUE(holds(outcome.output, "video,30")) << outcome.messages;
  EXPECT_TRUE(holds(outcome.output, "audio"));
}

}  // namespace
}  // namespace diorama::test
