#include "support/inputs/blitz.h"

#include <diorama/document.h>
#include <rapidjson/schema.h>

#include <algorithm>
#include <filesystem>

#include "io/files.h"
#include "support/inputs/encoded.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

std::string source_file(const std::string& name) {
  return std::string(text_of(must(io::read_file(DIORAMA_SOURCES "/" + name))));
}

/// The members of an object, or the items of a list under their indices.
std::vector<std::pair<std::string, const rapidjson::Value*>> entries_of(
    const rapidjson::Value& value) {
  std::vector<std::pair<std::string, const rapidjson::Value*>> entries;
  if (value.IsObject()) {
    for (const auto& member : value.GetObject()) {
      entries.emplace_back(member.name.GetString(), &member.value);
    }
  } else if (value.IsArray()) {
    for (const auto& item : value.GetArray()) {
      entries.emplace_back(std::to_string(entries.size()), &item);
    }
  }
  return entries;
}

struct Worlds : testing::Test {
  /// One line for each problem.
  std::string problems_of(const std::string& json, bool files = false,
                          Severity severity = Severity::error) {
    std::string lines;
    for (const Problem& problem :
         validate(engine, blitz.scene.folder.write("other.world", json), files)) {
      lines += problem.severity == severity ? problem.text() + "\n" : "";
    }
    return lines;
  }

  /// `everything` with a value set, or removed if `json` is empty.
  static std::string edited(const std::string& pointer, const std::string& json) {
    WorldDocument document =
        must(WorldDocument::open(DIORAMA_SOURCES "/tests/formats/everything.world"));
    must(json.empty() ? document.remove(pointer) : document.set(pointer, json));
    return document.text();
  }

  std::string problems_with(const std::string& pointer, const std::string& json,
                            Severity severity = Severity::error) {
    return problems_of(edited(pointer, json), false, severity);
  }

  Engine engine = headless_engine();
  BlitzWorld blitz;
  std::string everything = source_file("tests/formats/everything.world");
};

TEST_F(Worlds, OpenByTheirFolderAndFitASphereToWhatIsDrawn) {
  blitz.add_floor();
  blitz.entities.emplace_back(
      R"({"id": "ball", "transform": {"position": [3, 2, 0], "scale": [0.2, 0.2, 0.2]},
      "components": [{"type": "primitive", "shape": "sphere"}, {"type": "physics-body", "shape": "sphere"}]})");
  blitz.write();
  World world = must(engine.load(blitz.scene.folder.path(), {.patient = true}));
  must(world.advance(4s));
  EXPECT_NEAR(status_of(world, "ball").origin.y, 0.2F, 0.03F);
}

TEST_F(Worlds, AreRefusedForEachFaultThatASchemaCannotSee) {
  EXPECT_EQ(problems_of("\xEF\xBB\xBF" + everything), "");
  for (const auto& [pointer, json, part] : std::vector<std::array<std::string, 3>>{
           {"/version", "2", "knows version 1"},
           {"/editor", R"({"a": 1, "a": 1})", "editor.a: is given twice"},
           {"/entities/1/id", R"("ground")", "entities[1].id"},
           {"/assets/1/id", R"("cube")", "assets[1].id"},
           {"/entities/0/parent", R"("thing")", "each other's parents"},
           {"/entities/0/parent", R"("nobody")", "entities[0].parent"},
           {"/entities/2/transform/rotation", "[0, 0, 0, 0]", "not zero"},
           {"/entities/2/components/0/asset", R"("paint")", R"(of the kind "model")"},
           {"/assets/0/loading", R"("streaming")", R"(needs to be "required")"},
           {"/assets/0/source", R"("../cube.glb")", "--root"},
           {"/assets/0/source", R"("C:\\models\\cube.glb")", "outside"},
           {"/assets/7/inline/entities/0/components", R"([{"type": "prefab", "asset": "pair"}])",
            "part of itself"},
           {"/entities/0/components/-", R"({"type": "physics-body"})", "a terrain cannot move"},
           {"/entities/0/components/0/material/layers/0/uvScale", "[1, 2]",
            "the same number twice"},
           {"/entities/3/components/1/trigger/actions/0/do", R"("startBehaviour")", "behaviour"},
           {"/extensions/region-zones-v1", "", "because of entities[3].components[1]"},
           {"/extensions/acme.water", R"({"required": true})",
            "not an extension that Diorama has"}}) {
    EXPECT_TRUE(holds(problems_with(pointer, json), part)) << pointer;
  }
  const std::string start = R"({"format": "blitz3d.world", "version": 1, "x": )";
  for (const auto& [value, part] : std::vector<std::array<std::string, 2>>{
           {"NaN", "line 1"},
           {"1e999", "too big"},
           {"\"\xE9\"", "UTF-8"},
           {"[1,]", "trailing commas"},
           {"/* */ 1", "no comments"},
           {std::string(300, '[') + std::string(300, ']'), "nests deeper"}}) {
    EXPECT_TRUE(holds(problems_of(start + value + "}"), part)) << value;
  }
  EXPECT_TRUE(holds(problems_of(everything, true), "assets[0].source"));
}

TEST_F(Worlds, GetAWarningForAFaultInWhatOnlyDioramaSpells) {
  for (const auto& [pointer, json, part] : std::vector<std::array<std::string, 3>>{
           {"/entities/2/components",
            R"([{"type": "prefab", "asset": "pair"}, {"type": "prefab", "asset": "pair"}])",
            "is a second prefab"},
           {"/assets/-",
            R"({"id": "t", "kind": "terrain-definition", "inline": {"definition": "t"}})",
            "heightmap: is missing"}}) {
    EXPECT_TRUE(holds(problems_with(pointer, json, Severity::warning), part)) << pointer;
    EXPECT_EQ(problems_with(pointer, json), "");
  }
}

TEST_F(Worlds, AreJudgedAlikeByTheSchemaAndTheValidator) {
  rapidjson::Document parsed;
  const rapidjson::SchemaDocument schema(
      parsed.Parse(source_file("schemas/world-v1.schema.json").c_str()));
  const auto schema_takes = [&](const std::string& json) {
    rapidjson::SchemaValidator validator(schema);
    return rapidjson::Document().Parse(json.c_str()).Accept(validator);
  };
  EXPECT_TRUE(schema_takes(everything));

  // Each value in turn is given the wrong type, put out of range, and left out.
  rapidjson::Document whole;
  whole.Parse(everything.c_str());
  const std::string usual_warnings = problems_of(everything, false, Severity::warning);
  size_t refused = 0;
  for (std::vector<std::pair<std::string, const rapidjson::Value*>> open{{"", &whole}};
       !open.empty();) {
    const auto [place, value] = open.back();
    open.pop_back();
    for (const auto& [key, inner] : entries_of(*value)) {
      const std::string pointer = text("{}/{}", place, key);
      open.emplace_back(pointer, inner);
      for (const char* wrong : {"true", "-2e9", "[[]]", ""}) {
        const std::string json = edited(pointer, wrong);
        const std::string problems = problems_of(json);
        const bool by_reference = problems.contains("id of a") || problems.contains("because of") ||
                                  problems.contains("no terrain");
        const bool taken = schema_takes(json);
        refused += taken ? 0 : 1;
        // An optional part that the schema refuses is left out, with a warning.
        const bool warned = !taken && problems.empty() &&
                            problems_of(json, false, Severity::warning) != usual_warnings;
        EXPECT_TRUE(taken == problems.empty() || (taken && by_reference) || warned)
            << pointer << " = " << wrong << ": " << problems;
      }
    }
  }
  EXPECT_GT(refused, 1000U);
}

TEST_F(Worlds, ComeToTheRuntimesFrameThroughTheirParents) {
  blitz.add_model("cube", cube_model({}));
  blitz.entities = {
      R"({"id": "child", "parent": "turned", "transform": {"position": [0, 0, 1], "scale": [1, -2, 0]},
                        "metadata": {"tags": "coin  shiny", "worth": "5"}, "components": [{"type": "model", "asset": "cube"}, {"type": "collision"}]})",
      R"({"id": "turned", "transform": {"position": [1, 2, 3], "rotation": [0, 1, 0, 1], "scale": [3, 3, 3]}})",
      R"({"id": "start", "name": "Spawn point", "transform": {"position": [5, 0, 7], "rotation": [0, 1, 0, 1]}})"};
  World world = blitz.play();
  // A quarter turn about y takes Blitz3D's +z to +x.
  EXPECT_TRUE(is_near(status_of(world, "child").origin, {4, 2, -3}));
  EXPECT_TRUE(is_near(status_of(world, "child").box.min, {4, -4, -4.5F}));
  EXPECT_TRUE(is_near(world.player().position, {5, 0, -7}));
  EXPECT_NEAR(world.player().facing, 90, 0.01F);
  EXPECT_EQ(world.tagged("shiny"), std::vector{id_of(world, "child")});

  must(world.move(id_of(world, "turned"), {0, 0, 0}));
  EXPECT_TRUE(is_near(status_of(world, "child").origin, {3, 0, 0}));
  must(world.remove(id_of(world, "turned")));
  EXPECT_TRUE(world.tagged("shiny").empty());
  must(world.reset());
  EXPECT_TRUE(status_of(world, "child").visible);
  EXPECT_TRUE(is_near(status_of(world, "child").origin, {4, 2, -3}));
}

TEST_F(Worlds, CopyPrefabsAndLoadWhatAResourceUsesAsEarlyAsIt) {
  blitz.add_image("paint", "texture", 2, [](int, int) { return glm::u8vec3(0, 255, 0); });
  blitz.assets.back().insert(1, R"("loading": "manual", )");
  blitz.scene.folder.write(
      "green.json",
      R"({"kind": "material", "version": 1, "texture": "paint", "fullbright": true})");
  blitz.assets.emplace_back(
      R"({"id": "green", "kind": "material", "source": "GREEN.json", "loading": "manual"})");
  blitz.add_resource(
      "box", "prefab",
      R"({"entities": [{"id": "lid", "transform": {"position": [0, 1, 0]}, "components": [{"type": "primitive", "material": "green"}]}]})");
  blitz.add_resource(
      "stack", "prefab",
      R"({"entities": [{"id": "top", "transform": {"position": [0, 2, 0]}, "components": [{"type": "prefab", "asset": "box"}]}]})");
  blitz.entities = {
      R"({"id": "a", "transform": {"position": [9, 0, 0]}, "components": [{"type": "prefab", "asset": "stack"}, {"type": "water"}]})"};
  World world = blitz.play();
  EXPECT_TRUE(is_near(status_of(world, "a/top/lid").origin, {9, 3, 0}));
  EXPECT_TRUE(must(world.request_asset("paint")));
  EXPECT_EQ(middle_pixel(must(world.render(view_from({9, 3, 5}, {9, 3, 0})))),
            glm::ivec3(0, 255, 0));
  EXPECT_TRUE(holds(world.problems().back().text(), "\"water\" is not a type"));
}

std::string entities_with(std::string_view components, size_t count = 1000) {
  std::string list;
  for (size_t entity = 0; entity < count; ++entity) {
    list += text(R"({}{{"id": "e{}", "components": [{}]}})", entity == 0 ? "" : ",", entity,
                 components);
  }
  return list;
}

TEST_F(Worlds, OfAThousandPrefabsOfAThousandAreOverTheLimit) {
  blitz.add_resource("crowd", "prefab", text(R"({{"entities": [{}]}})", entities_with("")));
  blitz.entities = {entities_with(R"({"type": "prefab", "asset": "crowd"})")};
  EXPECT_TRUE(fails_with(read_description(engine, blitz.write()), "limit of 1000000 entities"));
}

TEST_F(Worlds, OfSixteenThousandRagdollsOfSixtyFourBonesAreOverTheLimit) {
  std::string bones;
  std::string parts;
  for (int bone = 0; bone < 64; ++bone) {
    bones += text(R"({{"name": "{}"{}}},)", bone, bone == 0 ? "" : R"(, "parent": "0")");
    parts += text(
        R"({{"id": "00000000-0000-4000-8000-{:012}", "bone": "{}", "type": "sphere", "radius": 1}},)",
        bone + 1, bone);
  }
  blitz.scene.folder.write("doll.json", text(R"({{"format": "joltphysics-authoring", "version": 6,
      "configuration_id": "00000000-0000-4000-8000-000000000000",
      "ragdoll": {{"skeleton": [{}], "parts": [{}]}}}})",
                                             bones, parts));
  blitz.assets = {R"({"id": "doll", "kind": "physics", "source": "doll.json"})"};
  blitz.entities = {entities_with(R"({"type": "physics-body", "asset": "doll"})", 16'000)};
  EXPECT_TRUE(fails_with(read_description(engine, blitz.write()), "limit of 1000000 entities"));
}

TEST_F(Worlds, ReachUpToTheRootThatTheyAreGivenAndKeepShaders) {
  blitz.scene.folder.write("wave.hlsl", "float4 main();");
  const std::string file =
      blitz.scene.folder.write("levels/one.world", R"({"format": "blitz3d.world", "version": 1,
      "assets": [{"id": "wave", "kind": "shader", "source": "..\\wave.hlsl"}]})");
  EXPECT_TRUE(fails_with(engine.load(file), "outside"));
  EXPECT_EQ(must(must(engine.load(file, {.root = blitz.scene.folder.path()})).asset("wave")).text(),
            "float4 main();");
}

TEST_F(Worlds, StreamByTheirOwnSettingsAndLeaveSummarisedModelsUnloaded) {
  blitz.settings = R"("streaming": {"budget": 50, "start": {"position": [0, 0, 0]}})";
  blitz.add_model("far", textured_cube(64));
  blitz.entities = {
      R"({"id": "far", "transform": {"position": [0, 0, 900]}, "components": [{"type": "model", "asset": "far"}, {"type": "collision", "pickMode": "polygon"}]})"};
  const std::string file = blitz.write();
  EXPECT_EQ(must(must(engine.load(file)).loading().streaming).loaded, 1U);
  WorldDocument document = must(WorldDocument::open(file));
  must(document.summarise(engine));
  must(document.save());
  EXPECT_EQ(document.get("/assets/0/summary/bounds"), "[-0.5, 0, -0.5, 0.5, 1, 0.5]");

  const World world = must(engine.load(file));
  EXPECT_EQ(must(world.loading().streaming).loaded, 0U);
  EXPECT_EQ(must(world.loading().streaming).budget, 50U << 20);
  EXPECT_NEAR(must(must(world.ray({0, 5, -900}, {0, -1, 0}, 9))).point.y, 1, 1e-4F);
  EXPECT_FALSE(must(engine.load(file, {.never_stream = true})).loading().streaming);
}

TEST_F(Worlds, RefuseALegacyModelThatClaimsMoreThanItHoldsWithoutTakingTheMemory) {
  const std::string file =
      blitz.scene.folder.write("a.x", "xof 0303txt 0032\nMesh {\n900000000;\n0;0;1;;\n}\n");
  const size_t before = peak_bytes_with_children();
  EXPECT_TRUE(fails_with(engine.load(file), "a.x: cannot be read as a .x model"));
  EXPECT_LT(peak_bytes_with_children() - before, size_t{64} << 20);
}

TEST_F(Worlds, SayThatALegacyModelIsEmpty) {
  EXPECT_TRUE(fails_with(engine.load(blitz.scene.folder.write("a.3ds", "")), "the file is empty"));
}

TEST_F(Worlds, OpenEveryRealLegacyModel) {
  NEEDS_REAL_DATA();
  size_t opened = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(real_data("data/legacy"))) {
    if (const std::string kind = io::extension_of(entry.path().string());
        kind == ".3ds" || kind == ".x" || kind == ".b3d") {
      const Picture picture =
          must(must(engine.load(entry.path())).render({.width = 96, .height = 96}));
      EXPECT_GT(std::ranges::count_if(picture.pixels, [](uint8_t value) { return value > 16; }) -
                    96L * 96,
                300)
          << entry.path();
      ++opened;
    }
  }
  EXPECT_GE(opened, 9U);
}

TEST_F(Worlds, ImportXAsBlitzHasItAnd3dsWithZUp) {
  const std::string x = blitz.scene.folder.write(
      "one.x", "xof 0303txt 0032\nMesh {\n3;\n0;0;1;,\n0;2;1;,\n1;0;3;;\n1;\n3;0,1,2;;\n}\n");
  EXPECT_TRUE(is_near(must(summarise(engine, x)).bounds.min, {0, 0, -3}));

  const Box bounds =
      must(summarise(engine, blitz.scene.folder.write("one.3DS", triangle_3ds()))).bounds;
  EXPECT_TRUE(is_near(bounds.min, {0, 0, -3}));
  EXPECT_TRUE(is_near(bounds.max, {1, 2, -1}));
}

TEST_F(Worlds, TellTheCommasOfAnXFileFromDecimalOnes) {
  const auto corner_of = [&](const std::string& start, const std::string& body) {
    const std::string file = blitz.scene.folder.write(
        "a.x", std::format("{}xof 0303txt 0032\r\nFrame a {{\r\n{}\r\n}}\r\n", start, body));
    return must(summarise(engine, file)).bounds.max;
  };
  const std::string listed =
      "// 5\" wide\r\nFrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,2,0.5,0,1;; }\r\n"
      "Mesh { 3; 0;0;0;, 0;2;0;, 1.5;0;0;; 1; 3;0,1,2;; }";
  EXPECT_TRUE(is_near(corner_of("", listed), {3.5F, 2.5F, 0}));
  EXPECT_TRUE(is_near(corner_of("\xEF\xBB\xBF", listed), {3.5F, 2.5F, 0}));
  EXPECT_TRUE(is_near(corner_of("", "Mesh { 3; 0;0;0;, 0;2,25;0;, 1,5;0;0;; 1; 3;0,1,2;; }"),
                      {1.5F, 2.25F, 0}));
}

TEST_F(Worlds, TheRealCastleCanBeWalkedUpTo) {
  NEEDS_REAL_DATA();
  World world = must(engine.load(real_data("worlds/castle/castle.world")));
  must(world.advance(2s));
  const Vec3 start = world.player().position;
  EXPECT_NEAR(start.y, must(must(world.terrain_height(id_of(world, "land"), start))), 0.3F);
  must(world.walk({0, 0, -5}));
  must(world.advance(10s));
  EXPECT_LT(world.player().position.z, start.z - 10);
  EXPECT_TRUE(world.player().on_ground);
}

}  // namespace

}  // namespace diorama::test
