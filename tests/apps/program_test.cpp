#include <algorithm>
#include <filesystem>

#include "assets/images/image.h"
#include "assets/sound.h"
#include "assets/splat_files/spz.h"
#include "support/process.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Program : testing::Test {
  Folder folder;
  std::string scan =
      folder.write("scan.spz", assets::encode_spz(random_splats(500, {vec3(-1), vec3(1)}, 0.1F)));
};

TEST_F(Program, ExitsWithTwoForABadCommandLineAndOneForBadInput) {
  for (const auto& [arguments, status] : {std::pair<std::string, int>{"--help", 0},
                                          {"fly", 2},
                                          {"render " + scan, 2},
                                          {"render x -o y --size 10", 2},
                                          {"render x -o y --eye 1,2,3", 2},
                                          {"render x -o y --splats tpu", 2},
                                          {"bench x --frames 0", 2},
                                          {"info " + folder / "absent", 1},
                                          {"sim " + folder.path(), 1},
                                          {"play " + scan, 1}}) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.output.empty(), status != 0) << arguments;
    EXPECT_EQ(outcome.messages.empty(), status == 0) << arguments;
  }
}

TEST_F(Program, RendersWithNoVariableSetAndSaysNothing) {
  const Outcome outcome = run_shell(
      text("cd /; env -i {} render {} -o {} --size 64x48", program(), scan, folder / "a.png"));
  EXPECT_EQ(outcome.messages + outcome.output, "");
  const Picture picture = must(assets::decode_image(bytes_of(folder.read("a.png"))));
  EXPECT_EQ(picture.width, 64U);
  EXPECT_NE(middle_pixel(picture), glm::ivec3(0));
  EXPECT_EQ(pixel(picture, 0, 0), glm::ivec3(0));
}

TEST_F(Program, RefusesToRenderTwoPicturesIntoOneFile) {
  const Outcome outcome =
      run_program(text("render {} -o {} --ids {}", scan, folder / "a.png", folder / "./a.png"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.messages, "is named for two pictures"));
}

TEST_F(Program, ReportsAsJson) {
  EXPECT_TRUE(holds(run_program("info --json " + scan).output, R"("points": 500, "triangles": 0)"));
  EXPECT_EQ(run_program("validate --json " + scan).output, "{\"problems\": []}\n");
  const std::string report = run_program("bench --frames 3 --size 64x48 --json " + scan).output;
  for (const char* key : {"loadMs", "frameMs", "frameP99Ms", "peakBytes", "stages"}) {
    EXPECT_TRUE(holds(report, key));
  }
  const Outcome bad =
      run_program("validate --json " + folder.write("world.json", R"({"version": 9})"));
  EXPECT_EQ(bad.status, 1);
  EXPECT_TRUE(holds(bad.output, R"("path": "version")"));
}

TEST_F(Program, ShowsABarForALongLoadOnATerminalOnly) {
  const Server server(folder.path(),
                      [](const std::string&, int) { return Treatment{.pause_milliseconds = 900}; });
  const std::string command = text("XDG_CACHE_HOME={} {} sim {}/scan.spz </dev/null",
                                   folder / "cache", program(), server.url());
  EXPECT_EQ(run_shell(command).messages, "");
  EXPECT_TRUE(holds(run_shell(text("script -qec \"{}\" /dev/null", command)).output, "Loading ["));
}

TEST_F(Program, WithNoArgumentsAndNoDisplayMakesTheSampleAndDrawsIt) {
  const Outcome outcome = run_shell(
      text("unset DISPLAY WAYLAND_DISPLAY; XDG_CACHE_HOME={} {}", folder.path(), program()));
  ASSERT_EQ(outcome.status, 0) << outcome.messages;
  EXPECT_TRUE(holds(outcome.output, "attic-pictures/ahead.png"));
  const std::string attic = folder / "diorama/samples/attic";
  EXPECT_EQ(run_program("validate " + attic).output, attic + ": valid\n");

  const Outcome game =
      run_program(text("sim {} --audio {}", attic, folder / "heard.wav"),
                  "{\"do\":\"use\",\"thing\":\"chest\"}\r\nnonsense\n"
                  "{\"do\":\"use\",\"thing\":\"vase\"}\n{\"do\":\"step\",\"seconds\":2}");
  EXPECT_EQ(std::ranges::count(game.output, '\n'), 4);
  for (const char* part :
       {R"("ok": false)", R"("kind": "joint")", R"("kind": "broken")", R"("kind": "hit")"}) {
    EXPECT_TRUE(holds(game.output, part));
  }
  const assets::Sound heard = must(assets::decode_sound(bytes_of(folder.read("heard.wav")), false));
  EXPECT_EQ(heard.frames(), 96'000U);
  EXPECT_GT(std::ranges::max(heard.samples), 1000);
}

TEST_F(Program, WritesAMeadowWhoseBikeCanBeRidden) {
  EXPECT_EQ(run_program("sample meadow -o " + folder.path()).status, 1) << "it is not empty";
  ASSERT_EQ(run_program("sample meadow -o " + folder / "meadow").status, 0);
  World world = must(headless_engine().load(folder / "meadow"));
  EXPECT_TRUE(world.problems().empty());
  const ThingId bike = must(world.find("the motorbike"));
  must(world.use(bike));
  must(world.drive(bike, {1}));
  must(world.advance(2s));
  EXPECT_GT(must(world.status(bike)).speed, 7);
}

TEST_F(Program, WritesAValleyWhoseCaveLightsUpAndThatCanBeSummarised) {
  const std::string valley = folder / "valley/valley.world";
  ASSERT_EQ(run_program("sample valley -o " + folder / "valley").output, valley + "\n");
  const Outcome checked = run_program("validate --quiet --summarise " + valley);
  EXPECT_EQ(checked.output + checked.messages, "");
  EXPECT_TRUE(holds(folder.read("valley/valley.world"), "\"triangles\""));
  World world = must(headless_engine().load(valley));
  must(world.teleport({6, 4, -15}));
  must(world.walk({0, 0, -4}));
  must(world.advance(4s));
  EXPECT_TRUE(status_of(world, "crystal").visible);
}

TEST_F(Program, KnocksTheStatueOffARealCounterAndItIsHeardToLand) {
  NEEDS_REAL_DATA();
  World world = must(headless_engine().load(real_data("worlds/kitchen")));
  const ThingId statue = must(world.find("the statue"));
  const float mass = world.description().things[statue.index].body.mass;
  must(world.push(statue, {0, 1.2F * mass, -2.6F * mass}));
  must(world.advance(4s));
  EXPECT_NEAR(must(world.status(statue)).box.min.y, 0, 0.15F);
  EXPECT_GT(world.loading().impacts_played, 0U);
}

}  // namespace
}  // namespace diorama::test
