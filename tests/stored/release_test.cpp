#include <diorama/making.h>

#include "io/files.h"
#include "nav/tile.h"
#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct FirstRelease : testing::Test {
  static std::string stored(const std::string& name) {
    return DIORAMA_SOURCES "/tests/stored/release-1/" + name;
  }
  World open(const std::string& name, Keys keys = {}) {
    return must(engine.load(stored(name), {.keys = std::move(keys), .patient = true}));
  }
  World restored(const std::string& name, const std::string& state) {
    World world = open(name);
    must(world.restore(stored("states/" + state + ".json")));
    return world;
  }

  Engine engine = headless_engine();
};

TEST_F(FirstRelease, AMadeWorldHasItsPlaceAndItsAddedThing) {
  const World world = open("den");
  EXPECT_TRUE(world.problems().empty());
  EXPECT_EQ(must(summarise(engine, stored("den"))).points, 3720);
  EXPECT_EQ(must(summarise(engine, stored("den"), true)).points, 928);
  EXPECT_TRUE(is_near(status_of(world, "crate").position, {1, 0, 1}, 0.01F));
  EXPECT_EQ(world.description().things.at(0).body.mass, 5);
  EXPECT_NEAR(must(must(world.ray({0, 1, 0}, {-1, 0, 0}, 9))).distance, 2.4F, 0.2F);
}

TEST_F(FirstRelease, PackagesOpenWithTheirKeys) {
  const Keys keys{{stored("studio.pub")}, stored("studio.secret")};
  for (const std::string name : {"signed.ferret", "encrypted.ferret"}) {
    const PackageInfo package = must(verify(engine, stored(name), keys));
    EXPECT_EQ(package.signature, Signature::trusted);
    EXPECT_TRUE(holds(package.signer, "0a5ae18079e81630"));
    EXPECT_EQ(package.encrypted, name == "encrypted.ferret");
    EXPECT_EQ(package.files, 3);
    const World world = open(name, keys);
    EXPECT_EQ(world.description().name, "Подвал");
    EXPECT_TRUE(is_near(status_of(world, "key").position, {0, 0, 3}));
  }
}

TEST_F(FirstRelease, APrivateKeyStillSigns) {
  const Folder folder;
  must(pack(engine, stored("yard"), folder / "a.ferret", {.sign = stored("studio.key")}));
  EXPECT_EQ(must(verify(engine, folder / "a.ferret", {{stored("studio.pub")}})).signature,
            Signature::trusted);
}

TEST_F(FirstRelease, ANavmeshLeadsRoundItsWall) {
  const Bytes file = must(io::read_file(stored("cellar/navmesh.bin")));
  EXPECT_EQ(must(nav::decode_tile_set(file)).tiles.size(), 4);
  const World world = open("cellar");
  EXPECT_TRUE(world.problems().empty());
  const Path path = must(world.path({0, 0, 4}, {0, 0, -4}));
  EXPECT_TRUE(path.complete);
  EXPECT_TRUE(is_near(path.points.at(1), {3.3F, 0, 0.3F}, 0.01F));
}

TEST_F(FirstRelease, AStateSavedInARideRidesOn) {
  World world = restored("yard", "riding");
  EXPECT_EQ(world.player().riding, id_of(world, "bike"));
  EXPECT_TRUE(is_near(world.player().position, {0, 0, 2.3442F}, 1e-3F));
  EXPECT_NEAR(status_of(world, "bike").speed, 4.6276F, 1e-3F);
  must(world.advance(8s));
  EXPECT_NEAR(world.player().position.z, 79.27F, 0.1F);
}

TEST_F(FirstRelease, AStateSavedInABreakHasItsPiecesInTheAir) {
  const World world = restored("yard", "breaking");
  EXPECT_TRUE(status_of(world, "urn").broken);
  const ThingStatus bowl = status_of(world, "urn.bowl");
  EXPECT_TRUE(bowl.visible);
  EXPECT_TRUE(is_near(bowl.position, {-4, 0.68503F, 0.19892F}));
  EXPECT_TRUE(is_near(bowl.velocity, {0, 1.01873F, 0.99005F}));
}

TEST_F(FirstRelease, AStateSavedOnAWalkArrives) {
  World world = restored("cellar", "going");
  EXPECT_TRUE(is_near(world.player().position, {1.46435F, 0, 2.35814F}));
  EXPECT_EQ(world.inventory(), std::vector<std::string>{"brass key"});
  EXPECT_TRUE(status_of(world, "key").removed);
  EXPECT_TRUE(arrives(world));
  EXPECT_TRUE(is_near(world.player().position, {0, 0, -4}, 0.05F));
}

TEST_F(FirstRelease, AStateBringsBackItsSpawnedRig) {
  const World world = restored("yard", "spawned");
  EXPECT_TRUE(is_near(status_of(world, "doll").position, {6, 1.3366F, 0}));
  EXPECT_TRUE(is_near(status_of(world, "doll.leg").velocity, {0, -2.9198F, 0}));
  EXPECT_TRUE(world.helper(id_of(world, "doll"), RigHelper::Kind::sensor, "b"));
}

TEST_F(FirstRelease, AStateBringsBackItsEditedTerrain) {
  const World world = restored("hill/hill.world", "terrain");
  const ThingId land = id_of(world, "land");
  EXPECT_NEAR(must(must(world.terrain_height(land, {-4.5F, 0, -3.5F}))), 3, 1e-4F);
  EXPECT_EQ(must(world.region_at(land, {4, 0, 4})), "marsh");
  EXPECT_EQ(must(world.region_at(land, {0, 0, 0})), "");
}

}  // namespace
}  // namespace diorama::test
