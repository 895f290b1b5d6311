#include "support/making.h"

#include <filesystem>
#include <ranges>
#include <unordered_map>

#include "assets/gltf/gltf.h"
#include "core/random.h"
#include "io/files.h"

namespace diorama::test {
namespace {

std::array<Pose, 4> ways_to_lie() {
  const auto about = [](vec3 axis, float degrees) {
    return glm::angleAxis(glm::radians(degrees), axis);
  };
  return {{{},
           {{0, 1.5F, 0}, quat(0, 1, 0, 0)},
           {{7, -3, 2}, about(x_axis, 90)},
           {{-2, 4, 9}, about(glm::normalize(vec3(1, 0, 1)), 5) * about(x_axis, 180)}}};
}

TEST_F(Making, StandsARoomUpHoweverItLiesAndKeepsTheWalkerIn) {
  std::vector splats = scanned_room(0.05F, true);
  add_floaters(splats, 600);
  for (const Pose& pose : ways_to_lie()) {
    const MakeReport report = make(splats, pose);
    ASSERT_TRUE(is_near(report.up, pose.rotation * y_axis, 0.01F));
    EXPECT_EQ(report.kind, "room");
    EXPECT_GT(report.floaters, 300U);
    EXPECT_LT(report.lite_points, report.points / 3);
    World world = play();
    EXPECT_TRUE(world.problems().empty());
    EXPECT_NEAR(height_at(world, {0, 1.5F, 0.5F}), 0, 0.03F);
    EXPECT_NEAR(height_at(world, {2.4F, 1.5F, 0}), 0.9F, 0.05F);
    const Bounds roamed = Bounds::of(roam(world, 120));
    EXPECT_TRUE(is_near(glm::max(glm::abs(roamed.min), glm::abs(roamed.max)) * vec3(1, 0, 1),
                        {2.7F, 0, 1.7F}, 0.3F));
  }
  EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
}

TEST_F(Making, LeavesALetterOnTheWallUprightAndUnmirrored) {
  std::vector splats = scanned_room(0.06F);
  for (const vec2 at : {vec2(0, 1), vec2(0, 1.4F), vec2(0, 1.8F), vec2(0.3F, 1.4F),
                        vec2(0.3F, 1.8F), vec2(0.6F, 1.8F)}) {
    splats.push_back({.centre = {at, -1.95F}, .size = vec3(0.05F), .colour = x_axis});
  }
  const RenderOptions view = view_from({0, 1.4F, 0}, {0, 1.4F, -2});
  EXPECT_FALSE(make(splats).baked);
  const Picture upright = must(play().render(view));
  EXPECT_FALSE(make(splats, ways_to_lie()[1]).baked);
  EXPECT_GT(psnr(must(play().render(view)), upright), 35);
  EXPECT_EQ(folder.read("made/place/place.spz"), folder.read("My Scan.spz"));
}

TEST_F(Making, FencesAPatchOfGroundAndClosesAHoleInIt) {
  std::vector splats = scan_of(grid_mesh({-1, -1}, {1, 1}, {2, 2}));
  std::erase_if(splats, [](const Splat& splat) { return glm::length(splat.centre) < 0.4F; });
  EXPECT_EQ(make(splats).kind, "open");
  World world = play();
  for (const vec3 way : {x_axis, -x_axis, z_axis, -z_axis}) {
    must(world.walk(to_public(way * 5.0F)));
    must(world.jump());
    must(world.advance(10s));
    EXPECT_TRUE(is_near(world.player().position, vec3(0), 1.2F));
    EXPECT_NEAR(world.player().position.y, 0, 0.05F);
  }
}

TEST_F(Making, TakesNoSkyForTheGround) {
  TriangleMesh yard = grid_mesh({-10, -10}, {10, 10}, {1, 1});
  add_block(yard, {3, 0, 3}, {5, 2, 6});
  std::vector splats = scan_of(yard, 0.12F);
  for (const Splat& star : random_splats(6000, {{-1, 0, -1}, vec3(1)}, 1)) {
    splats.push_back({.centre = 100.0F * glm::normalize(star.centre), .size = vec3(2)});
  }
  const MakeReport report = make(splats, ways_to_lie()[1]);
  EXPECT_TRUE(is_near(report.up, -y_axis));
  EXPECT_NEAR(report.floor, -1.5F, 0.03F);
  EXPECT_EQ(report.kind, "open");
}

TEST_F(Making, TakesTheScaleThatItIsTold) {
  const std::vector splats = placed(scanned_room(0.07F), {}, 0.25F);
  const MakeReport report =
      make(splats, {},
           {.meta = folder.write(
                "meta.json",
                R"({"assets": {"splats": {"semantics_metadata": {"metric_scale_factor": 4}}}})")});
  EXPECT_TRUE(report.warnings.empty());
  EXPECT_NEAR(height_at(play(), {2.4F, 1.5F, 0}), 0.9F, 0.05F);
  EXPECT_EQ(make(splats, {}, {.up = Vec3{0, -1, 0}, .scale = 4}).up.y, -1);
  EXPECT_TRUE(fails_with(make_world(engine, folder / "My Scan.spz", folder / "other",
                                    {.meta = folder.write("meta.json", "{}")}),
                         "metric_scale_factor"));
}

TEST_F(Making, FlipsAColliderToFitThePoints) {
  TriangleMesh mesh = grid_mesh({-3, -2}, {3, 2}, {1, 1});
  add_block(mesh, {2, 0, -2}, {3, 0.9F, 2});
  add_block(mesh, {0.6F, 0, -1.5F}, {1.2F, 0.5F, -0.9F});
  for (vec3& position : mesh.positions) {
    position *= vec3(1, -1, -1);
  }
  const std::string collider =
      folder.write("collider.glb", must(assets::encode_glb(assets::bare_model(mesh))));
  make(scanned_room(0.07F), {}, {.collider = collider});
  // It has no walls, so a fence has been added.
  EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
  EXPECT_NEAR(height_at(play(), {0.9F, 1.5F, -1.2F}), 0.5F, 0.01F);
}

TEST_F(Making, WritesAllOrNothingAndNeverOverWhatIsNoWorld) {
  folder.write("made/diary.txt", "mine");
  const std::string scan = folder.write("a.spz", assets::encode_spz(scanned_room(0.1F)));
  EXPECT_TRUE(fails_with(make_world(engine, scan, made), "--overwrite"));
  EXPECT_TRUE(
      fails_with(make_world(engine, scan, made, {.overwrite = true}), "only a world package"));
  EXPECT_EQ(folder.read("made/diary.txt"), "mine");
  EXPECT_TRUE(fails_with(
      make_world(engine, folder.write("few.spz", assets::encode_spz({{{}}})), folder / "new"),
      "too few"));
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  folder.write("made/world.json", R"({"version": 1, "id": "a",
      "place": {"forms": {"splat": {"file": "place/place.spz"}}}})");
  const std::string inside = folder.write("made/place/place.spz", folder.read("a.spz"));
  EXPECT_TRUE(fails_with(make_world(engine, inside, made, {.overwrite = true}), "would be lost"));
  EXPECT_TRUE(std::filesystem::exists(inside));
}

/// The cubes of 10 cm whose points would hide what is behind them. It knows nothing of `make`.
class Walls {
 public:
  explicit Walls(std::span<const Splat> splats) {
    Random random{1};
    for (const Splat& splat : splats) {
      // A large splat is shared among the cubes that its middle spans.
      const int shares = 1 + static_cast<int>(32 * std::min(splat.cover(), 4.0F) / (side * side));
      for (int share = 0; share < shares; ++share) {
        const vec3 off{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        cover_[key_of(splat.centre + splat.rotation * (splat.size * off))] +=
            splat.cover() / shares;
      }
    }
  }

  /// Whether a person there has one between their hips and their head. A wall is three cubes long
  /// at least, which a floater is not.
  bool cut(vec3 feet) const {
    return std::ranges::any_of(std::views::iota(8, 16), [&](int level) {
      const vec3 at = feet + y_axis * (level * side);
      return hides(at) &&
             std::ranges::count_if(std::views::iota(0, 25), [&](int next) {
               return hides(at + vec3(glm::ivec3(next % 5 - 2, 0, next / 5 - 2)) * side);
             }) >= 3;
    });
  }

 private:
  static constexpr float side = 0.1F;
  bool hides(vec3 point) const {
    const auto found = cover_.find(key_of(point));
    return found != cover_.end() && found->second > 0.6F * side * side;
  }
  static uint64_t key_of(vec3 point) {
    return std::bit_cast<uint64_t>(glm::i16vec4(glm::floor(point / side), 0));
  }

  std::unordered_map<uint64_t, float> cover_;
};

struct MakingReal : Making, testing::WithParamInterface<std::tuple<std::string, int>> {};

TEST_P(MakingReal, ScansStandUpAndHoldTheWalkerForFiveMinutes) {
  NEEDS_REAL_DATA();
  const auto [name, way] = GetParam();
  const Placement placed =
      must(read_description(engine, real_data("worlds/" + name))).place.placement;
  Workers workers;
  const Bytes file = must(io::read_file(real_data("worlds/" + name + "/place/place.spz")));
  std::vector splats = must(assets::read_spz(file, workers)).splats;
  for (Splat& splat : splats) {
    splat = {to_glm(apply(placed, to_public(splat.centre))), splat.size * placed.scale,
             to_glm(placed.rotation) * splat.rotation, splat.colour, splat.opacity};
  }
  const Walls walls(splats);
  add_floaters(splats, way == 0 ? 0 : 2000);
  const MakeReport report = make(splats, ways_to_lie()[way]);
  ASSERT_TRUE(is_near(report.up, ways_to_lie()[way].rotation * y_axis, 0.02F));
  World world = play();
  EXPECT_NEAR((to_world.inverse() * to_glm(report.spawn.position)).y, 0, 0.05F);
  const std::vector trail = roam(world, 300);
  const Bounds roamed = Bounds::of(trail);
  EXPECT_EQ(std::ranges::count_if(trail, [&](vec3 feet) { return walls.cut(feet); }), 0);
  // The same walk at thrice the size does go through walls.
  EXPECT_TRUE(
      std::ranges::any_of(trail, [&](vec3 feet) { return walls.cut(feet * vec3(3, 1, 3)); }));
  if (name == "kitchen") {
    EXPECT_NEAR(height_at(world, {0.5F, 1.1F, 0.55F}), 0.82F, 0.08F);
    const Bounds within_walls{{-1.7F, -0.1F, -1.2F}, {1.7F, infinity, 0.9F}};
    EXPECT_EQ(within_walls.distance_to(roamed.min) + within_walls.distance_to(roamed.max), 0);
  }
  EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
}

INSTANTIATE_TEST_SUITE_P(Of, MakingReal,
                         testing::Combine(testing::Values("kitchen", "cathedral"),
                                          testing::Range(0, 4)));

}  // namespace

}  // namespace diorama::test
