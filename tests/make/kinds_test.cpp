#include <filesystem>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/splat_files/ply.h"
#include "support/making.h"
#include "support/process.h"

namespace diorama::test {
namespace {

/// A ball on a tapering post on a round foot, 1.2 m high, whose underside was not seen.
std::vector<Splat> figurine() {
  const auto radius_at = [](float height) {
    return height > 0.8F ? std::sqrt(std::max(0.0F, 0.04F - (height - 1) * (height - 1)))
                         : std::max(0.05F, 0.3F - height);
  };
  TriangleMesh mesh = grid_mesh({0, 0}, {360, 1.2F}, {24, 48});
  for (vec3& point : mesh.positions) {
    point = yaw_turn(point.x) * vec3(0, point.z, radius_at(point.z) + 0.002F);
  }
  return scan_of(mesh, 0.008F);
}

TEST_F(Making, StandsAThingOnThePlainFloorInViewOfTheSpawn) {
  for (const quat turn : {no_turn, quat(0, 1, 0, 0), quat(y_axis, z_axis)}) {
    std::vector splats = figurine();
    add_floaters(splats, 60);
    const MakeReport report = make(splats, {{2, 3, 4}, turn});
    EXPECT_EQ(report.kind, "object");
    EXPECT_TRUE(is_near(report.up, turn * y_axis, 0.02F));
    World world = play();
    ASSERT_EQ(world.things().size(), 1U);
    EXPECT_EQ(world.description().things[0].forms.use, FormKind::splat);
    const Box box = must(world.status(world.things()[0])).box;
    EXPECT_TRUE(is_near(vec3{0, box.min.y, box.max.y}, {0, 0, 1.2F}, 0.05F));
    const Images images = must(world.render_images({.width = 64, .height = 64}));
    EXPECT_GT(std::ranges::count(images.things, 0), 20);
    EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
  }
}

TEST_F(Making, TakesNeitherACrateNorAPedestalForARoom) {
  TriangleMesh mesh;
  add_block(mesh, {0, 0, 0}, {0.6F, 0.4F, 0.45F});
  EXPECT_EQ(make(scan_of(mesh, 0.01F)).kind, "object");
  add_block(mesh, {0.2F, 0.4F, 0.15F}, {0.4F, 1.2F, 0.3F});
  EXPECT_EQ(make(scan_of(mesh, 0.01F)).kind, "object");
}

TEST_F(Making, AgainAsAnotherKindKeepsAddedThingsAndLeavesNoOldFiles) {
  make(figurine());
  must(add_thing(engine, made, folder.write("cube.glb", must(assets::encode_glb(cube_model({})))),
                 {.at = {-1.5F, 0, 1}, .height = 0.3F}));
  EXPECT_EQ(make(scanned_room(0.08F)).kind, "room");
  EXPECT_EQ(play().things().size(), 1U);
  EXPECT_FALSE(std::filesystem::exists(made + "/things/my-scan/thing.spz"));
  make(figurine());
  EXPECT_TRUE(play().thing("cube") && play().thing("my-scan"));
  EXPECT_FALSE(std::filesystem::exists(made + "/place/place.spz"));
  make(scanned_room(0.08F));
  EXPECT_TRUE(validate(engine, made).empty());
}

TEST_F(Making, ScalesARoomThatIsNotInMetresUnlessItIsTold) {
  for (const float unit : {1.0F / 6, 6.0F, 100.0F}) {
    const MakeReport report = make(placed(scanned_room(0.06F), {}, unit));
    EXPECT_EQ(report.kind, "room");
    EXPECT_NEAR(report.scale * unit, 1, 0.03F);
    EXPECT_TRUE(report.scale_guessed && holds(report.warnings.at(0), "--scale 1"));
  }
  EXPECT_EQ(make(placed(scanned_room(0.06F), {}, 6), {}, {.scale = 1}).scale, 1);
  const MakeReport doubtful = make(placed(scanned_room(0.06F), {}, 2.5F));
  EXPECT_EQ(doubtful.scale, 1);
  EXPECT_TRUE(holds(doubtful.warnings.at(0), "try --scale 0.4"));
}

TEST_F(Making, WritesNothingWhenNoRepairMakesAWorldThatPlays) {
  const std::string scan =
      folder.write("a.spz", assets::encode_spz(placed(scanned_room(0.06F), {}, 0.1F)));
  EXPECT_TRUE(fails_with(make_world(engine, scan, made, {.scale = 1}), "--scale"));
  EXPECT_FALSE(std::filesystem::exists(made));
}

TEST_F(Making, StandsARoomUpOnItsShinyFloor) {
  std::vector splats = scanned_room(0.06F);
  for (size_t at = 0, count = splats.size(); at < count; at += 2) {
    if (const Splat real = splats[at]; real.centre.y > 0.02F) {
      splats.push_back(
          {real.centre * vec3(1, -1, 1), real.size, real.rotation, 0.6F * real.colour, 0.5F});
    }
  }
  const MakeReport report = make(splats);
  EXPECT_TRUE(is_near(report.up, y_axis));
  EXPECT_NEAR(report.floor, 0, 0.02F);
}

TEST_F(Making, CallsAStreetOpenAndGivesItASky) {
  TriangleMesh street = grid_mesh({-20, -4}, {20, 4}, {1, 1});
  add_sheet(street, {-20, 0, -4}, 40.0F * x_axis, 7.0F * y_axis);
  add_sheet(street, {-20, 0, 4}, 40.0F * x_axis, 9.0F * y_axis);
  add_block(street, {3, 0, 2}, {7, 1.4F, 3.8F});
  const MakeReport report = make(scan_of(street, 0.12F));
  EXPECT_EQ(report.kind, "open");
  EXPECT_TRUE(is_near(report.up, y_axis, 0.01F));
  const glm::ivec3 sky = middle_pixel(must(play().render(view_from({0, 2, 0}, {1, 9, 0}))));
  EXPECT_TRUE(sky.b > sky.r + 30 && sky.r > 60) << sky.r << " " << sky.b;
}

TEST_F(Making, PutsAnEvenToneRoundARoomAndNoCopyOfIt) {
  make(scanned_room(0.06F, true));
  const Picture round =
      must(assets::decode_image(bytes_of(folder.read("made/place/panorama.webp"))));
  for (uint32_t row = 1; row < round.height; row += 7) {
    EXPECT_GT(pixel(round, 0, row).g, 45);
    for (uint32_t column = 0; column < round.width; column += 31) {
      ASSERT_TRUE(is_near(vec3(pixel(round, column, row)), pixel(round, 0, row - 1), 4));
    }
  }
}

TEST_F(Making, StartsInTheSharpRoomAndNotOnTheBlurredLawnUnlessItIsTold) {
  std::vector splats = placed(scanned_room(0.025F), {{9, 0, 0}});
  std::vector lawn = scan_of(grid_mesh({-8, -9}, {14, 9}, {1, 1}), 0.35F);
  std::erase_if(lawn, [](const Splat& splat) {
    return std::abs(splat.centre.x - 9) < 3.3F && std::abs(splat.centre.z) < 2.3F;
  });
  splats.append_range(lawn);
  EXPECT_TRUE(is_near(make(splats).spawn.position, {8.5F, 0, 0}, 2.6F));
  const std::string command =
      text("make '{}' -o {} --overwrite --facing 30 --kind open --spawn-at ",
           folder / "My Scan.spz", made);
  EXPECT_EQ(run_program(command + "5,1,3").status, 0);
  const World world = play();
  EXPECT_TRUE(is_near(world.player().position, {5, 0, 3}, 0.05F));
  EXPECT_EQ(world.player().facing, 30);
  EXPECT_EQ(world.description().kind, "open");
  EXPECT_EQ(run_program(command + "90,0,0").status, 1);
}

TEST_F(Making, FacesWhatThereIsToSee) {
  TriangleMesh yard = grid_mesh({-6, -6}, {6, 6}, {1, 1});
  add_block(yard, {4, 0, -3}, {6, 4, 3});
  EXPECT_NEAR(make(scan_of(yard, 0.08F), {}, {.spawn_at = Vec3()}).spawn.facing, 90, 20);
}

TEST_F(Making, BringsASurveyedPointCloudToTheOriginAndRecordsTheOffset) {
  const std::vector splats = scanned_room(0.05F);
  std::string ply = text(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\nproperty "
      "double z\nend_header\n",
      splats.size());
  for (const Splat& splat : splats) {
    ply += text("{:.4f} {:.4f} {:.4f}\n", 512'345.0 + splat.centre.x, 5'412'345.0 - splat.centre.z,
                310.0 + splat.centre.y);
  }
  const MakeReport report = must(make_world(engine, folder.write("site.ply", ply), made));
  EXPECT_TRUE(is_near(report.up, z_axis, 0.01F));
  EXPECT_NEAR(report.offset[1], 5'412'345, 2);
  EXPECT_TRUE(holds(folder.read("made/world.json"), "541234"));
  EXPECT_NEAR(height_at(play(), vec3(2.4F + (512'345 - report.offset[0]), 1.5F, 0)), 0.9F, 0.05F);
}

TEST_F(Making, TakesAMeshForThePlaceAndItsCollisionAndFencesIt) {
  TriangleMesh level;
  add_block(level, {-8, -2, -8}, {8, 0, 8});
  const Flight flight{0.2F, 0.3F, 8, 2};
  flight.add_to(level, {1, 0, 0});
  add_block(level, {3.4F, 0, -1}, {6, 1.6F, 1});
  const MakeReport report = must(make_world(
      engine, folder.write("level.glb", must(assets::encode_glb(assets::bare_model(level)))),
      made));
  EXPECT_EQ(report.kind, "open");
  World world = play();
  EXPECT_EQ(world.description().place.forms.use, FormKind::mesh);
  EXPECT_NEAR(height_at(world, {5, 3, 0}), 1.6F, 0.02F);
  EXPECT_TRUE(goes_to(world, {5, 1.6F, 0}));
  roam(world, 60);
  EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
}

TEST_F(Making, DoesNotLayABareRoomOfAnOddShapeOnItsSide) {
  const std::array<vec3, 6> corners{
      {{0, 0, 0}, {9, 0, 0}, {9, 0, 3}, {4, 0, 3}, {4, 0, 8}, {0, 0, 8}}};
  TriangleMesh room;
  for (size_t at = 0; at < corners.size(); ++at) {
    add_sheet(room, corners[at], corners[(at + 1) % corners.size()] - corners[at], 2.6F * y_axis);
  }
  for (const float height : {0.0F, 2.6F}) {
    add_sheet(room, {0, height, 0}, 9.0F * x_axis, 3.0F * z_axis);
    add_sheet(room, {0, height, 3}, 4.0F * x_axis, 5.0F * z_axis);
  }
  const MakeReport report = make(scan_of(room, 0.07F));
  EXPECT_EQ(std::abs(report.up.y), 1);
  EXPECT_TRUE(holds(report.warnings.at(0), "up is a guess"));
}

}  // namespace
}  // namespace diorama::test
