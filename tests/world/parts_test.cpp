#include "support/test.h"

namespace diorama::test {
namespace {

/// A fixed pedestal, a bowl on it and a cover on that.
void add_urn(Draft& scene, bool fixed) {
  Thing& urn = scene.add_box("urn", vec3(0), {0.4F, 1.2F, 0.4F});
  urn.body.shape = Body::Shape::hull;
  Index part = 0;
  for (const char* id : {"pedestal", "bowl", "cover"}) {
    urn.parts.push_back({.id = id,
                         .label = id,
                         .parent = part - 1,
                         .joint = part - 1,
                         .box = Box{{-0.2F, 0.4F * part, -0.2F}, {0.2F, 0.4F * (part + 1), 0.2F}},
                         .fixed = fixed && part == 0});
    if (part > 0) {
      urn.joints.push_back(
          {.id = id, .kind = Joint::Kind::breaking, .parent = part - 1, .child = part});
    }
    ++part;
  }
  add_pieces(scene.description);
}

TEST(Pieces, FlyOffWithTheKickWhileAFixedOneStaysAndAreMended) {
  Draft scene;
  add_urn(scene, true);
  World world = scene.play();
  const ThingId urn = id_of(world, "urn");
  EXPECT_FALSE(status_of(world, "urn.bowl").visible);
  EXPECT_EQ(world.description().things[id_of(world, "urn.bowl").index].label, "urn: bowl");

  EXPECT_EQ(must(world.break_apart(urn, {0, 0, 3})).size(), 3U);
  EXPECT_TRUE(is_near(status_of(world, "urn.bowl").velocity, {0, 0, 3}));
  must(world.advance(3s));
  EXPECT_TRUE(events_of<event::Broken>(world).at(0).gone);
  EXPECT_GT(status_of(world, "urn.bowl").position.z, 0.6F);
  EXPECT_TRUE(is_near(status_of(world, "urn.pedestal").position, vec3(0)));
  EXPECT_FALSE(status_of(world, "urn").visible);
  EXPECT_TRUE(must(world.break_apart(urn)).empty());

  must(world.reset(urn));
  must(world.advance(1s));
  EXPECT_EQ(events_of<event::Mended>(world).at(0).pieces.size(), 3U);
  EXPECT_TRUE(is_near(status_of(world, "urn.bowl").position, {0, 0.4F, 0}));
  EXPECT_EQ(must(must(world.ray({0, 5, 0}, {0, -1, 0}, 9))).thing, urn);
}

TEST(Pieces, ThatStayOnAFixedOneDoNotMoveWhenPushed) {
  Draft scene;
  add_urn(scene, true);
  World world = scene.play();
  const ThingId urn = id_of(world, "urn");
  must(world.break_apart(id_of(world, "urn.bowl")));
  must(world.push(urn, {100, 0, 0}));
  must(world.set_velocity(urn, {1, 0, 0}));
  EXPECT_TRUE(is_near(status_of(world, "urn").velocity, vec3(0)));
}

TEST(Pieces, ComeOffOneByOneAndTheLastTwoTogether) {
  Draft scene;
  add_urn(scene, false);
  World world = scene.play();
  const ThingId urn = id_of(world, "urn");
  EXPECT_TRUE(fails_with(world.break_apart(urn, {}, std::vector<std::string>{"cover", "spout"}),
                         "no part \"spout\""));
  EXPECT_EQ(must(world.break_apart(urn, {3, 3, 0}, std::vector<std::string>{"cover"})),
            std::vector{id_of(world, "urn.cover")});
  must(world.advance(3s));
  EXPECT_FALSE(events_of<event::Broken>(world).at(0).gone);
  EXPECT_NEAR(must(must(world.ray({0, 5, 0}, {0, -1, 0}, 9))).point.y, 0.8F, 0.01F);
  EXPECT_EQ(must(world.break_apart(id_of(world, "urn.bowl"))).size(), 2U);
}

TEST(Pieces, GoWithTheirThingAndComeBackWithIt) {
  Draft scene;
  add_urn(scene, false);
  World world = scene.play();
  const ThingId urn = id_of(world, "urn");
  const auto top = [&] { return must(must(world.ray({0, 5, 0}, {0, -1, 0}, 9))).point.y; };
  must(world.break_apart(urn));
  must(world.remove(id_of(world, "urn.cover")));
  EXPECT_NEAR(top(), 0.8F, 0.01F);
  must(world.set_visible(urn, false));
  EXPECT_NEAR(top(), 0, 0.01F);
  must(world.reset(urn));
  must(world.break_apart(urn));
  EXPECT_NEAR(top(), 1.2F, 0.01F);
}

TEST(Pieces, ThatStillHoldTogetherAreInThePathsWay) {
  Draft scene;
  add_urn(scene, true);
  scene.description.things[0].body.mass = 50;
  World world = scene.play();
  must(world.break_apart(id_of(world, "urn"), {}, std::vector<std::string>{"cover"}));
  must(world.remove(id_of(world, "urn.cover")));
  EXPECT_GT(must(world.path({0, 0, -2}, {0, 0, 2})).points.size(), 2U);
}

TEST(Pieces, GoOnMovingAsTheirThingMoved) {
  Draft scene;
  add_urn(scene, false);
  scene.description.things[0].body.mass = 3;
  World world = scene.play();
  must(world.push(id_of(world, "urn"), {6, 0, 0}));
  must(world.break_apart(id_of(world, "urn"), {0, 1, 0}));
  EXPECT_TRUE(is_near(status_of(world, "urn.cover").velocity, {2, 1, 0}, 0.001F));
}

/// A red cube whose upper half, the node `lid`, slides up to a metre along x.
World sliding_lid(Draft& scene) {
  assets::Model model = cube_model(unlit({1, 0, 0, 1}));
  model.nodes = {{.name = "base", .transform = {.scale = {1, 0.5F, 1}}, .mesh = 0},
                 {.name = "lid",
                  .transform = {.translation = {0, 0.5F, 0}, .scale = {1, 0.5F, 1}},
                  .mesh = 0}};
  model.animations = {
      {"sink",
       1,
       {{.node = 1, .times = {0, 1}, .values = {vec4(0, 0.5F, 0, 0), vec4(0, -0.3F, 0, 0)}}}}};
  model.measure();
  Thing& chest = scene.add_box("chest", vec3(0), vec3(1), scene.add_model(model));
  chest.parts = {{.id = "base", .node = "base"},
                 {.id = "lid", .node = "lid", .parent = 0, .joint = 0}};
  chest.joints = {{.id = "slide",
                   .kind = Joint::Kind::slide,
                   .parent = 0,
                   .child = 1,
                   .axis = {1, 0, 0},
                   .limits = Range{0, 1}}};
  chest.rider = {{"knob", 1, {0, 1, 0}}};
  return scene.play();
}

bool red_at(World& world, float x, float y) {
  return middle_pixel(must(world.render(view_from({x, y, -4}, {x, y, 0})))).r > 200;
}

TEST(Parts, AreDrawnWhereTheirJointsPutThemWithinTheLimits) {
  Draft scene;
  World world = sliding_lid(scene);
  const ThingId chest = id_of(world, "chest");
  EXPECT_TRUE(red_at(world, 0, 0.75F));
  EXPECT_EQ(must(world.set_joint(chest, "slide", 7)), 1);
  must(world.advance(0s));
  EXPECT_EQ(events_of<event::JointMoved>(world).at(0).value, 1);
  EXPECT_FALSE(red_at(world, 0, 0.75F));
  EXPECT_TRUE(red_at(world, 1, 0.75F));
  EXPECT_TRUE(red_at(world, 0, 0.25F));
  EXPECT_TRUE(is_near(must(world.spot(chest, "knob")).position, {1, 1, 0}));
  EXPECT_TRUE(fails_with(world.set_joint(chest, "hinge", 0), "only \"slide\""));
}

TEST(Parts, OpenAndShutOverTimeWhenUsed) {
  Draft scene;
  World world = sliding_lid(scene);
  const ThingId chest = id_of(world, "chest");
  must(world.use(chest));
  must(world.advance(0.3s));
  EXPECT_NEAR(must(world.joint(chest, "slide")), 0.5F, 0.01F);
  must(world.advance(1s));
  EXPECT_EQ(events_of<event::JointMoved>(world).back().value, 1);
  must(world.use(chest));
  must(world.advance(1s));
  EXPECT_EQ(must(world.joint(chest, "slide")), 0);
}

TEST(Animations, OfAThingsModelPlayUntilStopped) {
  Draft scene;
  World world = sliding_lid(scene);
  const ThingId chest = id_of(world, "chest");
  EXPECT_TRUE(fails_with(world.play_animation(chest, "rise"), "only \"sink\""));
  must(world.play_animation(chest, "sink"));
  must(world.advance(0.6s));
  EXPECT_FALSE(red_at(world, 0, 0.75F));
  must(world.play_animation(chest, ""));
  EXPECT_TRUE(red_at(world, 0, 0.75F));
}

TEST(RealThings, OpenAndBreak) {
  NEEDS_REAL_DATA();
  World world = must(headless_engine().load(real_data("worlds/cathedral")));
  EXPECT_EQ(must(world.set_joint(must(world.find("the chest")), "lid-hinge", 200)), 100);
  const vec3 pedestal = to_glm(status_of(world, "stone-urn.pedestal").position);
  must(world.break_apart(id_of(world, "stone-urn"), {0, 1, 3}));
  must(world.advance(6s));
  EXPECT_TRUE(is_near(status_of(world, "stone-urn.pedestal").position, pedestal));
  EXPECT_NEAR(status_of(world, "stone-urn.bowl").box.min.y, 0, 0.3F);
}

}  // namespace
}  // namespace diorama::test
