#include "formats/package/package.h"

#include <algorithm>
#include <filesystem>

#include "assets/gltf/gltf.h"
#include "support/test.h"

namespace diorama::test {
namespace {

constexpr std::string_view urn = R"({"id": "stone-urn", "label": "stone urn", "state": "loose",
  "placement": {"position": [2, 0, -3]}, "size": [0.6, 1, 0.6],
  "parts": [
    {"id": "bowl", "parent": "pedestal", "box": {"min": [-0.3, 0.6, -0.3], "max": [0.3, 1, 0.3]}},
    {"id": "pedestal", "body": {"kind": "static"},
     "box": {"min": [-0.3, 0, -0.3], "max": [0.3, 0.6, 0.3]}}],
  "joints": [{"id": "neck", "kind": "break", "child": "bowl"}]})";

class Package : public testing::Test {
 protected:
  /// A world with no place. `place` and `things` go inside those members' brackets.
  void write(std::string_view place, std::string_view things = "") const {
    folder.write("world.json", text(R"({{"version": 1, "id": "forgotten-attic", "kind": "object",
                           "place": {{{}}}, "things": [{}]}})",
                                    place, things));
  }

  Description read(std::string_view place, std::string_view things = "") {
    write(place, things);
    return must(read_description(engine, folder.path()));
  }

  /// Each finding, a line each.
  std::string findings(bool files = false) {
    std::string all;
    for (const Problem& problem : validate(engine, folder.path(), files)) {
      all += problem.text() + "\n";
    }
    return all;
  }

  Folder folder;
  Engine engine = headless_engine();
};

TEST_F(Package, FillsInEveryDefault) {
  const Description world = read("", R"({"id": "trunk", "placement": {"position": [1, 0, 2]},
      "size": [1, 2, 3], "forms": {"mesh": {"file": "trunk.glb"}}})");
  EXPECT_EQ(world.name, "forgotten-attic");
  EXPECT_EQ(world.eye_height, 1.6F);
  EXPECT_EQ(must(world.spawn).facing, 180);
  EXPECT_EQ(world.collision.kind, Collision::Kind::plane);
  const Thing& trunk = world.things.at(0);
  EXPECT_TRUE(trunk.loose);
  EXPECT_EQ(trunk.label, "trunk");
  EXPECT_EQ(trunk.forms.use, FormKind::mesh);
  EXPECT_EQ(trunk.body.kind, Body::Kind::dynamic);
  EXPECT_TRUE(is_near(trunk.box.max, {1.5F, 2, 3.5F}));
}

TEST_F(Package, WithNoPlaceIsAPlainWorldWhoseFogStartsAtTheWalkLimit) {
  const Look look = read(R"("walk": {"shape": "radius", "radius": 17})").look;
  EXPECT_EQ(look.background, (Vec3{1, 1, 1}));
  EXPECT_EQ(must(look.plain).fog_near, 17);
  EXPECT_EQ(must(look.plain).fog_far, 77);
}

TEST_F(Package, GivesASunWithoutAProbeAndTurnsAProbeTermByTerm) {
  const Light light = read(R"("light": {"sun": {"direction": [0.1, -0.5, -0.86],
      "colour": [1, 0.82, 0.62], "strength": 2.4}, "ambient": null})")
                          .look.light;
  EXPECT_EQ(must(light.sun).strength, 2.4F);
  EXPECT_FALSE(light.probe);
  const Light lit = read(R"("light": {"ambient": [[1, 4, 0, 0, 0, 0, 0, 0, 0],
      [2, 5, 0, 0, 0, 0, 0, 0, 0], [3, 6, 0, 0, 0, 0, 0, 0, 0]]})")
                        .look.light;
  EXPECT_EQ(must(lit.probe)[1], (Vec3{4, 5, 6}));
}

TEST_F(Package, CarriesCollisionLinesUntouched) {
  const Description world =
      read(R"("collision": {"shape": "mesh", "file": "c.glb", "lines": {"lap": [1, 2.5, "x"]}})");
  EXPECT_EQ(world.collision.lines, R"({"lap":[1,2.5,"x"]})");
}

TEST_F(Package, LetsAWholeTurnWinOverYaw) {
  const Description world = read("", R"({"id": "a", "size": [1, 1, 1],
      "placement": {"position": [0, 0, 0], "yaw": 90, "rotation": [2, 0, 0, 0]}})");
  EXPECT_EQ(world.things.at(0).placement.rotation, (Quat{1, 0, 0, 0}));
}

TEST_F(Package, NamesItsAssetsAndShortensLongIds) {
  const Description world = read(R"("forms": {"splat": {"file": "place.spz"}})",
                                 R"({"id": "steamer-trunk", "placement": {"position": [0, 0, 0]},
      "size": [1, 1, 1], "forms": {"mesh": {"file": "trunk.glb"}}})");
  ASSERT_EQ(world.asset_names.size(), 2);
  EXPECT_EQ(world.asset_names[0].id, "forgotten-attic.place.splat");
  EXPECT_EQ(world.asset_names[1].id, "forgotten-attic.steamer-trunk.mesh");
  EXPECT_EQ(formats::package::asset_id("attic", std::string(70, 'x'), "mesh", 3), "attic.t3.mesh");
}

TEST_F(Package, ListsPartsRootFirstAndPiecesAfterTheThings) {
  const Description world =
      read("", text(R"({}, {{"id": "wall", "box": {{"min": [0, 0, 0], "max": [1, 1, 1]}}}})", urn));
  ASSERT_EQ(world.things.size(), 4);
  const Thing& whole = world.things[0];
  EXPECT_TRUE(is_in_pieces(whole));
  EXPECT_FALSE(is_in_pieces(world.things[1]));
  EXPECT_EQ(whole.parts[0].parent, no_index);
  EXPECT_EQ(world.things[2].id, "stone-urn.pedestal");
  EXPECT_EQ(world.things[3].label, "stone urn: bowl");
  EXPECT_TRUE(is_near(piece_of(whole, whole.parts[1]).placement.position, {2, 0.6F, -3}));
  EXPECT_TRUE(is_near(piece_centre(whole, whole.parts[1]), {0, 0.3F, 0}));
}

TEST_F(Package, OfANewerFormatIsRefusedAsThat) {
  folder.write("world.json", R"({"version": 2, "id": "attic"})");
  const Error error = read_description(engine, folder.path()).error();
  EXPECT_EQ(error.file, folder / "world.json");
  EXPECT_EQ(error.path, "version");
  EXPECT_TRUE(holds(error.message, "made for a newer engine"));
}

TEST_F(Package, HasEveryProblemReportedWithItsPath) {
  write(R"("eyeHeight": "tall", "panorama": "../sky.png")",
        R"({"id": "a", "state": "loose", "size": [1, 1, 1]},
           {"id": "a", "placement": {"position": [0, 0]}},
           {"id": "c", "state": "loose", "placement": {"position": [0, 0, 0]}, "size": [1, 1, 1],
            "body": {"mass": -1}, "parts": [{"id": "p", "parent": "q"}, {"id": "q", "parent": "p"}]})");
  for (const char* expected :
       {"place.eyeHeight: ", "place.panorama: \"../sky.png\" is outside",
        "things[0].placement.position: is missing", "things[1].id: \"a\" is already",
        "things[1].placement.position: ", "things[2].body.mass: ",
        "things[2].parts[0].parent: makes a ring"}) {
    EXPECT_TRUE(holds(findings(), expected));
  }
}

TEST_F(Package, HasItsFilesCheckedUnlessThatIsDeclined) {
  write(R"("forms": {"splat": {"file": "gone.spz"}}, "panorama": "bad.png")");
  folder.write("bad.png", "not a picture");
  EXPECT_EQ(findings(), "");
  EXPECT_TRUE(holds(findings(true), "place.forms.splat.file: " + folder / "gone.spz"));
  EXPECT_TRUE(holds(findings(true), folder / "bad.png: "));
}

TEST_F(Package, SavedOnWindowsOpensTheSame) {
  folder.write("Things/Cube.glb", must(assets::encode_glb(cube_model({}))));
  folder.write(
      "world.json",
      "\xEF\xBB\xBF{\"version\": 1.0, \"id\": \"caf\xC3\xA9\", // mine\r\n"
      R"("kind": "object", "place": {"forms": {"mesh": {"file": ".\\things\\cube.glb"}},},})"
      "\r\n");
  const World world = must(engine.load(folder.path()));
  EXPECT_EQ(world.description().id, "café");
  EXPECT_TRUE(is_near(world.bounds().max, {0.5F, 1, 0.5F}));
  EXPECT_TRUE(holds(world.problems().at(0).text(), "letter case"));
}

TEST_F(Package, FindsAFileWhoseAccentsAMacHasDecomposed) {
  folder.write("cafe\u0301.glb", must(assets::encode_glb(cube_model({}))));
  folder.write("world.json", R"({"version": 1, "id": "a", "kind": "object",
      "place": {"forms": {"mesh": {"file": "caf\u00e9.glb"}}}})");
  EXPECT_TRUE(is_near(must(engine.load(folder.path())).bounds().max, {0.5F, 1, 0.5F}));
}

TEST_F(Package, ThatIsNotJsonIsRefusedWithTheLine) {
  folder.write("world.json", "{\"version\": 1,\n \"id\" \"attic\"}");
  EXPECT_TRUE(holds(findings(), "line 2"));
}

TEST_F(Package, CannotReachOutOfItsFolderByALink) {
  const Folder other;
  std::filesystem::create_symlink(other.write("cube.glb", must(assets::encode_glb(cube_model({})))),
                                  folder / "cube.glb");
  write(R"("forms": {"mesh": {"file": "cube.glb"}})");
  EXPECT_TRUE(fails_with(engine.load(folder.path()), "leads out of the world's folder"));
}

TEST_F(Package, OfSeveralPlacesGivesLayersRoutesAndTiles) {
  folder.write("world.json", R"({"version": 1, "id": "estate", "kind": "open",
    "place": {"collision": {"shape": "mesh", "tiles": {"size": 32,
              "files": [{"column": -1, "row": 2, "file": "tile.glb"}]}}},
    "backdrop": {"forms": {"splat": {"file": "far.spz", "points": 5}}},
    "places": [{"id": "court", "forms": {"splat": {"file": "court.spz", "lite": "lite.spz"}},
                "fileTransform": {"position": [10, 0, 0], "yaw": 90},
                "good": {"points": [[0, 0], [4, 0], [4, 4]]}}],
    "routes": [{"id": "lap", "points": [[0, 0, 0, 6], [9, 0, 0, 6]]}]})");
  const Description world = must(read_description(engine, folder.path()));
  EXPECT_EQ(must(world.backdrop).forms.splat.full.points, 5);
  EXPECT_EQ(world.places.at(0).good.at(0).size(), 3);
  EXPECT_TRUE(is_near(apply(world.places[0].placement, {0, 0, 1}), {11, 0, 0}));
  EXPECT_EQ(world.routes.at(0).points.at(1).width, 6);
  EXPECT_EQ(world.collision.tiles.at(0).min, (GroundPoint{-32, 64}));
  EXPECT_TRUE(
      std::ranges::contains(world.asset_names, "estate.places.court.splat-lite", &AssetName::id));
}

TEST_F(Package, RealOnesAreValid) {
  NEEDS_REAL_DATA();
  for (const std::string name : {"kitchen", "cathedral", "motorbike", "monowheel"}) {
    for (const Problem& problem : validate(engine, real_data("worlds/" + name))) {
      EXPECT_EQ(problem.severity, Severity::warning) << problem.text();
    }
    EXPECT_GT(must(summarise(engine, real_data("worlds/" + name))).triangles, 0);
  }
}

}  // namespace
}  // namespace diorama::test
