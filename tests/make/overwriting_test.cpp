#include <filesystem>

#include "assets/gltf/gltf.h"
#include "support/inputs/rooms.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct MakingAgain : testing::Test {
  Result<MakeReport> make(float gap) {
    return make_world(engine, inputs.write("scan.spz", assets::encode_spz(scanned_room(gap))),
                      world.path(), {.overwrite = true});
  }

  Folder inputs;
  Folder world;
  Engine engine = headless_engine();
};

TEST_F(MakingAgain, ReplacesThePlaceAndKeepsAllThatTheUserAdded) {
  must(make(0.1F));
  must(add_thing(engine, world.path(),
                 inputs.write("crate.glb", must(assets::encode_glb(cube_model({})))),
                 {.at = {-1, 1, 0}, .height = 0.2F}));
  world.write("world.json", "// my note\n" + world.read("world.json"));
  const std::array mine{".git/HEAD", "studio.key", "code/index.js", "place/notes.txt"};
  for (const char* file : mine) {
    world.write(file, file);
  }
  const size_t before = world.read("place/place.spz").size();

  must(make(0.08F));
  EXPECT_GT(world.read("place/place.spz").size(), before);
  for (const char* file : mine) {
    EXPECT_EQ(world.read(file), file);
  }
  EXPECT_TRUE(world.read("world.json").starts_with("// my note\n"));
  EXPECT_TRUE(must(engine.load(world.path())).thing("crate"));
}

TEST_F(MakingAgain, KeepsTheIdThatSavedStatesHold) {
  must(make_world(engine, inputs.write("old.spz", assets::encode_spz(scanned_room(0.1F))),
                  world.path(), {.name = "My Den"}));
  must(make(0.1F));
  EXPECT_EQ(must(engine.load(world.path())).description().id, "my-den");
}

TEST_F(MakingAgain, RefusesAFolderWhoseRecordIsOfAnotherProgram) {
  world.write("world.json", R"({"levels": []})");
  world.write("thesis.tex", "years of work");
  EXPECT_TRUE(fails_with(make(0.1F), "only a world package"));
  EXPECT_EQ(world.read("world.json"), R"({"levels": []})");
  EXPECT_EQ(world.read("thesis.tex"), "years of work");
}

TEST_F(MakingAgain, RefusesToReplaceAFileThatTheOldPlaceDidNotName) {
  world.write("world.json",
              R"({"version": 1, "id": "a", "place": {"forms": {"splat": {"file": "old.spz"}}}})");
  world.write("place/collision.glb", "modelled by hand");
  EXPECT_TRUE(fails_with(make(0.1F), "collision.glb"));
  EXPECT_EQ(world.read("place/collision.glb"), "modelled by hand");
  EXPECT_FALSE(std::filesystem::exists(world / "place/place.spz"));
}

}  // namespace
}  // namespace diorama::test
