#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Entities : testing::Test {
  Entities() { blitz.add_floor(); }

  void add(const std::string& id, const std::string& transform, const std::string& components) {
    blitz.entities.push_back(
        text(R"({{"id": "{}", "transform": {}, "components": [{}]}})", id, transform, components));
  }

  void set_rule(int source, const std::string& method, const std::string& response) {
    blitz.settings = text(
        R"("collisions": [{{"sourceType": 1, "destinationType": 9}}, {{"sourceType": {}, "destinationType": 2, "method": "{}", "response": "{}"}}])",
        source, method, response);
  }

  BlitzWorld blitz;
};

TEST_F(Entities, StopThePlayerAsTheRulesSay) {
  add("wall", R"({"position": [0, 0, 4], "scale": [30, 3, 1]})",
      R"({"type": "primitive"}, {"type": "collision", "entityType": 2})");
  const auto walked = [&](int source, const char* method, const char* response,
                          bool visible = true) {
    set_rule(source, method, response);
    World world = blitz.play();
    must(world.set_visible(id_of(world, "wall"), visible));
    must(world.walk({1, 0, -1}));
    must(world.advance(8s));
    return world.player().position;
  };
  EXPECT_TRUE(is_near(walked(1, "polygon", "slide"), {8, 0, -2.7F}, 0.1F));
  EXPECT_TRUE(is_near(walked(1, "box", "stop"), {2.7F, 0, -2.7F}, 0.1F));
  EXPECT_TRUE(is_near(walked(1, "sphere", "stop"), {8, 0, -8}, 0.1F));
  EXPECT_TRUE(is_near(walked(3, "polygon", "stop"), {8, 0, -8}, 0.1F));
  EXPECT_TRUE(is_near(walked(1, "polygon", "stop", false), {8, 0, -8}, 0.1F));
}

TEST_F(Entities, ThatAreSteepAreSlippedDownOnlyWithPlainSlide) {
  add("cliff", R"({"position": [20, 5, 0], "rotation": [0, 0, 0.5, 0.866], "scale": [9, 1, 9]})",
      R"({"type": "primitive", "shape": "plane"}, {"type": "collision", "entityType": 2})");
  for (const auto& [response, holds_on] : {std::pair{"slide", false}, {"slide-xz", true}}) {
    set_rule(1, "polygon", response);
    World world = blitz.play();
    must(world.teleport({20, 5.5F, 0}));
    must(world.advance(3s));
    EXPECT_EQ(world.player().position.y > 4, holds_on) << response;
  }
}

TEST_F(Entities, OfOtherTypesSlideByTheRulesAndTellOfIt) {
  add("wall", R"({"position": [0, 0, 4], "scale": [30, 3, 1]})",
      R"({"type": "primitive"}, {"type": "collision", "entityType": 2})");
  add("ball", R"({"position": [0, 1, 0]})",
      R"({"type": "collision", "entityType": 3, "radius": 0.5})");
  set_rule(3, "polygon", "slide");
  World world = blitz.play();
  must(world.slide(id_of(world, "ball"), {6, 0, -6}));
  must(world.advance(0s));
  EXPECT_TRUE(is_near(status_of(world, "ball").origin, {6, 1, -2.5F}, 0.01F));
  EXPECT_EQ(events_of<event::Collided>(world).at(0).other, id_of(world, "wall"));
}

TEST_F(Entities, ArePickedAsTheirPickModeSays) {
  set_rule(1, "polygon", "slide");
  int x = 0;
  for (const char* mode : {"none", "polygon", "box", "sphere"}) {
    add(mode, text(R"({{"position": [{}, 5, 0]}})", x += 10),
        text(
            R"({{"type": "primitive", "shape": "cone"}}, {{"type": "collision", "entityType": 2, "radius": 2, "pickMode": "{}"}})",
            mode));
  }
  const World world = blitz.play();
  for (const auto& [at, height] :
       {std::pair{10.5F, 0.0F}, {20.5F, 5}, {30.5F, 6}, {40.5F, 5 + std::sqrt(3.75F)}}) {
    EXPECT_NEAR(must(must(world.ray({at, 20, 0}, {0, -1, 0}, 30))).point.y, height, 0.01F) << at;
  }
}

TEST_F(Entities, WithABodyFallByTheWorldsGravityAndCarryTheirChildren) {
  blitz.settings = R"("physics": {"gravity": [0, -2, 0]})";
  add("crate", R"({"position": [9, 20, 0]})", R"({"type": "primitive"}, {"type": "physics-body"})");
  blitz.entities.emplace_back(
      R"({"id": "flag", "parent": "crate", "transform": {"position": [0, 3, 0]}})");
  World world = blitz.play();
  must(world.advance(1s));
  EXPECT_NEAR(status_of(world, "crate").origin.y, 19, 0.05F);
  must(world.advance(9s));
  EXPECT_TRUE(is_near(status_of(world, "crate").position, {9, 0, 0}, 0.05F));
  EXPECT_TRUE(is_near(status_of(world, "flag").origin, {9, 4, 0}, 0.1F));
}

TEST_F(Entities, LightTheirSurroundingsWhileEnabled) {
  blitz.settings = R"("ambient": [0, 0, 0])";
  add("bulb", R"({"position": [0, 2, 0]})",
      R"({"type": "light", "color": [255, 0, 0], "range": 6})");
  add("spot", R"({"position": [20, 4, 0], "rotation": [1, 0, 0, 1]})",
      R"({"type": "light", "kind": "spot", "color": [0, 255, 0]})");
  World world = blitz.play();
  const auto seen = [&](float x) {
    return middle_pixel(must(world.render(view_from({x, 1, 1}, {x, 0, 0}))));
  };
  EXPECT_GT(seen(0).r, seen(3).r + 30);
  EXPECT_EQ(seen(7), glm::ivec3(0));
  EXPECT_GT(seen(20).g, 100);
  EXPECT_EQ(seen(22).g, 0);
  must(world.set_enabled(id_of(world, "bulb"), false));
  EXPECT_EQ(seen(0).r, 0);
}

TEST_F(Entities, CastASunLampsShadowsUnlessTheSettingsSayNot) {
  add("sun", R"({"rotation": [1, 0, 0, 1]})", R"({"type": "light", "kind": "sun"})");
  add("roof", R"({"position": [0, 4, 0]})", R"({"type": "primitive"})");
  const auto under_roof = [&] {
    return middle_pixel(must(blitz.play().render(view_from({0, 1, 1}, {})))).r;
  };
  const int shaded = under_roof();
  blitz.settings = R"("shadows": false)";
  EXPECT_GT(under_roof(), shaded + 50);
}

TEST_F(Entities, GiveOffParticlesAndAreLostInFog) {
  blitz.add_resource("smoke", "particles", R"({"color": [0, 255, 0], "size": 1, "rate": 100})");
  blitz.add_resource("foggy", "environment",
                     R"({"fog": {"color": [255, 0, 0], "near": 10, "far": 20}})");
  blitz.settings = R"("environment": "foggy")";
  add("chimney", "{}", R"({"type": "particles", "asset": "smoke"})");
  World world = blitz.play();
  EXPECT_LT(middle_pixel(must(world.render(view_from({0, 1, 3}, {0, 0.5F, 0})))).r, 30);
  EXPECT_EQ(middle_pixel(must(world.render(view_from({50, 1, 0}, {50, 0, 30})))),
            glm::ivec3(255, 0, 0));
}

TEST_F(Entities, PlayTheClipsOfTheirAnimationSet) {
  assets::Model model = cube_model(unlit({1, 0, 0, 1}));
  model.animations = {{"all", 4, {{.times = {0, 4}, .values = {vec4(0), vec4(8, 0, 0, 0)}}}}};
  blitz.add_model("cube", model);
  blitz.add_resource(
      "moves", "animset",
      R"({"clips": [{"name": "end", "from": 3, "speed": 0}, {"name": "go", "to": 1, "next": "end"}]})");
  add("runner", "{}",
      R"({"type": "model", "asset": "cube"}, {"type": "animator", "animset": "moves", "clip": "go"})");
  World world = blitz.play();
  const auto red_at = [&](float x) {
    return middle_pixel(must(world.render(view_from({x, 0.5F, 4}, {x, 0.5F, 0})))) ==
           glm::ivec3(255, 0, 0);
  };
  must(world.advance(0.75s));
  EXPECT_TRUE(red_at(1.5F));
  must(world.advance(1s));
  EXPECT_TRUE(red_at(6));
}

}  // namespace

}  // namespace diorama::test
