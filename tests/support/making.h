#pragma once

#include <ranges>

#include "support/inputs/rooms.h"
#include "support/test.h"

namespace diorama::test {

struct Making : testing::Test {
  MakeReport make(std::vector<Splat> splats, const Pose& pose = {}, MakeOptions options = {}) {
    splats = placed(std::move(splats), pose);
    options.overwrite = true;
    const MakeReport report = must(
        make_world(engine, folder.write("My Scan.spz", assets::encode_spz(splats)), made, options));
    // From the frame of the splats as they were given to the world's.
    const quat flip = report.up.y < -0.7F ? quat(0, 1, 0, 0) : no_turn;
    to_world = Pose{-y_axis * report.floor, quat(flip * to_glm(report.up), y_axis) * flip} * pose;
    return report;
  }

  World play() { return must(engine.load(made, {.patient = true})); }

  float height_at(const World& world, vec3 point) const {
    return must(world.ray(to_public(to_world * point), {0, -1, 0}, 9))
        .value_or(RayHit{{0, NAN, 0}})
        .point.y;
  }

  /// Where the walker has been, in the frame of the splats as they were given.
  std::vector<vec3> roam(World& world, int seconds) const {
    std::vector<vec3> all;
    for (int second = 0; second < seconds; second += 2) {
      const std::vector trail = wander(world, 2, second);
      EXPECT_GT(Bounds::of(trail).min.y, -0.6F);
      all.append_range(
          std::views::transform(trail, [&](vec3 feet) { return to_world.inverse() * feet; }));
    }
    return all;
  }

  /// Whether `goTo` gets there, in the frame of the splats as they were given.
  testing::AssertionResult goes_to(World& world, vec3 point) const {
    must(world.go_to(to_public(to_world * point)));
    must(world.advance(20s));
    return is_near(world.player().position, to_world * point, 0.25F);
  }

  Folder folder;
  std::string made = folder / "made";
  Engine engine = headless_engine();
  Pose to_world;
};

}  // namespace diorama::test
