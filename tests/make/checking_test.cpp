#include <filesystem>

#include "assets/gltf/gltf.h"
#include "support/inputs/rooms.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// A walled yard, 12 m across, in which faults are planted.
struct Checking : testing::Test {
  Checking() {
    for (const float side : {-6.0F, 6.0F}) {
      add_block(walls, {side - 0.1F, 0, -6}, {side + 0.1F, 3, 6});
      add_block(walls, {-6, 0, side - 0.1F}, {6, 3, side + 0.1F});
    }
  }

  static std::string box(const std::string& id, vec3 at, const std::string& more = "") {
    return text(
        R"({{"id": "{}", "state": "loose", "size": [0.5, 0.5, 0.5], "placement": {{"position": [{}, {}, {}]}}{}}},)",
        id, at.x, at.y, at.z, more);
  }

  CheckReport check(const std::string& things = "", const std::string& spawn = "[0, 0, 0]",
                    vec3 collision_off = vec3(0)) {
    assets::Model solid = assets::bare_model(floor);
    solid.meshes[0].push_back(assets::bare_model(walls).meshes[0][0]);
    solid.nodes[0].transform.translation = collision_off;
    folder.write("solid.glb", must(assets::encode_glb(solid)));
    folder.write("place.spz", assets::encode_spz(scan_of(floor, 0.15F)));
    folder.write(
        "world.json",
        text(
            R"({{"version": 1, "id": "yard", "things": [{}], "place": {{"spawn": {{"position": {}}},
        "forms": {{"splat": {{"file": "place.spz"}}}}, "collision": {{"file": "solid.glb"}}}}}})",
            things, spawn));
    return must(check_world(engine, folder.path()));
  }

  static std::string kinds_of(const CheckReport& report) {
    std::string kinds;
    for (const Finding& finding : report.findings) {
      EXPECT_FALSE(finding.remedy.empty());
      kinds += finding.kind + (finding.thing.empty() ? "" : ":") + finding.thing + " ";
    }
    return kinds;
  }

  Folder folder;
  Engine engine = headless_engine();
  TriangleMesh floor = grid_mesh({-6, -6}, {6, 6}, {12, 12});
  TriangleMesh walls;
};

TEST_F(Checking, PassesASoundWorldAndMapsIt) {
  const CheckReport report = check(
      box("crate", {2, 0, 2}, R"(, "stand": {"position": [1, 0, 2]})") + box("top", {2, 0.5F, 2}));
  EXPECT_EQ(kinds_of(report), "");
  EXPECT_NEAR(report.walkable_area, 11.3F * 11.3F, 6);
  EXPECT_EQ(middle_pixel(report.map), glm::ivec3(50, 120, 255));
  EXPECT_EQ(run_program("check --json " + folder.path()).status, 0);
}

TEST_F(Checking, FindsASpawnThatIsUnsupportedBuriedOrEnclosed) {
  EXPECT_TRUE(holds(check("", "[0, -3, 0]").findings.at(0).message, "nothing under"));
  EXPECT_TRUE(holds(check("", "[0, 5, 0]").findings.at(0).message, "5.0 m above"));
  EXPECT_TRUE(holds(check("", "[5.9, 0, 0]").findings.at(0).message, "inside"));
  add_block(walls, {-1.5F, 0, -1.5F}, {1.5F, 3, 1.5F});
  EXPECT_TRUE(holds(check().findings.at(0).message, "enclosed"));
  EXPECT_EQ(run_program("check " + folder.path()).status, 1);
}

TEST_F(Checking, FindsAHoleAndAFenceThatIsTooLow) {
  const TriangleMesh whole = floor;
  floor.indices.erase(floor.indices.begin() + 6L * (12 * 2 + 9),
                      floor.indices.begin() + 6L * (12 * 2 + 10));
  const Finding hole = check().findings.at(0);
  EXPECT_EQ(hole.kind, "fall");
  EXPECT_TRUE(is_near(hole.position, {3.5F, 0, -3.5F}, 0.7F));
  floor = whole;
  for (vec3& corner : walls.positions) {
    corner.y /= 4;
  }
  EXPECT_EQ(check().findings.at(0).kind, "fall");
}

TEST_F(Checking, FindsThingsThatFloatOverlapOrTopple) {
  add_block(walls, {-4, 0, -4}, {-3, 1, -3});
  EXPECT_EQ(kinds_of(check(box("high", {2, 1, 2}) + box("sunk", {-2, -0.2F, 2}) +
                           box("edge", {-2.85F, 1, -3.5F}))),
            "floating:high overlap:sunk unstable:edge ");
}

TEST_F(Checking, FindsFloorAndAStandBehindAWallThatIsNotDrawn) {
  add_block(walls, {3, 0, -6}, {3.2F, 3, 6});
  EXPECT_EQ(kinds_of(check(box("crate", {5, 0, 0}, R"(, "stand": {"position": [4, 0, 0]})"))),
            "unreachable stand:crate ");
}

TEST_F(Checking, GoesThroughALowDoor) {
  add_block(walls, {3, 0, -6}, {3.2F, 3, -0.4F});
  add_block(walls, {3, 0, 0.4F}, {3.2F, 3, 6});
  add_block(walls, {3, 2, -0.4F}, {3.2F, 3, 0.4F});
  EXPECT_EQ(kinds_of(check(box("crate", {5, 0, 0}, R"(, "stand": {"position": [4, 0, 0]})"))), "");
}

TEST_F(Checking, LooksAtEachSpawnOfEachLevelOfAPackage) {
  std::filesystem::copy(DIORAMA_SOURCES "/examples/vault", folder.path(),
                        std::filesystem::copy_options::recursive);
  std::string cellar = folder.read("cellar/manifest.json");
  cellar.replace(cellar.find("3.1416}"), 7, R"(3}, {"id": "lost", "position": [90, 0, 0]})");
  cellar.replace(cellar.find("hatch"), 5, "hach");
  folder.write("cellar/manifest.json", cellar);
  EXPECT_EQ(must(check_world(engine, folder.path())).findings.at(0).message,
            R"(in the level "cellar", there is nothing under the spawn ("lost"))");
  EXPECT_TRUE(holds(validate(engine, folder.path()).at(0).message, "\"hach\""));
}

TEST_F(Checking, FindsCollisionThatIsAwayFromWhatIsDrawn) {
  EXPECT_TRUE(holds(kinds_of(check("", "[0, 0, 0]", {10, 0, 0})), "collision"));
  EXPECT_TRUE(holds(kinds_of(check("", "[0, 0, 0]", {0, -0.45F, 0})), "collision"));
}

TEST_F(Checking, WarnsOfAWorldThatIsTooLargeForAPhone) {
  check();
  folder.write("place.spz", assets::encode_spz(scan_of(floor, 0.0095F)));
  const CheckReport report = must(check_world(engine, folder.path()));
  EXPECT_EQ(kinds_of(report), "budget ");
  EXPECT_EQ(report.findings.at(0).severity, Severity::warning);
}

TEST_F(Checking, PassesTheSamplesAndTheExampleGame) {
  for (const Sample sample : {Sample::attic, Sample::meadow, Sample::valley}) {
    const Folder own;
    EXPECT_EQ(kinds_of(must(check_world(engine, must(write_sample(engine, sample, own.path()))))),
              "");
  }
  for (const std::string level : {"courtyard", "cellar"}) {
    EXPECT_EQ(kinds_of(must(check_world(engine, DIORAMA_SOURCES "/examples/vault/" + level))), "");
  }
}

}  // namespace

}  // namespace diorama::test
