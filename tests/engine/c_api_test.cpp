#include <diorama/c_api.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {
namespace {

using Host = std::unique_ptr<Diorama, decltype(&diorama_destroy)>;

TEST(CApi, LoadsStepsAndAnswers) {
  Level level;
  level.add_box("Crate", {-0.5F, 2, -0.5F}, {0.5F, 3, 0.5F});
  const std::string address =
      level.write(R"("entities": [{"id": "crate", "node": "Crate", "behaviour": "RigidBody"}])");
  const Host host(diorama_create(2, DIORAMA_PATIENT), diorama_destroy);
  ASSERT_EQ(diorama_open(host.get(), address.c_str()), 0);
  float progress = 0;
  ASSERT_EQ(diorama_wait(host.get(), 600, &progress), 1);
  EXPECT_EQ(progress, 1);
  EXPECT_EQ(diorama_thing_count(host.get()), 1);
  EXPECT_STREQ(diorama_thing_id(host.get(), 0), "crate");
  DioramaPose before{};
  DioramaPose after{};
  ASSERT_EQ(diorama_thing_pose(host.get(), 0, &before), 0);
  EXPECT_TRUE(holds(
      diorama_request(host.get(), R"({"do": "push", "thing": "crate", "impulse": [0, -1, 0]})"),
      R"("ok": true)"));
  ASSERT_EQ(diorama_step(host.get(), 2), 0);
  EXPECT_TRUE(holds(diorama_request(host.get(), R"({"do": "player"})"), "position"));
  EXPECT_TRUE(holds(diorama_events(host.get()), R"("kind": "hit")"));
  ASSERT_EQ(diorama_thing_pose(host.get(), 0, &after), 0);
  EXPECT_NEAR(before.position[1] - after.position[1], 2, 0.05F);
  EXPECT_EQ(diorama_thing_pose(host.get(), 1, &after), -1);
  EXPECT_TRUE(holds(diorama_error(host.get()), "no thing 1"));
  EXPECT_EQ(diorama_step(host.get(), NAN), -1);
  EXPECT_EQ(diorama_render(host.get(), nullptr, 0, 0, nullptr, nullptr, nullptr), -1);
}

TEST(CApi, MakesAnotherWorldThatOutlivesTheFirstAndTakesItsSnapshot) {
  Level level;
  level.add_box("Crate", {-0.5F, 2, -0.5F}, {0.5F, 3, 0.5F});
  const std::string address =
      level.write(R"("entities": [{"id": "crate", "node": "Crate", "behaviour": "RigidBody"}])");
  Host first(diorama_create(2, DIORAMA_PATIENT), diorama_destroy);
  EXPECT_EQ(diorama_another(first.get()), nullptr);
  ASSERT_EQ(diorama_open(first.get(), address.c_str()), 0);
  ASSERT_EQ(diorama_wait(first.get(), 600, nullptr), 1);
  const auto height_in = [](const Host& host) {
    DioramaPose pose{};
    EXPECT_EQ(diorama_thing_pose(host.get(), 0, &pose), 0);
    return pose.position[1];
  };
  const float start = height_in(first);
  ASSERT_EQ(diorama_step(first.get(), 2), 0);
  const Host other(diorama_another(first.get()), diorama_destroy);
  EXPECT_EQ(height_in(other), start);
  size_t size = 0;
  const uint8_t* bytes = diorama_snapshot(first.get(), &size);
  EXPECT_EQ(diorama_restore_snapshot(other.get(), bytes, size - 1), -1);
  ASSERT_EQ(diorama_restore_snapshot(other.get(), bytes, size), 0);
  first.reset();
  ASSERT_EQ(diorama_step(other.get(), 0.1), 0);
  EXPECT_NEAR(height_in(other), start - 2, 0.05F);
  EXPECT_EQ(diorama_open(other.get(), address.c_str()), -1);
}

TEST(CApi, RefusesAHandleThatAForkedProcessInherits) {
  const Level level;
  const Host host(diorama_create(2, DIORAMA_PATIENT), diorama_destroy);
  ASSERT_EQ(diorama_open(host.get(), level.write().c_str()), 0);
  ASSERT_EQ(diorama_wait(host.get(), 600, nullptr), 1);
  const pid_t child = fork();
  if (child == 0) {
    const bool refused =
        diorama_step(host.get(), 1) == -1 && holds(diorama_error(host.get()), "fork");
    diorama_destroy(host.get());
    _exit(refused ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(diorama_step(host.get(), 1), 0);
}

TEST(CApi, TurnsEveryMisuseIntoAnError) {
  EXPECT_EQ(diorama_step(nullptr, 1), -1);
  const Host host(diorama_create(1, 0), diorama_destroy);
  EXPECT_EQ(diorama_request(host.get(), "{}"), nullptr);
  EXPECT_STREQ(diorama_error(host.get()), "no world has been opened");
  EXPECT_EQ(diorama_open(host.get(), nullptr), -1);
  EXPECT_TRUE(diorama_open(host.get(), "absent") == -1 ||
              diorama_wait(host.get(), 600, nullptr) == -1);
  EXPECT_TRUE(holds(diorama_error(host.get()), "absent"));
  const Host flagged(diorama_create(1, 64), diorama_destroy);
  EXPECT_EQ(diorama_open(flagged.get(), "."), -1);
  EXPECT_TRUE(holds(diorama_error(flagged.get()), "flags 0x40"));
}

}  // namespace

}  // namespace diorama::test
