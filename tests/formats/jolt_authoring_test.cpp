#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

std::string uuid(int number) {
  return text("00000000-0000-4000-8000-{:012}", number);
}

/// Members of an authoring file. Each `#` becomes a UUID of its own.
std::string authoring(std::string members, int version = 6) {
  for (int number = 1; members.contains('#'); ++number) {
    members.replace(members.find('#'), 1, text(R"("id": "{}")", uuid(number)));
  }
  return text(
      R"({{"format": "joltphysics-authoring", "version": {}, "configuration_id": "{}", {}}})",
      version, uuid(0), members);
}

struct Authoring : testing::Test {
  Result<Rig> read(const std::string& json) const {
    return read_rig(scene.folder.write("asset.json", json));
  }
  Rig rig_of(const std::string& members) const { return must(read(authoring(members))); }

  Draft scene;
};

constexpr std::string_view cube = R"("shapes": [{#, "type": "box", "size": [1, 1, 1]}])";

TEST_F(Authoring, EachShapeIsHitWhereItsDimensionsSayAtAnyRotation) {
  // How far each reaches along the file's x, y and z, and against z.
  const std::vector<std::pair<std::string, vec4>> shapes{
      {R"("type": "box", "size": [1, 0.5, 2])", {0.5F, 0.25F, 1, 1}},
      {R"("type": "sphere", "radius": 0.7)", vec4(0.7F)},
      {R"("type": "capsule", "radius": 0.25, "height": 1.5)", {0.25F, 0.25F, 0.75F, 0.75F}},
      {R"("type": "cylinder", "radius": 0.4, "height": 0.6)", {0.4F, 0.4F, 0.3F, 0.3F}},
      // Its side is the tangent to both caps.
      {R"("type": "tapered_capsule", "top_radius": 0.2, "bottom_radius": 0.5, "height": 1.8)",
       {0.4063F, 0.4063F, 0.9F, 0.9F}},
      {R"("type": "tapered_cylinder", "top_radius": 0.2, "bottom_radius": 0.6, "height": 1.2)",
       {0.4F, 0.4F, 0.6F, 0.6F}},
      {R"("type": "convex_hull", "points": [[1, 0, 0], [-3, 0, 0], [0, 2, 0], [0, -1, 0], [0, 0, 0.7], {"x": 0, "y": 0, "z": -0.2}])",
       {1, 2, 0.7F, 0.2F}}};
  const auto in_runtime = [](vec3 point) { return vec3(-point.x, point.z, -point.y); };
  for (const auto& [shape, reach] : shapes) {
    for (const quat turn : {no_turn, quat(vec3(1.5708F, 0, 0)), quat(vec3(0.3F, 1, -2))}) {
      World world = scene.play();
      const Rig rig = rig_of(
          text(R"("shapes": [{{#, {}, "position": [1, 2, 3], "rotation": [{}, {}, {}, {}]}}])",
               shape, turn.x, turn.y, turn.z, turn.w));
      const Pose body{{5, 20, 0}, yaw_turn(40)};
      must(world.spawn(rig,
                       {Motion::immovable, to_public(body.position), to_public(body.rotation)}));
      const std::array axes{x_axis, y_axis, z_axis, -z_axis};
      for (int axis = 0; axis < 4; ++axis) {
        const vec3 out = body.rotation * in_runtime(turn * axes[axis]);
        // A hair off the axis, since a ray through a hull's very corner can miss.
        const vec3 from = body * in_runtime({1, 2, 3}) + 5.0F * out + vec3(2e-4F, 1e-4F, 3e-4F);
        EXPECT_NEAR(5 - must(must(world.ray(to_public(from), to_public(-out), 9))).distance,
                    reach[axis], 0.004F)
            << shape << axis;
      }
    }
  }
}

TEST_F(Authoring, AnAsymmetricAssetIsNotMirrored) {
  // In Blender, arms along +x, +y and +z are right-handed. The file holds x negated.
  World world = scene.play();
  const ThingId body =
      must(world.spawn(rig_of(text(R"({}, "points": [{{#, "key": "x", "position": [-1, 0, 0]}},
      {{#, "key": "y", "position": [0, 1, 0]}}, {{#, "key": "z", "position": [0, 0, 1]}}])",
                                   cube))));
  const auto arm = [&](const char* key) {
    return to_glm(must(world.helper(body, RigHelper::Kind::point, key)).position);
  };
  EXPECT_TRUE(is_near(glm::cross(arm("x"), arm("y")), arm("z")));
  EXPECT_TRUE(is_near(arm("z"), y_axis));
}

class Refusals : public Authoring,
                 public testing::WithParamInterface<std::array<std::string, 3>> {};

TEST_P(Refusals, NameTheElementAndTheCause) {
  const auto& [name, members, part] = GetParam();
  EXPECT_TRUE(fails_with(read(members.starts_with("\"") ? authoring(members) : members), part));
}

std::vector<std::array<std::string, 3>> refusals() {
  const auto shape = [](const std::string& members) {
    return R"("shapes": [{#, )" + members + "}]";
  };
  const auto many = [](const std::string& item, int count) {
    std::string list = item;
    for (; count > 1; --count) {
      list += "," + item;
    }
    return "[" + list + "]";
  };
  const std::string hull = R"("type": "convex_hull", "points": )";
  const std::string ball = R"("type": "sphere", "radius": 1, )";
  return {
      {"Empty", "", "has 0 bytes"},
      {"TooLarge", authoring(R"("a": 1)") + std::string(1 << 20, ' '), "1 to 1,048,576"},
      {"Newer", authoring(R"("a": 1)", 7), "version: is 7"},
      {"ContentOfALaterVersion", authoring(R"("controls": [{#, "key": "a"}])", 2),
       "controls: needs version 3"},
      {"SixtyFiveChildren", R"("shapes": )" + many(R"({#, "type": "sphere", "radius": 1})", 65),
       "shapes: has 65 shapes"},
      {"UnknownType", shape(R"("type": "cone")"), "shapes[0].type"},
      {"ThreePoints", shape(hull + many("[1, 2, 3]", 3)), "shapes[0].points: has 3 points"},
      {"TooManyPoints", shape(hull + many("[1, 2, 3]", 257)), "has 257 points"},
      {"FlatHull", shape(hull + "[[0, 0, 0], [1, 0, 1], [0, 1, 1], [1, 1, 2]]"), "no volume"},
      {"HullFlatAsFloat32",
       shape(hull + "[[0, 0, 9000], [1, 0, 9000], [0, 1, 9000], [0, 0, 9000.0004]]"),
       "no volume after rounding"},
      {"ShortCapsule", shape(R"("type": "capsule", "radius": 1, "height": 2)"), "shapes[0].height"},
      {"CapsuleShortAsFloat32", shape(R"("type": "capsule", "radius": 1, "height": 2.00000001)"),
       "twice the radius"},
      {"ShortTaperedCapsule",
       shape(R"("type": "tapered_capsule", "top_radius": 0.1, "bottom_radius": 1, "height": 1.9)"),
       "shapes[0].height"},
      {"PointedCylinder",
       shape(R"("type": "tapered_cylinder", "top_radius": 0, "bottom_radius": 1, "height": 1)"),
       "shapes[0].top_radius"},
      {"RadiusZeroAsFloat32", shape(R"("type": "sphere", "radius": 1e-50)"), "shapes[0].radius"},
      {"RadiusInfiniteAsFloat32", shape(R"("type": "sphere", "radius": 1e50)"), "shapes[0].radius"},
      {"NegativeSize", authoring(R"("boxes": [{#, "size": [1, -1, 1]}])", 1), "boxes[0].size"},
      {"Reflection", shape(ball + R"("scale": [-1, 1, 1])"), "reflection"},
      {"Shear", shape(ball + R"("shear": [1, 0, 0])"), "shapes[0].shear"},
      {"NoRotation", shape(ball + R"("rotation": [0, 0, 0, 2])"), "shapes[0].rotation"},
      {"ScaledHelper", R"("points": [{#, "key": "a", "scale": [2, 2, 2]}])", "points[0].scale"},
      {"KeyWithACapital", R"("sockets": [{#, "key": "Muzzle"}])", "sockets[0].key"},
      {"LongKey", R"("points": [{#, "key": ")" + std::string(65, 'a') + "\"}]", "points[0].key"},
      {"NoKey", R"("sensors": [{#}])", "sensors[0].key"},
      {"KeyTwice", R"("points": [{#, "key": "a"}, {#, "key": "a"}])", "points[1].key"},
      {"NoUuid", R"("sockets": [{"id": "7"}])", "needs a UUID"},
      {"UuidTwice", text(R"("surfaces": [{{"id": "{}", "key": "a"}}])", uuid(0)),
       "surfaces[0].id"}};
}

INSTANTIATE_TEST_SUITE_P(Of, Refusals, testing::ValuesIn(refusals()),
                         [](const auto& run) { return run.param[0]; });

TEST_F(Authoring, IsWrittenInTheLowestVersionThatHoldsItAndReadBackTheSame) {
  const std::string ball =
      R"(#, "type": "sphere", "radius": 1, "position": [1, 2, 3], "rotation": [0.5, -0.5, 0.5, 0.5])";
  for (
      const auto& [members, version] : std::vector<std::pair<std::string, int>>{
          {R"("shapes": [{#, "type": "box", "size": [1, 2, 3]}])", 1},
          {"\"shapes\": [{" + ball + "}]", 2},
          {R"("sockets": [{#}], "points": [{#, "key": "a"}], "sensors": [{#, "key": "a", "size": [1, 2, 3]}])",
           2},
          {R"("controls": [{#, "key": "a", "travel": [0, 1]}])", 3},
          {R"("surfaces": [{#, "key": "a"}])", 4},
          {R"("ragdoll": {"skeleton": [{"name": "a"}], "parts": [{"bone": "a", )" + ball + "}]}",
           5},
          {R"("penetration_points": [{#, "key": "a"}])", 6}}) {
    must(write_rig(rig_of(members), scene.folder / "one.json"));
    must(write_rig(must(read_rig(scene.folder / "one.json")), scene.folder / "two.json"));
    EXPECT_TRUE(holds(scene.folder.read("one.json"), text("\"version\": {},", version)));
    EXPECT_EQ(scene.folder.read("one.json"), scene.folder.read("two.json"));
    for (const char* kept : {"[1, 2, 3]", "[0.5, -0.5, 0.5, 0.5]", "travel"}) {
      EXPECT_TRUE(!members.contains(kept) || scene.folder.read("one.json").contains(kept)) << kept;
    }
  }
}

TEST_F(Authoring, ABodyIsCheckedAgainAndAFailureLeavesNothingBehind) {
  World world = scene.play({.room_to_spawn = 1});
  const uint64_t before = must(world.hash());
  Rig rig = rig_of(std::string(cube));
  rig.shapes[0].size.x = NAN;
  EXPECT_TRUE(fails_with(world.spawn(rig), "shapes[0].size"));
  EXPECT_TRUE(fails_with(world.spawn(rig_of(R"("sockets": [{#}])")), "no shapes"));
  EXPECT_EQ(must(world.hash()), before);
  must(world.spawn(rig_of(std::string(cube))));
  EXPECT_TRUE(fails_with(world.spawn(rig_of(std::string(cube))), "room_to_spawn"));
}

TEST_F(Authoring, BodiesStandMoveOrFallAsTheirMotionSays) {
  World world = scene.play();
  const Rig rig = rig_of(std::string(cube));
  const ThingId fixed = must(world.spawn(rig, {Motion::immovable, {0, 5, 0}}));
  const ThingId lift = must(world.spawn(rig, {Motion::kinematic, {3, 5, 0}}));
  const ThingId loose = must(world.spawn(rig, {.position = {6, 5, 0}, .mass = 4}));
  must(world.set_velocity(lift, {0, 1, 0}));
  must(world.push(loose, {0, 8, 0}));
  EXPECT_NEAR(must(world.status(loose)).velocity.y, 2, 1e-4F);
  must(world.advance(3s));
  EXPECT_TRUE(is_near(must(world.status(fixed)).origin, {0, 5, 0}));
  EXPECT_TRUE(is_near(must(world.status(lift)).origin, {3, 8, 0}, 0.01F));
  EXPECT_TRUE(is_near(must(world.status(loose)).position, {6, 0, 0}, 0.05F));
}

TEST_F(Authoring, ARagdollWhosePartHasNoBoneIsLeftOutWithAWarning) {
  const std::string file = scene.folder.write(
      "asset.json",
      authoring(text(
          R"({}, "ragdoll": {{"skeleton": [], "parts": [{{#, "bone": "arm", "type": "sphere", "radius": 1}}]}})",
          cube)));
  Engine engine = headless_engine();
  const std::vector<Problem> problems = validate(engine, file, true);
  ASSERT_EQ(problems.size(), 1);
  EXPECT_EQ(problems[0].severity, Severity::warning);
  EXPECT_EQ(problems[0].path, "ragdoll.parts[0].bone");
  EXPECT_TRUE(must(read_rig(file)).ragdoll.empty());
}

TEST_F(Authoring, HelpersFollowTheirBodyAndActOnlyWhenAsked) {
  using enum RigHelper::Kind;
  scene.add_box("crate", {0, 0, 8}, vec3(1));
  World world = scene.play();
  const ThingId body =
      must(world.spawn(rig_of(text(R"({}, "sockets": [{{#, "key": "top", "position": [0, 0, 2]}}],
      "sensors": [{{#, "key": "near", "radius": 2}}], "raycasts": [{{#, "key": "down", "rotation": [1, 0, 0, 0], "length": 3}}],
      "force_points": [{{#, "key": "jet", "strength": 6}}], "explosion_points": [{{#, "key": "bomb", "radius": 3, "strength": 4}}],
      "penetration_points": [{{#, "key": "spike", "position": [0, -1.2, 0]}}])",
                                   cube)),
                       {.position = {0, 0.5F, 0}, .mass = 2}));
  must(world.move(body, {0, 0, 6.5F}));
  must(world.advance(0.1s));
  EXPECT_TRUE(events_of<event::Entered>(world).empty());
  EXPECT_TRUE(is_near(must(world.helper(body, socket, "top")).position, {0, 2.5F, 6.5F}, 0.01F));
  EXPECT_NEAR(must(must(world.cast_helper(body, "down"))).distance, 0.5F, 0.01F);
  EXPECT_NEAR(must(must(world.penetration(body, "spike"))).depth, 0.2F, 0.01F);
  EXPECT_TRUE(fails_with(world.helper(body, point, "top"), "no \"top\" among its points"));

  must(world.set_sensor(body, "near", true));
  must(world.teleport({2, 0, 6.5F}));
  must(world.advance(0.1s));
  EXPECT_EQ(events_of<event::Entered>(world).size(), 2U);
  must(world.fire_helper(body, explosion_point, "bomb"));
  EXPECT_TRUE(is_near(status_of(world, "crate").velocity, {0, 0, 4 * (1 - 1.0F / 3)}, 0.05F));
  must(world.fire_helper(body, force_point, "jet", 3));
  EXPECT_NEAR(must(world.status(body)).velocity.y, 9, 0.05F);
  must(world.advance(0.8s));
  EXPECT_EQ(events_of<event::Left>(world).size(), 2U);
}

constexpr std::string_view doll = R"("ragdoll": {
    "skeleton": [{"name": "hips", "position": [0, 0, 1]}, {"name": "neck", "parent": "hips", "position": [0, 0, 1.55]},
      {"name": "head", "parent": "neck", "position": [0, 0, 1.6]}, {"name": "left", "parent": "hips", "position": [0.1, 0, 0.95]},
      {"name": "right", "parent": "hips", "position": [-0.1, 0, 0.95]}, {"name": "shin", "parent": "left", "position": [0.1, 0, 0.5]}],
    "parts": [{#, "bone": "hips", "type": "box", "size": [0.36, 0.2, 0.6], "position": [0, 0, 1.27]},
      {#, "bone": "head", "type": "sphere", "radius": 0.11, "position": [0, 0, 1.7]},
      {#, "bone": "left", "type": "capsule", "radius": 0.07, "height": 0.45, "position": [0.1, 0, 0.72]},
      {#, "bone": "right", "type": "capsule", "radius": 0.07, "height": 0.9, "position": [-0.1, 0, 0.5]},
      {#, "bone": "shin", "type": "capsule", "radius": 0.06, "height": 0.45, "position": [0.1, 0, 0.27]}]})";

TEST_F(Authoring, ARagdollFallsComesToRestInOnePieceAndIsSaved) {
  World world = scene.play();
  const Rig rig = rig_of(std::string(doll));
  must(world.spawn(
      rig,
      {.position = {0, 2, 3}, .rotation = to_public(quat(vec3(0.4F, 0, 0.3F))), .id = "doll"}));
  must(world.advance(1s));
  must(world.save(scene.folder / "state"));
  must(world.advance(12s));
  const std::vector<ThingId> bones = world.things();
  for (size_t bone = 0; bone < bones.size(); ++bone) {
    const auto joint_on = [&](size_t which) {
      const ThingStatus status = must(world.status(bones[which]));
      return Pose{to_glm(status.origin), to_glm(status.rotation)} * to_glm(rig.ragdoll[bone].joint);
    };
    EXPECT_TRUE(must(world.status(bones[bone])).asleep);
    EXPECT_LT(joint_on(bone).y, 0.5F);
    EXPECT_TRUE(is_near(joint_on(bone), joint_on(std::max(0, rig.ragdoll[bone].parent)), 0.01F));
  }
  World fresh = scene.play();
  must(fresh.restore(scene.folder / "state"));
  must(fresh.advance(12s));
  EXPECT_EQ(must(fresh.hash()), must(world.hash()));
}

TEST_F(Authoring, ARagdollWithAHiddenBoneReplaysExactly) {
  World world = scene.play();
  must(world.spawn(rig_of(std::string(doll)), {.position = {0, 1, 3}, .id = "doll"}));
  must(world.advance(0.2s));
  must(world.set_visible(id_of(world, "doll.head"), false));
  must(world.save(scene.folder / "state"));
  must(world.advance(2s));
  const uint64_t hash = must(world.hash());
  must(world.restore(scene.folder / "state"));
  must(world.advance(2s));
  EXPECT_EQ(must(world.hash()), hash);
}

TEST_F(Authoring, ServesAWorldSimAndTheTools) {
  const std::string file = scene.folder.write("asset.json", authoring(std::string(cube)));
  BlitzWorld blitz;
  blitz.add_floor();
  blitz.add_resource("doll", "physics", authoring(std::string(doll)));
  blitz.entities.emplace_back(
      R"({"id": "guy", "transform": {"position": [4, 1, 0]}, "components": [{"type": "physics-body", "asset": "doll"}]})");
  World world = blitz.play();
  EXPECT_TRUE(holds(
      answer_request(
          world,
          text(R"({{"do": "spawn", "asset": "{}", "motion": "static", "position": [9, 2, 0]}})",
               file)),
      R"("position": [9, 1.5, 0])"));
  must(world.advance(5s));
  EXPECT_LT(status_of(world, "guy.head").box.max.y, 1.2F);

  Engine engine = headless_engine();
  EXPECT_TRUE(validate(engine, file).empty());
  EXPECT_EQ(must(summarise(engine, file)).format, "jolt-authoring");
  EXPECT_GT(middle_pixel(must(must(engine.load(file)).render({.width = 32, .height = 32}))).b, 60);
}

TEST_F(Authoring, ARagdollIsResetWholeAndDoesNotSlide) {
  World world = scene.play();
  must(world.spawn(rig_of(std::string(doll)), {.position = {0, 2, 3}, .id = "doll"}));
  must(world.advance(2s));
  const ThingId bone = world.things().back();
  EXPECT_TRUE(fails_with(world.slide(bone, {1, 0, 0}), "ragdoll"));
  must(world.reset(bone));
  EXPECT_TRUE(is_near(status_of(world, "doll").origin, {0, 2, 3}));
}

TEST_F(Authoring, WhatIsSpawnedAtAnyTurnOrWithHelpersInAnyOrderIsRestoredExactly) {
  Rig rig = rig_of(std::string(cube));
  rig.helpers = {{.id = uuid(7), .kind = RigHelper::Kind::sensor, .key = "far", .radius = 9},
                 {.id = uuid(8), .key = "near"}};
  World world = scene.play();
  const ThingId thing =
      must(world.spawn(rig, {.position = {4, 2, 0}, .rotation = {0.1F, 0.2F, 0.3F, 0.9F}}));
  must(world.set_sensor(thing, "far", true));
  must(world.advance(0.7s));
  must(world.save(scene.folder / "state"));
  must(world.advance(1s));
  const uint64_t later = must(world.hash());
  must(world.restore(scene.folder / "state"));
  must(world.advance(1s));
  EXPECT_EQ(must(world.hash()), later);
  EXPECT_TRUE(world.status(thing));
}

TEST_F(Authoring, WhatARestoreTakesAwayLeavesNoEventAndItsHandleIsRefused) {
  World world = scene.play();
  must(world.save(scene.folder / "state"));
  const ThingId first = must(world.spawn(rig_of(std::string(cube))));
  must(world.move(first, {3, 0, 0}));
  must(world.restore(scene.folder / "state"));
  must(world.advance(0s));
  EXPECT_TRUE(events_of<event::Moved>(world).empty());
  const ThingId second = must(world.spawn(rig_of(std::string(cube))));
  EXPECT_FALSE(world.status(first));
  EXPECT_TRUE(world.status(second));

  must(world.save(scene.folder / "second"));
  must(world.restore(scene.folder / "state"));
  const ThingId third = must(world.spawn(rig_of(std::string(cube)), {.id = "third"}));
  must(world.restore(scene.folder / "second"));
  EXPECT_FALSE(world.status(third));
}

TEST_F(Authoring, WhatIsSpawnedBeyondTheNavmeshCanBeWalkedOn) {
  scene.set_ground(grid_mesh(vec2(-5), vec2(5), {1, 1}));
  World world = scene.play();
  EXPECT_TRUE(must(world.path({-3, 0, 0}, {3, 0, 0})).complete);
  must(world.spawn(rig_of(R"("shapes": [{#, "type": "box", "size": [10, 10, 1]}])"),
                   {.motion = Motion::immovable, .position = {200, -0.5F, 0}}));
  EXPECT_TRUE(must(world.path({197, 0, 0}, {203, 0, 0})).complete);
}

}  // namespace

}  // namespace diorama::test
