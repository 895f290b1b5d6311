#include <filesystem>

#include "assets/gltf/gltf.h"
#include "io/json/json_text.h"
#include "support/inputs/rooms.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Adding : testing::Test {
  Adding() {
    TriangleMesh ground = grid_mesh({-4, -4}, {4, 4}, {1, 1});
    add_block(ground, {1, 0, -1}, {2, 0.8F, 1});
    write_model("ground.glb", ground);
    folder.write("world.json", record);
  }

  std::string write_model(const std::string& name, const TriangleMesh& mesh) const {
    return folder.write(name, must(assets::encode_glb(assets::bare_model(mesh))));
  }

  /// In centimetres, and far from its origin.
  std::string crate() const {
    TriangleMesh mesh;
    add_block(mesh, {100, 50, 0}, {140, 70, 20});
    return write_model("Old Crate.glb", mesh);
  }

  Folder folder;
  Engine engine = headless_engine();
  std::string record = R"({"version": 1, "id": "yard", // mine
    "place": {"forms": {"mesh": {"file": "ground.glb"}}, "collision": {"file": "ground.glb"}, "walk": {"radius": 3.5}},
    "things": [{"id": "bench", "state": "fixed", "box": {"min": [1, 0, -1], "max": [2, 0.80, 1]}},], "later": 1.50})";
};

TEST_F(Adding, SizesAModelWeighsItAndRestsItOnWhatIsBelow) {
  const Thing thing =
      must(add_thing(engine, folder.path(), crate(), {.at = {1.5F, 2, 0}, .height = 0.2F}));
  EXPECT_EQ(thing.id, "old-crate");
  EXPECT_EQ(thing.rests, "on:bench");
  EXPECT_TRUE(is_near(thing.size, {0.4F, 0.2F, 0.2F}));
  EXPECT_TRUE(is_near(thing.placement.position, {1.5F, 0.8F, 0}, 0.002F));
  EXPECT_NEAR(thing.body.mass, 0.4F * 0.2F * 0.2F * 600, 0.1F);
  EXPECT_NEAR(thing.stand.value_or(Stand{{0, 9, 0}}).position.y, 0, 0.03F);
  const Box stored = must(summarise(engine, folder / "things/old-crate/thing.glb")).bounds;
  EXPECT_TRUE(is_near(stored.min, {-0.2F, 0, -0.1F}));
  const Thing second = must(add_thing(engine, folder.path(), crate(),
                                      {.at = {1.5F, 2, 0}, .height = 0.2F, .points = true}));
  EXPECT_EQ(second.id + " " + second.rests, "old-crate-2 on:old-crate");
  EXPECT_EQ(second.forms.use, FormKind::splat);
  EXPECT_TRUE(validate(engine, folder.path()).empty());
  EXPECT_TRUE(must(check_world(engine, folder.path())).findings.empty());
  const std::string now = folder.read("world.json");
  EXPECT_TRUE(now.starts_with(record.substr(0, record.find(",], "))));
  EXPECT_TRUE(now.ends_with(R"(,], "later": 1.50})"));
}

TEST_F(Adding, GivesAHollowShapeSeveralHulls) {
  TriangleMesh arch;
  add_block(arch, {-0.5F, 0, -0.1F}, {-0.3F, 0.8F, 0.1F});
  add_block(arch, {0.3F, 0, -0.1F}, {0.5F, 0.8F, 0.1F});
  add_block(arch, {-0.5F, 0.801F, -0.1F}, {0.5F, 1, 0.1F});
  must(add_thing(engine, folder.path(), write_model("arch.glb", arch),
                 {.at = {-2, 0, 0}, .hulls = true}));
  const World world = must(engine.load(folder.path()));
  EXPECT_FALSE(must(world.ray({-2, 0.4F, 1}, {0, 0, -1}, 2)));
  EXPECT_TRUE(must(world.ray({-2, 0.9F, 1}, {0, 0, -1}, 2)));
}

TEST_F(Adding, ChangesNothingWhenItFails) {
  EXPECT_TRUE(fails_with(add_thing(engine, folder.path(), crate(), {.at = {50, 0, 0}, .height = 1}),
                         "nothing solid"));
  EXPECT_TRUE(fails_with(add_thing(engine, folder.path(), crate(), {.id = "bench"}), "taken"));
  EXPECT_TRUE(fails_with(add_thing(engine, folder.path(), crate(), {.id = "../up"}), "lower-case"));
  EXPECT_TRUE(
      fails_with(add_thing(engine, folder.path(), crate(), {.material = "cheese"}), "give a mass"));
  EXPECT_EQ(folder.read("world.json"), record);
  EXPECT_FALSE(std::filesystem::exists(folder / "things"));
}

TEST_F(Adding, TakesASplatFile) {
  TriangleMesh mesh;
  add_block(mesh, {4, -3, 0}, {6, -2, 1});
  const std::string scan = folder.write("box.spz", assets::encode_spz(scan_of(mesh)));
  const Thing thing = must(add_thing(engine, folder.path(), scan,
                                     {.at = {-2, 1, 0}, .height = 0.3F, .up = Vec3{0, -1, 0}}));
  EXPECT_TRUE(is_near(thing.size, {0.6F, 0.3F, 0.3F}, 0.02F));
  EXPECT_EQ(thing.forms.use, FormKind::splat);
  EXPECT_TRUE(is_near(must(summarise(engine, folder / "things/box/thing.spz")).bounds.min,
                      {-0.3F, 0, -0.15F}, 0.02F));
  EXPECT_TRUE(must(check_world(engine, folder.path())).findings.empty());
}

TEST_F(Adding, TakesOneNodeOfAModelAndWarnsOfAnOddSize) {
  assets::Model model = cube_model({});
  model.nodes = {{.name = "Die", .transform = {.scale = vec3(0.02F)}, .mesh = 0},
                 {.name = "Shed", .transform = {.translation = {9, 0, 0}}, .mesh = 0}};
  const std::string file = folder.write("set.glb", must(assets::encode_glb(model)));
  std::string warnings;
  const Thing die =
      must(add_thing(engine, folder.path(), file,
                     {.at = {-2, 0, 0}, .node = "Die", .on_warning = [&](std::string_view warning) {
                        warnings += warning;
                      }}));
  EXPECT_EQ(die.id, "die");
  EXPECT_TRUE(is_near(die.size, vec3(0.02F)));
  EXPECT_TRUE(holds(warnings, "small"));
  EXPECT_EQ(must(summarise(engine, folder / "things/die/thing.glb")).triangles, 12U);
  EXPECT_TRUE(
      fails_with(add_thing(engine, folder.path(), file, {.node = "Dice"}), R"("Die", "Shed")"));
}

TEST_F(Adding, NeitherBuriesTheSpawnNorSinksAThingIntoAnother) {
  EXPECT_TRUE(
      fails_with(add_thing(engine, folder.path(), crate(), {.at = {0.4F, 0, 0}, .height = 0.3F}),
                 "bury the spawn"));
  must(add_thing(engine, folder.path(), crate(), {.at = {-2, 0, 0}, .height = 0.4F}));
  EXPECT_TRUE(
      fails_with(add_thing(engine, folder.path(), crate(), {.at = {-2, 0, 0.3F}, .height = 0.4F}),
                 R"(deep in "old-crate")"));
}

TEST(AnItem, GoesIntoAListThatIsEmptyNullOrAbsent) {
  const auto with = [](const std::string& json) {
    std::string now = must(io::JsonText::object({{"id", 1}}).put_into(json, "things", "-"));
    std::erase_if(now, [](char letter) { return letter == ' ' || letter == '\n'; });
    return now;
  };
  EXPECT_EQ(with(R"({"things": [], "a": [{}]})"), R"({"things":[{"id":1}],"a":[{}]})");
  EXPECT_EQ(with(R"({"things": null})"), R"({"things":[{"id":1}]})");
  EXPECT_EQ(with("\xef\xbb\xbf{\"a\": {\"things\": []}}"),
            "\xef\xbb\xbf{\"things\":[{\"id\":1}],\"a\":{\"things\":[]}}");
}

TEST(AValue, GoesIntoTypedJsonAndLeavesTheRestAsItWas) {
  const std::string typed = R"({"a": /* 1 */ {"b": 1.50,}, "list": [{}, /* 2 */ {"c": []}]})";
  const io::JsonText value = io::JsonText::list({"]"});
  EXPECT_EQ(must(value.put_into(typed, "a", "b")),
            R"({"a": /* 1 */ {"b": ["]"],}, "list": [{}, /* 2 */ {"c": []}]})");
  EXPECT_EQ(must(value.put_into(typed, "list", "1")),
            R"({"a": /* 1 */ {"b": 1.50,}, "list": [{}, /* 2 */ ["]"]]})");
  EXPECT_EQ(must(io::JsonText().put_into(typed, "list", "1")),
            R"({"a": /* 1 */ {"b": 1.50,}, "list": [{}]})");
  EXPECT_TRUE(fails_with(value.put_into(typed, "a", "-"), R"(has no list "a")"));
  EXPECT_TRUE(fails_with(value.put_into(typed, "list", "2"), "has no object list[2]"));
}

}  // namespace

}  // namespace diorama::test
