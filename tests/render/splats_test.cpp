#include <algorithm>
#include <ranges>

#include "io/files.h"
#include "support/test.h"

namespace diorama::test {
namespace {

constexpr Bounds unit_box{vec3(-1), vec3(1)};

class Splats : public testing::TestWithParam<SplatBackEnd> {
 protected:
  static RenderOptions view(Vec3 eye = {0, 0, 3}, Vec3 look = {}) {
    RenderOptions options = view_from(eye, look, GetParam());
    options.exact = true;
    return options;
  }

  static Picture picture_of(std::span<const Splat> splats, const RenderOptions& options = view()) {
    Draft scene;
    scene.set_place(splats);
    return must(scene.play().render(options));
  }

  /// A wall of splats across the view, at this z.
  static Splat sheet(float z, vec3 colour, float opacity = 1) {
    return {{0, 0, z}, {20, 20, 0.001F}, no_turn, colour, opacity};
  }
};

TEST_P(Splats, MatchTheReferenceFromOutsideInsideAndStraightAbove) {
  Draft scene;
  const std::vector splats = random_splats(6000, unit_box, 0.12F);
  scene.set_place(splats);
  World world = scene.play();
  const assets::SplatCloud cloud = cloud_of(assets::encode_spz(splats));
  for (const Vec3 eye :
       {Vec3{0, 0, 3}, Vec3{0.2F, 0.1F, -0.3F}, Vec3{0.01F, 4, 0}, Vec3{9, 9, 9}}) {
    EXPECT_GT(psnr(must(world.render(view(eye))), reference_picture(cloud, view(eye))), 45);
  }
}

TEST_P(Splats, MatchTheReferenceWithHarmonicsAndAntialiasingInEachVersion) {
  const std::vector splats = random_splats(700, unit_box, 0.1F);
  std::vector<vec3> harmonics;
  for (const Splat& noise : random_splats(size_t{700} * 15, {vec3(-0.4F), vec3(0.4F)}, 1, 2)) {
    harmonics.push_back(noise.centre);
  }
  const Folder folder;
  Engine engine = headless_engine();
  for (const uint32_t degree : {1, 2, 3}) {
    const Bytes file = assets::encode_spz(splats, {degree + 1, degree == 2, degree, harmonics});
    World world = must(engine.load(folder.write("cloud.spz", file)));
    const RenderOptions from = view({1, 2, -1});
    EXPECT_GT(psnr(must(world.render(from)), reference_picture(cloud_of(file), from)), 45);
  }
}

TEST_P(Splats, OfRealScansMatchTheReference) {
  NEEDS_REAL_DATA();
  Engine engine = headless_engine();
  for (const std::string name : {"worlds/kitchen", "worlds/cathedral"}) {
    World world = must(engine.load(real_data(name)));
    const Placement placed = world.description().place.placement;
    const assets::SplatCloud cloud =
        cloud_of(must(io::read_file(real_data(name + "/place/place.spz"))));
    for (RenderOptions from :
         {view({0.4F, 1.5F, -0.9F}, {-0.3F, 1, 1}), view({0, 1.6F, 0}, {1, 1, -5})}) {
      from.place_only = from.exact = true;
      EXPECT_GT(
          psnr(must(world.render(from)),
               reference_picture(cloud, from, {to_glm(placed.position), to_glm(placed.rotation)},
                                 placed.scale)),
          40)
          << name;
    }
  }
}

TEST_P(Splats, BlendInDisplayValues) {
  EXPECT_NEAR(middle_pixel(picture_of({{sheet(0, vec3(1), 0.5F)}})).g, 128, 1);
}

TEST_P(Splats, LeaveNoDarkBandOnAWhiteSky) {
  Draft scene;
  scene.set_place({{{.size = vec3(0.4F), .opacity = 0.7F}}});
  scene.description.look.background = {1, 1, 1};
  EXPECT_GE(std::ranges::min(must(scene.play().render(view())).pixels), 254);
}

TEST_P(Splats, OfAThingInsideThePlaceEqualTheMergedFile) {
  std::vector blue = random_splats(900, unit_box, 0.15F, 1);
  std::vector red = random_splats(900, {vec3(-0.5F), vec3(0.5F)}, 0.1F, 2);
  std::ranges::for_each(blue, [](Splat& splat) { splat.colour = z_axis; });
  std::ranges::for_each(red, [](Splat& splat) { splat.colour = x_axis; });
  Draft scene;
  scene.set_place(blue);
  scene.add_box("red", vec3(0), vec3(1), scene.add_splats(red));
  blue.append_range(red);
  EXPECT_GT(psnr(must(scene.play().render(view())), picture_of(blue)), 50);
}

TEST_P(Splats, HideMeshesAndAreHiddenByThem) {
  Draft scene;
  scene.set_place({{sheet(0, z_axis)}});
  scene.add_box("cube", {0, -0.5F, 1}, vec3(1), scene.add_model(cube_model(unlit({1, 0, 0, 1}))));
  World world = scene.play();
  const Picture in_front = must(world.render(view()));
  EXPECT_TRUE(is_near(middle_pixel(in_front), {255, 0, 0}, 4));
  EXPECT_TRUE(is_near(pixel(in_front, 2, 2), {0, 0, 252}, 5));
  EXPECT_TRUE(is_near(middle_pixel(must(world.render(view({0, 0, -3})))), {0, 0, 252}, 5));
}

TEST_P(Splats, AreTintedByGlassOnlyBehindIt) {
  Draft scene;
  scene.set_place({{sheet(-1, z_axis), sheet(1, y_axis, 0.5F)}});
  scene.add_box("pane", {0, -0.5F, 0}, vec3(1),
                scene.add_model(cube_model(unlit({1, 0, 0, 0.5F}))));
  EXPECT_TRUE(is_near(middle_pixel(must(scene.play().render(view()))), {64, 128, 63}, 4));
}

TEST_P(Splats, AreInOrderInTheFirstFrameAfterAJump) {
  Draft scene;
  scene.set_place(random_splats(3000, unit_box, 0.2F));
  World world = scene.play();
  must(world.draw(view()));
  const Picture first = must(world.render(view({0, 0, -3})));
  EXPECT_EQ(psnr(first, must(scene.play().render(view({0, 0, -3})))), 100);
}

TEST_P(Splats, OfOtherObjectsDoNotFlickerWhenOneGoesWhileTurning) {
  const auto with_clouds = [](std::initializer_list<int> which) {
    Draft scene;
    for (const int cloud : which) {
      scene.add_box(text("cloud-{}", cloud), {cloud - 1, 0, 0}, vec3(1),
                    scene.add_splats(random_splats(600, unit_box, 0.1F, cloud)));
    }
    return scene.play();
  };
  World three = with_clouds({0, 1, 2});
  World two = with_clouds({0, 2});
  must(three.draw(view()));
  must(three.move(id_of(three, "cloud-1"), {0, 0, 500}));
  for (const float x : {0.2F, 0.4F}) {
    EXPECT_EQ(psnr(must(three.render(view({x, 0, 3}))), must(two.render(view({x, 0, 3})))), 100);
  }
}

TEST_P(Splats, ThatAreThinCoverAsMuchAtAnyAngle) {
  const auto total = [](float degrees) {
    const Splat rail{.size = {0.4F, 0.001F, 0.001F},
                     .rotation = glm::angleAxis(glm::radians(degrees), z_axis),
                     .opacity = 0.8F};
    const Picture picture = picture_of({{rail}});
    return std::ranges::fold_left(picture.pixels | std::views::stride(4), 0.0, std::plus());
  };
  EXPECT_GT(total(0), 5000);
  EXPECT_NEAR(total(45) / total(0), 1, 0.03);
}

TEST_P(Splats, StayInOrderAsTheirCountPassesEachBufferSize) {
  const Folder folder;
  Engine engine = headless_engine();
  for (const size_t count : {1, 255, 257, 2049, 9000, 70'000}) {
    const Bytes file = assets::encode_spz(random_splats(count, unit_box, count < 300 ? 1 : 0.04F));
    World world = must(engine.load(folder.write("cloud.spz", file)));
    EXPECT_GT(psnr(must(world.render(view())), reference_picture(cloud_of(file), view())), 45)
        << count;
  }
}

TEST(GpuSplats, ThatPassTheSoftwareAdaptersLargestBufferAreDrawnInParts) {
  // Clear ones fill the buffers, and cost little else.
  std::vector splats = random_splats(100'000, {{-1, -1, 0}, {1, 1, 0}}, 0.1F);
  std::ranges::for_each(splats | std::views::drop(300), [](Splat& splat) { splat.opacity = 0; });
  Draft scene;
  const Index cloud = scene.add_splats(splats);
  for (int next = 0; next < 108; ++next) {
    scene.add_box(text("{}", next), vec3(glm::ivec3(next % 12 * 2 - 11, next / 12 * 2 - 8, 0)),
                  vec3(1), cloud);
  }
  World world = scene.play();
  RenderOptions view = view_from({0, 0, 14}, {});
  view.exact = true;
  const Picture on_cpu = must(world.render(view));
  view.splats = SplatBackEnd::gpu;
  EXPECT_GT(psnr(must(world.render(view)), on_cpu), 45);
  const size_t in_parts = must(world.draw(view)).gpu.dispatches;
  view.camera = Camera{{0, 0, 0.5F}, {}};
  EXPECT_GE(in_parts, 2 * must(world.draw(view)).gpu.dispatches);
}

TEST_P(Splats, OfAFileWithYDownStandUpUnmirrored) {
  std::vector<Splat> letter;
  for (const vec2 at :
       {vec2(0, -1), vec2(0, 0), vec2(0, 1), vec2(0.5F, 0), vec2(0.5F, 1), vec2(1, 1)}) {
    letter.push_back({.centre = {at, 0.25F}, .size = vec3(0.1F)});
  }
  const Picture upright = picture_of(letter);
  std::ranges::for_each(letter, [](Splat& splat) { splat.centre *= vec3(1, -1, -1); });
  Draft scene;
  scene.set_place(letter);
  scene.description.place.placement = placement_of({.flip_y = true});
  EXPECT_GT(psnr(must(scene.play().render(view())), upright), 55);
  EXPECT_GT(pixel(upright, 111, 29).r, 200);
  EXPECT_EQ(pixel(upright, 49, 29).r, 0);
}

INSTANTIATE_TEST_SUITE_P(On, Splats, testing::Values(SplatBackEnd::cpu, SplatBackEnd::gpu),
                         [](const auto& run) { return run.index == 0 ? "Cpu" : "Gpu"; });

}  // namespace
}  // namespace diorama::test
