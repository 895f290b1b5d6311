#include <algorithm>

#include "assets/gltf/gltf.h"
#include "support/inputs/blitz.h"
#include "support/inputs/level.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// Files as the original tools may write them, where their descriptions leave the spelling open.
struct OtherSpellings : testing::Test {
  static std::string warnings_of(const World& world) {
    std::string all;
    for (const Problem& problem : world.problems()) {
      EXPECT_EQ(problem.severity, Severity::warning);
      all += problem.text() + "\n";
    }
    return all;
  }

  World package(const std::string& place, const std::string& things = "") const {
    level.write();
    const Folder& folder = blitz.scene.folder;
    folder.write("floor.glb", level.folder.read("scene.glb"));
    return must(headless_engine().load(
        folder.write("world.json", text(R"({{"version": 1, "id": "a", "things": [{}], "place": {{
            "forms": {{"mesh": {{"file": "floor.glb"}}}}, {}}}}})",
                                        things, place))));
  }

  Level level;
  BlitzWorld blitz;
};

TEST_F(OtherSpellings, OfTilesLeaveThePlainCollision) {
  World world = package(R"("collision": {"shape": "mesh", "file": "floor.glb",
      "tiles": {"cell": 32, "list": [{"file": "floor.glb", "x": 0, "z": 0}]}})");
  EXPECT_TRUE(holds(warnings_of(world), "tiles"));
  must(world.advance(1s));
  EXPECT_TRUE(world.player().on_ground);
}

TEST_F(OtherSpellings, OfALevelsLookAndNavmeshAreWarnings) {
  level.folder.write("navmesh.bin", "NAVX" + std::string(200, '\0'));
  const World world = level.play(R"("navmesh": "navmesh.bin",
      "environment": {"ambient": 0.4, "sky": "#88aaff", "effects": ["bloom"]})");
  EXPECT_TRUE(holds(warnings_of(world), "environment"));
  EXPECT_TRUE(holds(warnings_of(world), "navmesh.bin"));
  EXPECT_TRUE(must(world.path({0, 0, 5}, {0, 0, -5})).complete);
}

TEST_F(OtherSpellings, OfAResourceAreAWarning) {
  blitz.add_resource("rubber", "physics", R"({"version": 1, "friction": 0.9})");
  EXPECT_TRUE(holds(warnings_of(blitz.play()), "assets[0]"));
}

TEST_F(OtherSpellings, OfARagdollLeaveTheShapes) {
  const World world = must(headless_engine().load(level.folder.write("rig.json", R"({
      "format": "joltphysics-authoring", "version": 6,
      "configuration_id": "00000000-0000-4000-8000-000000000000",
      "shapes": [{"id": "00000000-0000-4000-8000-000000000001", "type": "sphere", "radius": 1}],
      "ragdoll": {"skeleton": {"bones": []}, "parts": []}})")));
  EXPECT_TRUE(holds(warnings_of(world), "ragdoll.skeleton"));
  EXPECT_EQ(world.things().size(), 1);
}

TEST_F(OtherSpellings, OfARiderMayHoldMembersThatAreNoSpots) {
  const World world =
      package(R"("collision": {"shape": "plane"})", R"({"id": "horse", "state": "loose",
      "placement": {"position": [0, 0, 3]}, "size": [1, 1, 1],
      "rider": {"seat": {"position": [0, 1, 0]}, "note": "measured"}})");
  EXPECT_EQ(warnings_of(world), "");
  EXPECT_EQ(world.description().things[0].rider.size(), 1);
}

TEST_F(OtherSpellings, OfASpawnOffTheFloorAreToldAsRepaired) {
  World world = package(R"("collision": {"file": "floor.glb"}, "spawn": {"position": [30, 0, 0]},
      "walk": {"shape": "radius", "centre": [0, 0, 0], "radius": 60})");
  const float x = world.player().position.x;
  EXPECT_LT(x, 10);
  const std::string answer = answer_request(world, R"({"do": "world"})");
  const std::string_view before = R"("spawn": {"position": [)";
  EXPECT_NEAR(std::stof(answer.substr(answer.find(before) + before.size())), x, 0.01F);
}

TEST_F(OtherSpellings, OfAModelWithSpawnInItsNameMakeNoMarker) {
  blitz.add_floor();
  blitz.add_model("cube", cube_model({}));
  blitz.entities.emplace_back(R"({"id": "enemy-spawner", "transform": {"position": [30, 0, 30]},
      "components": [{"type": "model", "asset": "cube"}]})");
  blitz.entities.emplace_back(R"({"id": "view", "transform": {"position": [2, 1.6, 0]},
      "components": [{"type": "camera"}]})");
  EXPECT_TRUE(is_near(blitz.play().player().position, {2, 0, 0}, 0.2F));
}

TEST_F(OtherSpellings, OfNamesInAnyScriptGiveLevelsSavesOfTheirOwn) {
  const auto named = [&](const std::string& name) {
    level.write();
    level.folder.write("manifest.json", text(R"({{"version": 1, "name": "{}",
        "spawns": [{{"id": "a", "position": [0, 0, 0]}}]}})",
                                             name));
    return must(headless_engine().load(level.folder.path()));
  };
  for (const auto& [one, other] : {std::pair{"Подвал", "Чердак"}, {"地下 1", "屋根 1"}}) {
    must(named(one).save(level.folder / "state"));
    EXPECT_TRUE(named(one).restore(level.folder / "state"));
    EXPECT_FALSE(named(other).restore(level.folder / "state"));
  }
}

}  // namespace
}  // namespace diorama::test
