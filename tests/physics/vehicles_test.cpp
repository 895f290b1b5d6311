#include "core/random.h"
#include "support/test.h"

namespace diorama::test {
namespace {

using Kind = Vehicle::Kind;

/// One vehicle on an endless floor.
struct Trial {
  Trial(Kind kind, float mass, const std::function<void(Vehicle&)>& change = {})
      : world(made(kind, mass, change)) {}
  explicit Trial(World loaded) : world(std::move(loaded)) {}

  static World made(Kind kind, float mass, const std::function<void(Vehicle&)>& change) {
    Draft scene;
    scene.description.spawn = Stand{{0, 0, -5000}};
    if (std::optional<Vehicle>& vehicle = scene.add_vehicle(kind, mass).vehicle;
        vehicle && change) {
      change(*vehicle);
    }
    return scene.play({.settle = true}, 1);
  }

  ThingStatus drive(Drive wish, Seconds time) {
    must(world.drive(world.things()[0], wish));
    must(world.advance(time));
    return must(world.status(world.things()[0]));
  }

  World world;
};

/// Degrees towards its own right.
float lean_of(const ThingStatus& status) {
  return glm::degrees(std::asin((to_glm(status.rotation) * x_axis).y));
}

float tilt_of(const ThingStatus& status) {
  return glm::degrees(std::acos(std::min(1.0F, (to_glm(status.rotation) * y_axis).y)));
}

void expect_to_stay_up(Trial& trial, uint64_t seed) {
  Random random{seed};
  for (int second = 0; second < 300; ++second) {
    const Drive wish{random.between(-0.6F, 1.5F), random.between(-1.5F, 1.5F),
                     random.next() < 0.15F ? 1.0F : 0};
    for (int tenth = 0; tenth < 10; ++tenth) {
      const ThingStatus status = trial.drive(wish, 0.1s);
      ASSERT_LT(tilt_of(status), 52) << "after " << second << " s";
      ASSERT_LT(std::abs(status.position.y), 0.4);
    }
  }
  EXPECT_LT(tilt_of(trial.drive({.brake = 1}, 5s)), 2);
}

class Vehicles : public testing::TestWithParam<std::tuple<Kind, int>> {
 protected:
  static Trial start(const std::function<void(Vehicle&)>& change = {}) {
    return {std::get<0>(GetParam()), static_cast<float>(std::get<1>(GetParam())), change};
  }

  Trial trial = start();
};

TEST_P(Vehicles, StandUprightAtRest) {
  const ThingStatus status = trial.drive({}, 10s);
  EXPECT_LT(tilt_of(status), 1);
  EXPECT_TRUE(is_near(status.position, vec3(0), 0.02F));
}

TEST_P(Vehicles, HoldAStraightLineAtTheRideSpeed) {
  for (const float speed : {10.0F, 30.0F, 4.0F}) {
    must(trial.world.set_ride_speed(speed));
    EXPECT_NEAR(trial.drive({1}, 12s).speed, speed, 0.03 * speed);
    const ThingStatus later = trial.drive({1}, 3s);
    EXPECT_NEAR(later.speed, speed, 0.03 * speed);
    EXPECT_LT(std::abs(later.position.x), 0.005 * later.position.z);
  }
}

TEST_P(Vehicles, LeanIntoATurnAtFullLockWithoutSlidingAndStopUpright) {
  for (const float right : {1.0F, -1.0F}) {
    trial.drive({1}, 5s);
    const ThingStatus before = trial.drive({1, right}, 2s);
    const ThingStatus after = trial.drive({1, right}, 1s);
    EXPECT_GT(right * std::remainder(before.yaw - after.yaw, 360.0F), 25);
    EXPECT_GT(right * lean_of(after), 15);
    EXPECT_LT(std::abs(std::remainder(heading_of(to_glm(after.velocity)) - after.yaw, 360.0F)), 8);
    EXPECT_GT(after.speed, 9);
    const ThingStatus stopped = trial.drive({0, right, 1}, 3s);
    EXPECT_NEAR(stopped.speed, 0, 0.05);
    EXPECT_LT(tilt_of(stopped), 2);
  }
}

TEST_P(Vehicles, LeanFurtherOnANarrowerTread) {
  float wider = 0;
  for (const float tread : {1.0F, 0.7F, 0.5F, 0.2F}) {
    const float lean =
        lean_of(start([&](Vehicle& vehicle) { vehicle.tread = tread; }).drive({1, 1}, 8s));
    EXPECT_GT(lean, wider + 0.5);
    wider = lean;
  }
}

TEST_P(Vehicles, LeanNoFurtherThanTheirRecordSays) {
  const float lean = lean_of(start([](Vehicle& vehicle) { vehicle.lean = 10; }).drive({1, 1}, 8s));
  EXPECT_GT(lean, 6);
  EXPECT_LT(lean, 10.5);
}

TEST_P(Vehicles, BackUpSlowly) {
  EXPECT_NEAR(trial.drive({-1}, 4s).speed, -3, 0.3);
}

TEST_P(Vehicles, DoNotFallInFiveMinutesOfRandomInput) {
  expect_to_stay_up(trial, std::get<1>(GetParam()));
}

TEST_P(Vehicles, FallOverUnbalancedAndGetUpAgain) {
  must(trial.world.balance(trial.world.things()[0], false));
  EXPECT_GT(tilt_of(trial.drive({}, 5s)), 45);
  must(trial.world.balance(trial.world.things()[0], true));
  EXPECT_LT(tilt_of(trial.drive({}, 5s)), 3);
}

INSTANTIATE_TEST_SUITE_P(Of, Vehicles,
                         testing::Combine(testing::Values(Kind::motorbike, Kind::monowheel),
                                          testing::Values(100, 350, 1500)),
                         [](const auto& run) {
                           return text("{}{}kg",
                                       std::get<0>(run.param) == Kind::motorbike ? "Motorbike"
                                                                                 : "Monowheel",
                                       std::get<1>(run.param));
                         });

TEST(Motorbikes, OnHalfMetreTyresLeanAsTheFormatSays) {
  for (const auto& [tread, lean] : {std::pair{1.0F, 12}, {0.7F, 18}, {0.5F, 24}}) {
    Trial trial(Kind::motorbike, 1000, [flat = tread](Vehicle& vehicle) {
      vehicle.tread = flat;
      vehicle.wheels[0].width = vehicle.wheels[1].width = 0.5F;
    });
    EXPECT_NEAR(lean_of(trial.drive({1, 1}, 8s)), lean, 2);
  }
}

TEST(Motorbikes, ShowTheirSteeringSpinSpringsAndControls) {
  Trial trial(Kind::motorbike, 350);
  must(trial.world.set_ride_speed(2));
  const ThingStatus before = trial.drive({1, 1}, 4s);
  const ThingStatus after = trial.drive({1, 1}, 0.1s);
  EXPECT_NEAR(after.joints[0], -25, 2);
  EXPECT_NEAR(std::remainder(after.joints[1] - before.joints[1], 360.0F),
              glm::degrees(after.speed * 0.1F / 0.33F), 4);
  EXPECT_EQ(after.joints[3], 10);
  must(trial.world.push(trial.world.things()[0], {0, -350, 0}));
  EXPECT_GT(trial.drive({1}, 0.05s).joints[2], after.joints[2] + 0.015);
}

TEST(RealVehicles, DriveLeanAndStayUp) {
  NEEDS_REAL_DATA();
  for (const std::string name : {"motorbike", "monowheel"}) {
    Trial trial(must(headless_engine({.threads = 1}).load(real_data("worlds/" + name))));
    must(trial.world.teleport({9, 0, -9}));
    EXPECT_NEAR(trial.drive({1}, 6s).speed, 10, 0.3);
    EXPECT_GT(lean_of(trial.drive({1, 1}, 3s)), 12);
    expect_to_stay_up(trial, 7);
  }
}

}  // namespace
}  // namespace diorama::test
