#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Terrains : testing::Test {
  void add(const std::string& id, const std::string& transform, const std::string& more = "") {
    blitz.entities.push_back(text(
        R"({{"id": "{}", "transform": {}, "components": [{{"type": "terrain", "heightmap": "hills" {}}}]}})",
        id, transform, more));
  }

  static float ray_height(const World& world, float x, float z) {
    return must(must(world.ray({x, 500, z}, {0, -1, 0}, 999))).point.y;
  }

  BlitzWorld blitz;
};

TEST_F(Terrains, AreLaidOutAsClassicBlitzHasThem) {
  blitz.add_image("hills", "heightmap", 4, [](int column, int row) {
    return glm::u8vec3(column, 10 * column + 50 * row, 0);
  });
  add("land", R"({"scale": [2, 255, 3]})");
  const World world = blitz.play();
  const auto height = [&](float x, float z) {
    return must(world.terrain_height(id_of(world, "land"), {2 * x, 0, -3 * z}));
  };
  EXPECT_NEAR(must(height(1, 0)), 160, 1e-3F) << "the last row is at z = 0";
  EXPECT_NEAR(must(height(2, 3)), 20, 1e-3F);
  EXPECT_NEAR(must(height(4, 4)), 150, 1e-3F) << "the far edges wrap";
  EXPECT_NEAR(must(height(1.5F, 1.25F)), 102.5F, 1e-3F);
  EXPECT_FALSE(height(4.1F, 1));
  EXPECT_NEAR(ray_height(world, 3, -3.75F), 102.5F, 0.3F);
}

TEST_F(Terrains, AreSolidWhenMirroredOrTurnedAndHarmlessWhenFlattened) {
  blitz.add_image("hills", "heightmap", 5,
                  [](int column, int) { return glm::u8vec3(51 * column); });
  add("mirrored", R"({"scale": [-1, 5, 1]})");
  add("turned", R"({"position": [20, 0, 0], "rotation": [0, 1, 0, 0], "scale": [1, 5, 1]})");
  add("flat", R"({"position": [40, 0, 0], "scale": [1, 0, 1]})");
  add("nothing", R"({"position": [60, 0, 0], "scale": [0, 0, 0]})");
  World world = blitz.play();
  EXPECT_NEAR(ray_height(world, -2, -1), 2, 0.02F);
  EXPECT_NEAR(ray_height(world, 17, 1), 3, 0.02F);
  EXPECT_NEAR(ray_height(world, 42, -1), 0, 0.02F);
  EXPECT_EQ(error_of(world.draw(view_from({0, 9, 9}, {}))), "no error");
}

TEST_F(Terrains, AreDeformedAloneWithTheirCollisionAndPicture) {
  blitz.add_image("hills", "heightmap", 300, [](int, int) { return glm::u8vec3(0); });
  add("one", R"({"scale": [1, 10, 1]})");
  add("two", R"({"position": [-400, 0, 0], "scale": [1, 10, 1]})");
  World world = blitz.play();
  const RenderOptions view = view_from({256, 3, -30}, {256, 3, -44});
  const Picture flat = must(world.render(view));
  must(world.save(blitz.scene.folder / "flat"));
  must(world.teleport({256, 0, -44}));
  must(world.advance(0.1s));

  must(world.deform_terrain(id_of(world, "one"), 255, 254, 3, std::vector(9, 0.5F)));
  EXPECT_EQ(must(world.terrain_sample(id_of(world, "one"), 256, 255)), 0.5F);
  EXPECT_NEAR(ray_height(world, 255.5F, -43.5F), 5, 0.05F);
  EXPECT_NEAR(ray_height(world, 256.5F, -44.5F), 5, 0.05F);
  EXPECT_NEAR(ray_height(world, -144, -44), 0, 0.05F);
  EXPECT_NEAR(ray_height(blitz.play(), 256, -44), 0, 0.05F);
  EXPECT_NEAR(world.player().position.y, 5, 0.05F);
  EXPECT_LT(psnr(flat, must(world.render(view))), 35);
  EXPECT_TRUE(fails_with(world.deform_terrain(id_of(world, "one"), 299, 0, 2, std::vector(2, 0.5F)),
                         "0 to 299"));

  must(world.restore(blitz.scene.folder / "flat"));
  EXPECT_NEAR(ray_height(world, 256, -44), 0, 0.05F);
}

TEST_F(Terrains, AreReadAndDeformedByRequests) {
  blitz.add_image("hills", "heightmap", 4, [](int, int) { return glm::u8vec3(0); });
  add("land", R"({"scale": [1, 8, 1]})");
  World world = blitz.play();
  const auto ask = [&](const std::string& members) {
    return answer_request(world, text(R"({{"thing": "land", {}}})", members));
  };
  ask(R"("do": "deform", "column": 1, "row": 2, "samples": [[0.25, 0.5]])");
  EXPECT_TRUE(holds(ask(R"("do": "sample", "column": 2, "row": 2)"), R"("sample": 0.5,)"));
  EXPECT_TRUE(holds(ask(R"("do": "sample", "column": 2, "row": 1)"), R"("sample": 0,)"));
  EXPECT_TRUE(holds(ask(R"("do": "ground", "point": [1, 0, -1])"), R"("height": 2,)"));
  EXPECT_TRUE(holds(ask(R"("do": "sample", "column": 4, "row": 0)"), "0 to 3"));
}

TEST_F(Terrains, HaveNoCracksBetweenLevelsAndDoNotPop) {
  blitz.add_image("hills", "heightmap", 700, [](int column, int row) {
    return glm::u8vec3(127 + 60 * std::sin(column / 3.0F) + 60 * std::sin(row / 5.0F));
  });
  blitz.add_resource(
      "red sky", "environment",
      R"({"sky": {"zenith": [255, 0, 0], "horizon": [255, 0, 0]}, "sun": {"color": [0, 255, 0]}, "ambient": [0, 99, 0]})");
  blitz.settings = R"("environment": "red sky")";
  add("land", R"({"scale": [1, 6, 1]})", R"(, "detail": 1)");
  World world = blitz.play();
  Picture last;
  for (int step = 0; step < 40; ++step) {
    // Far pixels hardly move as the eye goes straight at them, so any jump in them is a pop.
    const vec3 ahead = glm::normalize(vec3(1, -0.28F, -1));
    const vec3 eye = vec3(100, 30, -100) + ahead * (0.05F * step * step);
    RenderOptions view = view_from(to_public(eye), to_public(eye + ahead));
    view.fov = 16;
    const Picture picture = must(world.render(view));
    for (size_t at = 0; at < picture.pixels.size(); at += 4) {
      ASSERT_LT(picture.pixels[at], 40) << "sky shows through, at step " << step;
    }
    EXPECT_TRUE(step == 0 || step > 5 || psnr(last, picture) > 30) << step;
    last = picture;
  }
}

TEST_F(Terrains, DrawEachLevelAsFarAsItsRange) {
  blitz.add_image("hills", "heightmap", 512, [](int, int) { return glm::u8vec3(0); });
  const auto triangles = [&](const std::string& ranges) {
    blitz.entities.clear();
    add("land", "{}", R"(, "lodRanges": )" + ranges);
    return must(blitz.play().draw(view_from({0, 9, 0}, {99, 0, -99}))).mesh_triangles;
  };
  const size_t doubling = triangles("[80]");
  EXPECT_EQ(triangles("[80, 90]"), doubling);
  EXPECT_GT(triangles("[80, 600]"), 2 * doubling);
}

TEST_F(Terrains, BlendTheirLayersByTheSplatMap) {
  blitz.add_image("hills", "heightmap", 32, [](int, int) { return glm::u8vec3(0); });
  blitz.add_image("red", "texture", 2, [](int, int) { return glm::u8vec3(255, 0, 0); });
  blitz.add_image("blue", "texture", 2, [](int, int) { return glm::u8vec3(0, 0, 255); });
  blitz.add_image("splat", "texture", 32, [](int, int row) {
    return row < 16 ? glm::u8vec3(255, 0, 0) : glm::u8vec3(0, 255, 0);
  });
  add("land", "{}",
      R"(, "material": {"layers": [{"texture": "red"}, {"texture": "blue"}], "splatMap": "splat"})");
  World world = blitz.play();
  const auto seen = [&](float z) {
    return middle_pixel(must(world.render(view_from({16, 3, z + 1}, {16, 0, z}))));
  };
  EXPECT_GT(seen(-26).r, 3 * seen(-26).b);
  EXPECT_GT(seen(-6).b, 3 * seen(-6).r);
}

TEST_F(Terrains, OfFourThousandPixelsASidePlay) {
  blitz.add_image("hills", "heightmap", 4096,
                  [](int column, int row) { return glm::u8vec3((column + row) / 32); });
  add("land", R"({"position": [-2000, 0, -2000], "scale": [1, 100, 1]})");
  World world = blitz.play();
  must(world.walk({5, 0, 0}));
  must(world.advance(4s));
  const Vec3 feet = world.player().position;
  EXPECT_GT(feet.x, 19);
  EXPECT_NEAR(feet.y, must(must(world.terrain_height(id_of(world, "land"), feet))), 0.1F);
  const Picture picture = must(world.render({.width = 64, .height = 48}));
  EXPECT_GT(pixel(picture, 32, 2).b, pixel(picture, 32, 45).b + 20);
}

}  // namespace

}  // namespace diorama::test
