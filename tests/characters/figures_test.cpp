#include "engine/core.h"
#include "samples/samples.h"
#include "support/test.h"
#include "view/figure.h"

namespace diorama::test {
namespace {

/// How far a foot that is down slides over the ground, as a share of the body's way.
float slip_of(const view::Figure& figure, float running) {
  constexpr float step = 0.01F;
  const auto feet_at = [&](float walked) {
    scene::ModelObject object;
    figure.pose({.moving = 1, .running = running}, walked, 0, {}, object);
    const auto& legs = figure.rider()->body().legs;
    return std::array{vec3(object.nodes[legs[0].end][3]), vec3(object.nodes[legs[1].end][3])};
  };
  std::vector<std::pair<float, float>> slips;
  for (int sample = 0; sample < 300; ++sample) {
    const std::array before = feet_at(step * sample);
    const std::array after = feet_at(step * (sample + 1));
    const size_t lower = before[0].y < before[1].y ? 0 : 1;
    slips.emplace_back(before[lower].y, 1 + (after[lower].z - before[lower].z) / step);
  }
  // In a run, a foot is on the ground only when it is at its lowest.
  std::ranges::sort(slips);
  slips.resize(slips.size() / 3);
  return std::abs(std::ranges::fold_left(slips | std::views::values, 0.0F, std::plus())) /
         slips.size();
}

TEST(Figures, WithNoClipsKeepTheirFeetWhereTheyPutThem) {
  const view::Figure figure(std::make_shared<assets::Model>(samples::rider_figure()), {});
  EXPECT_EQ(figure.clips().walk.animation, nullptr);
  EXPECT_LT(slip_of(figure, 0), 0.05F);
  EXPECT_LT(slip_of(figure, 1), 0.05F);
}

TEST(Figures, OfRealRigsFindTheirClipsAndMatchTheirStride) {
  NEEDS_REAL_DATA();
  Engine engine = headless_engine();
  for (const auto& [file, walk, run] : {std::array{"Knight", "Walking_A", "Running_A"},
                                        {"RobotExpressive", "Walking", "Running"},
                                        {"CesiumMan", nullptr, nullptr}}) {
    const view::Figure figure(must(engine::Core::of(engine).character_model(
                                  real_data(text("data/gltf/characters/{}.glb", file)))),
                              {});
    ASSERT_NE(figure.clips().walk.animation, nullptr) << file;
    if (walk != nullptr) {
      EXPECT_EQ(figure.clips().walk.animation->name, walk);
      EXPECT_EQ(figure.clips().run.animation->name, run);
    }
    EXPECT_LT(slip_of(figure, 0), 0.3F) << file << " strides " << figure.clips().walk.stride;
    EXPECT_LT(slip_of(figure, 1), 0.3F) << file;
  }
}

TEST(Figures, AreDrawnAtTheirHeightWithTheirIdsAndNotFromInside) {
  Draft draft;
  World world = draft.play();
  const ThingId child = must(world.add_character("child", {{0, 0, 0}, 180}, {.height = 1}));
  const auto rows_of = [&](const RenderOptions& view) {
    const Images images = must(world.render_images(view));
    return std::ranges::count_if(images.things | std::views::chunk(view.width), [&](auto row) {
      return std::ranges::contains(row, static_cast<Index>(child.index));
    });
  };
  const RenderOptions view = view_from({0, 0.5F, 2}, {0, 0.5F, 0});
  EXPECT_NEAR(rows_of(view), intrinsics_of(world.camera(view), view.width, view.height).fy / 2, 3);
  EXPECT_EQ(rows_of({.width = 64, .height = 64, .who = "child"}), 0);
  const RenderOptions at_player = view_from({3, 1, -3}, {0, 1, -3});
  const Picture empty = must(world.render(at_player));
  must(world.set_camera({CharacterCamera::Mode::third}));
  EXPECT_LT(psnr(empty, must(world.render(at_player))), 45);
}

}  // namespace
}  // namespace diorama::test
