#include "assets/splat_files/splat_files.h"

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/splat_files/ply.h"
#include "io/files.h"
#include "support/test.h"

namespace diorama::test {
namespace {

assets::SplatSet set_in(const std::string& address) {
  Workers workers;
  Problems problems;
  const io::Location at = must(io::locate(address));
  return must(assets::read_splats(must(at.source->read(at.file, problems)), *at.source, at.file,
                                  workers, problems));
}

Picture picture_of(const std::string& address, Vec3 eye, Vec3 look) {
  return must(must(headless_engine().load(address)).render(view_from(eye, look)));
}

struct SplatFiles : testing::Test {
  Folder folder;
  Engine engine = headless_engine();
};

TEST_F(SplatFiles, KeepTheirPictureThroughPlyAndEachSpzVersion) {
  const assets::SplatSet set{random_splats(400, {vec3(-1), vec3(1)}, 0.15F), 1,
                             std::vector(1200, vec3(0.25F, 0, -0.25F))};
  const std::string ply = folder.write("First Scan é.PLY", assets::encode_ply(set));
  for (const unsigned version : {2, 3, 4}) {
    EXPECT_EQ(must(convert(engine, ply, folder / "a.spz", {version})).points, 400U);
    must(convert(engine, folder / "a.spz", folder / "b.ply"));
    EXPECT_EQ(set_in(folder / "b.ply").degree, 1U);
    EXPECT_GT(psnr(picture_of(folder / "b.ply", {1, 1, 3}, {}), picture_of(ply, {1, 1, 3}, {})), 40)
        << version;
  }
  EXPECT_TRUE(fails_with(convert(engine, ply, folder / "a.obj"), ".spz or .ply"));
}

TEST_F(SplatFiles, KeepOpacitiesOfNoneAndAllAndPointsFarAway) {
  const std::string first = folder.write(
      "a.spz", assets::encode_spz({{{.centre = {2500, 0, 0}, .opacity = 0}, {.opacity = 1}}}));
  must(convert(engine, first, folder / "b.ply"));
  must(convert(engine, folder / "b.ply", folder / "c.spz"));
  EXPECT_EQ(folder.read("c.spz"), folder.read("a.spz"));
  EXPECT_EQ(set_in(folder / "c.spz").splats[0].centre.x, 2500);
}

TEST_F(SplatFiles, ThatClaimMoreThanTheyHoldOrAreMeshesSaySo) {
  std::string ply(text_of(assets::encode_ply({random_splats(2, {vec3(0), vec3(1)}, 1)})));
  ply.replace(ply.find("vertex 2"), 8, "vertex 90000000");
  EXPECT_TRUE(fails_with(engine.load(folder.write("a.ply", ply)), "a.ply"));
  EXPECT_FALSE(
      engine.load(folder.write("b.ply", "ply\nformat ascii 1.0\nelement face 0\nend_header\n")));
}

TEST_F(SplatFiles, AreMadeFromAModel) {
  Draft scene;
  const Index cube = scene.add_model(cube_model(unlit({1, 0, 0, 1})));
  EXPECT_NEAR(must(convert(engine, scene.folder / scene.description.assets[cube].file,
                           folder / "a.spz", {.points = 6000}))
                  .points,
              6000, 10);
  EXPECT_TRUE(is_near(middle_pixel(picture_of(folder / "a.spz", {0, 0.5F, 3}, {0, 0.5F, 0})),
                      {255, 0, 0}, 5));
}

TEST_F(SplatFiles, OfEveryRealEncodingAgree) {
  NEEDS_REAL_DATA();
  const auto unit = [](const std::string& name) {
    return set_in(real_data("data/splats/unitSh3/unitSh3_" + name));
  };
  const assets::SplatSet plain = unit("PLY_ASCII.ply");
  for (const std::string name : {"PLY_BINARY_BE.ply", "PLY_BINARY_LE.ply", "GLTF.glb",
                                 "GLTF_SPZ.glb", "GSPLAT.splat", "SOG.sog", "SPZ.spz"}) {
    const assets::SplatSet other = unit(name);
    ASSERT_EQ(other.splats.size(), plain.splats.size()) << name;
    const auto extent = [](const assets::SplatSet& set) {
      return std::ranges::fold_left(set.splats, vec3(0),
                                    [](vec3 sum, const Splat& splat) {
                                      return sum + vec3(glm::length(splat.centre),
                                                        glm::length(splat.size),
                                                        splat.opacity * splat.colour.g);
                                    }) /
             static_cast<float>(set.splats.size());
    };
    EXPECT_TRUE(is_near(extent(other) / extent(plain), vec3(1), 0.05F)) << name;
  }
  // These two were stored with opposite ways up.
  assets::SplatSet biker = set_in(real_data("data/splats/ply/biker.compressed.ply"));
  Workers workers;
  assets::transform(biker, glm::mat4_cast(quat(0, 1, 0, 0)), workers);
  EXPECT_GT(psnr(picture_of(folder.write("biker.ply", assets::encode_ply(biker)), {0, 1.5F, 2.5F},
                            {0, 1.5F, 0}),
                 picture_of(real_data("data/splats/spz/biker.spz"), {0, 1.5F, 2.5F}, {0, 1.5F, 0})),
            40);
}

TEST_F(SplatFiles, FromAModelLieOnItsTrianglesWhateverTheOrderOfItsVertices) {
  // One vertex is never used, and the others are first used out of order.
  const TriangleMesh mesh{
      {{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 5}, {1, 0, 5}, {0, 1, 5}},
      {6, 4, 5, 3, 1, 2}};
  const std::string file =
      folder.write("a.glb", must(assets::encode_glb(assets::bare_model(mesh))));
  EXPECT_NEAR(must(convert(engine, file, folder / "a.ply", {.points = 400})).points, 400, 2);
  for (const Splat& splat : set_in(folder / "a.ply").splats) {
    EXPECT_NEAR(std::abs(splat.centre.z - 2.5F), 2.5F, 1e-4F);
    EXPECT_LE(splat.centre.x + splat.centre.y, 1.0001F);
  }
}

TEST_F(SplatFiles, TellOfThePointsThatAConversionLeavesOut) {
  const std::string ply = folder.write("a.ply", assets::encode_ply({{{}, {.centre = vec3(NAN)}}}));
  const ConvertReport report = must(convert(engine, ply, folder / "a.spz"));
  EXPECT_EQ(report.points, 1U);
  EXPECT_EQ(report.warnings.size(), 1U);
}

TEST_F(SplatFiles, InSogMayStartACodebookWithNull) {
  folder.write("a.png", must(assets::encode_png({1, 1, {0, 0, 0, 255}})));
  const auto with_scales = [&](const char* book) {
    return folder.write("meta.json", text(R"({{"version": 2, "count": 1,
        "means": {{"mins": [0, 0, 0], "maxs": [1, 1, 1], "files": ["a.png", "a.png"]}},
        "scales": {{"codebook": {}, "files": ["a.png"]}}, "quats": {{"files": ["a.png"]}},
        "sh0": {{"codebook": [0], "files": ["a.png"]}}}})",
                                          book));
  };
  EXPECT_NEAR(set_in(with_scales("[null, -2, 0.55]")).splats.at(0).size.x, std::exp(-2.01F), 1e-5F);
  EXPECT_TRUE(fails_with(engine.load(with_scales("[-2, null]")), "codebook[1]"));
}

TEST_F(SplatFiles, FromAModelSpendNoPointsOnWhatIsClear) {
  assets::Model model = cube_model({});
  model.materials.push_back({.colour = vec4(0), .alpha_mode = assets::AlphaMode::blend});
  model.meshes[0].push_back(assets::bare_model(grid_mesh(vec2(-5), vec2(5), {1, 1})).meshes[0][0]);
  model.meshes[0].back().material = 1;
  const std::string file = folder.write("a.glb", must(assets::encode_glb(model)));
  EXPECT_NEAR(must(convert(engine, file, folder / "a.spz", {.points = 6000})).points, 6000, 100);
}

}  // namespace

}  // namespace diorama::test
