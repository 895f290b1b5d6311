#include <algorithm>

#include "assets/images/image.h"
#include "support/test.h"

namespace diorama::test {
namespace {

assets::Material matte() {
  return {.colour = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0};
}

/// A cube at the origin, on a plain white floor, under a low sun from +x.
void make_sunlit(Draft& scene) {
  scene.description.look = {
      .light = {Sun{{-0.6F, -0.8F, 0}, {1, 1, 1}, 2}, Probe{Vec3{0.5F, 0.5F, 0.5F}}},
      .background = {1, 1, 1},
      .plain = PlainWorld()};
  scene.add_box("cube", vec3(0), vec3(1), scene.add_model(cube_model(matte())));
}

int grey_at(World& world, Vec3 eye, Vec3 look) {
  return middle_pixel(must(world.render(view_from(eye, look)))).g;
}

TEST(Meshes, AreLitByTheSunAndCastShadows) {
  Draft scene;
  make_sunlit(scene);
  World world = scene.play();
  EXPECT_GT(grey_at(world, {3, 0.5F, 0}, {0, 0.5F, 0}),
            grey_at(world, {-3, 0.5F, 0}, {0, 0.5F, 0}) + 30);
  EXPECT_GT(grey_at(world, {3, 2, 0}, {0.9F, 0, 0}),
            grey_at(world, {-3, 2, 0}, {-0.9F, 0, 0}) + 30);
}

TEST(Meshes, BrightenWithTheLightGain) {
  Draft scene;
  make_sunlit(scene);
  World world = scene.play();
  const int before = grey_at(world, {3, 0.5F, 0}, {0, 0.5F, 0});
  must(world.set_light_gain(2));
  EXPECT_GT(grey_at(world, {3, 0.5F, 0}, {0, 0.5F, 0}), before + 20);
}

TEST(Meshes, HaveSmoothEdges) {
  Draft scene;
  scene.add_box("cube", vec3(0), vec3(1), scene.add_model(cube_model(unlit(vec4(1)))));
  const Picture picture = must(scene.play().render(view_from({2, 2, 1}, {})));
  EXPECT_GT(std::ranges::count_if(picture.pixels,
                                  [](uint8_t value) { return value > 40 && value < 200; }),
            150);
}

TEST(Meshes, AreFittedToTheSizeInTheirRecord) {
  Draft scene;
  scene.add_box("cube", vec3(0), vec3(3), scene.add_model(cube_model(unlit(vec4(1)))));
  World world = scene.play();
  EXPECT_GT(grey_at(world, {0, 2.9F, 9}, {0, 2.9F, 0}), 200);
  EXPECT_EQ(grey_at(world, {0, 3.2F, 9}, {0, 3.2F, 0}), 0);
}

TEST(Meshes, LoseWhatTheirMaskCutsOut) {
  Draft scene;
  assets::Material material = unlit({1, 1, 1, 0.4F});
  material.alpha_mode = assets::AlphaMode::mask;
  scene.add_box("cube", vec3(0), vec3(1), scene.add_model(cube_model(material)));
  World world = scene.play();
  EXPECT_EQ(grey_at(world, {0, 0.5F, 3}, {0, 0.5F, 0}), 0);
}

TEST(Panoramas, HaveTheirMiddleAlongMinusZAndAreLeftOutOfThePlaceAlone) {
  Picture sky{64, 2, Bytes(512, 255)};
  for (size_t at = 0; at < 128; ++at) {
    sky.pixels[4 * at + 1] = 4 * (at % 64);
  }
  Draft scene;
  scene.description.look.panorama =
      scene.add_file(AssetKind::image, "sky.png", must(assets::encode_png(sky)));
  World world = scene.play();
  EXPECT_NEAR(grey_at(world, {}, {0, 0, -1}), 126, 3);
  EXPECT_NEAR(grey_at(world, {}, {1, 0, 0}), 190, 3);
  EXPECT_EQ(middle_pixel(must(world.render({.width = 8, .height = 8, .place_only = true}))),
            glm::ivec3(0));
}

TEST(Outlines, ShowBoxesAndCollisionOnlyWhenAsked) {
  Draft scene;
  scene.add_box("unseen", vec3(0));
  World world = scene.play();
  RenderOptions view = view_from({2, 2, 1}, {});
  const Picture bare = must(world.render(view));
  view.boxes = true;
  const Picture boxes = must(world.render(view));
  view.collision = true;
  EXPECT_LT(psnr(bare, boxes), 40);
  EXPECT_LT(psnr(boxes, must(world.render(view))), 40);
}

TEST(Pictures, NeedASensibleCameraAndSize) {
  World world = Draft().play();
  EXPECT_TRUE(fails_with(world.render(view_from({}, {})), "camera"));
  EXPECT_TRUE(fails_with(world.render(view_from({NAN, 0, 0}, {})), "camera"));
  EXPECT_TRUE(fails_with(world.render({.width = 0}), "from 1 to 8192"));
}

TEST(Meshes, AndSplatsTurnWithACameraThatRolls) {
  Draft scene;
  make_sunlit(scene);
  scene.set_place(random_splats(300, {vec3(-2), vec3(2)}, 0.1F));
  World world = scene.play();
  for (const SplatBackEnd splats : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    Camera camera{{1, 2, 4}, {0, 0.5F, 0}};
    Picture turned =
        must(world.render({.camera = camera, .width = 128, .height = 128, .splats = splats}));
    std::ranges::reverse(
        std::span(reinterpret_cast<uint32_t*>(turned.pixels.data()), size_t{128} * 128));
    camera.up = {0, -1, 0};
    EXPECT_GT(
        psnr(turned,
             must(world.render({.camera = camera, .width = 128, .height = 128, .splats = splats}))),
        35);
  }
}

}  // namespace
}  // namespace diorama::test
