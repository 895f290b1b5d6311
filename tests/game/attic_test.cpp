#include "support/games.h"
#include "support/process.h"

namespace diorama::test {
namespace {

/// Plays the attic with nothing but actions, and writes down each request for another process.
struct MovingDay : SmallGame {
  void send(const std::string& request) {
    lines += request + "\n";
    events += ask(request)["events"].raw();
  }
  void act(std::string_view action, float value, int steps) {
    send(text(R"({{"do": "input", "action": "{}", "down": true, "value": {}}})", action, value));
    wait(steps);
    send(text(R"({{"do": "input", "action": "{}", "down": false}})", action));
  }
  void wait(int steps) { send(text(R"({{"do": "step", "seconds": {}}})", steps / 60.0)); }

  [[nodiscard]] vec3 way_to(Vec3 point) const {
    return (to_glm(point) - to_glm(world().player().position)) * vec3(1, 0, 1);
  }
  void face(Vec3 point) {
    const float steps =
        std::remainder(heading_of(way_to(point)) - world().player().facing, 360.0F) * 60 / 130;
    const float whole = std::max(1.0F, std::ceil(std::abs(steps)));
    act(steps > 0 ? "lookLeft" : "lookRight", std::abs(steps) / whole, static_cast<int>(whole));
  }
  void walk_to(Vec3 goal) {
    for (const Vec3 corner : must(world().path(world().player().position, goal)).points) {
      for (int stride = 0; stride < 40 && glm::length(way_to(corner)) > 0.15F; ++stride) {
        face(corner);
        act("forward", 1, std::clamp(static_cast<int>(20 * glm::length(way_to(corner))), 2, 20));
      }
    }
  }
  void act_on(std::string_view id, std::string_view action) {
    walk_to(must(world().stand_for(id_of(world(), id), world().player().position)).position);
    face(status_of(world(), id).position);
    ASSERT_EQ(ask(R"({"do": "aim"})")["thing"].view(), id);
    act(action, 1, 1);
  }
  void find_star_in(std::string_view id) {
    act_on(id, "use");
    wait(80);
  }
  void carry_to_door(std::string_view id, float x) {
    act_on(id, "carry");
    walk_to({x, 0, 0.3F});
    face({x, 0, 2});
    wait(20);
    act("carry", 1, 20);
  }

  std::string lines;
  std::string events;
};

TEST_F(MovingDay, IsPlayedToItsEndWithASaveAndANewProcessOnTheWay) {
  must(write_sample(engine, Sample::attic, folder / "attic"));
  const auto in_new_process = [&] {
    return run_program(text("sim {} --data {}", folder / "attic", folder / "player"),
                       std::exchange(lines, ""))
        .output;
  };
  start({}, "attic");
  EXPECT_TRUE(holds(shown("title"), "Moving Day"));
  act("accept", 1, 60);
  act("ask", 1, 1);
  EXPECT_TRUE(holds(shown("pip"), "chest"));
  carry_to_door("ball", 0.4F);
  find_star_in("chest");
  carry_to_door("suitcase", -0.4F);
  EXPECT_TRUE(holds(shown("list"), "1 of 3"));
  send(R"({"do": "saveGame", "slot": "half"})");
  EXPECT_FALSE(holds(in_new_process(), "failed"));

  start({}, "attic");
  send(R"({"do": "loadGame"})");
  EXPECT_EQ(shown("title"), "");
  EXPECT_TRUE(holds(shown("list"), "suitcase: packed"));
  find_star_in("vase");
  find_star_in("stool");
  carry_to_door("globe", 0);
  EXPECT_TRUE(holds(shown("ending"), "All packed!")) << shown("list");
  send(R"({"do": "hud"})");
  EXPECT_TRUE(holds(in_new_process(), "That is your best!"));

  lines = R"({"do": "hud"})";
  EXPECT_TRUE(holds(in_new_process(), "Best time"));
  press("again");
  step(2);
  EXPECT_TRUE(holds(shown("list"), "0 of 3"));
  EXPECT_FALSE(holds(events + step(119), "failed"));
  EXPECT_TRUE(holds(shown("ending"), "Too late!"));
}

}  // namespace
}  // namespace diorama::test
