#include "world/characters/rider.h"

#include "assets/gltf/gltf.h"
#include "engine/core.h"
#include "samples/samples.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// Hips on the seat, hands on the grips and feet on the rests, at full lock each way.
void expect_seated(const world::Rider& rider) {
  Draft scene;
  const Thing& bike = scene.add_vehicle(Vehicle::Kind::motorbike);
  for (const float steering : {-25.0F, 0.0F, 25.0F}) {
    const world::Saddle saddle = world::saddle_of(bike, std::array<float, 4>{steering});
    const std::vector<mat4> nodes = rider.seated(saddle, 0.4F);
    const auto at = [&](uint32_t node) { return vec3(nodes[node][3]); };
    const world::Humanoid& body = rider.body();
    EXPECT_TRUE(is_near((at(body.legs[0].upper) + at(body.legs[1].upper)) / 2.0F,
                        saddle.seat.position, 0.1F));
    for (size_t side = 0; side < 2; ++side) {
      EXPECT_TRUE(is_near(at(body.arms[side].end), must(saddle.grips[side]).position, 0.05F));
      EXPECT_TRUE(is_near(at(body.legs[side].end), must(saddle.rests[side]).position, 0.08F));
      EXPECT_GT(at(body.legs[side].lower).z, at(body.legs[side].upper).z) << "knees point forward";
      EXPECT_GT(at(body.arms[side].upper).x * (side == 0 ? 1 : -1), 0) << "arms are not crossed";
    }
  }
}

world::Rider rider_in(const std::string& file) {
  Engine engine = headless_engine();
  return must(world::Rider::make(must(engine::Core::of(engine).character_model(file))));
}

/// Mixamo's bones and proportions, in centimetres.
assets::Model mixamo_rig() {
  assets::Model model = cube_model({});
  model.nodes[0].transform.scale = {160, 180, 30};
  model.skins.emplace_back();
  const auto add = [&](int parent, const std::string& name, vec3 offset) {
    model.skins[0].joints.push_back(model.nodes.size());
    model.skins[0].inverse_binds.emplace_back(1);
    model.nodes.push_back({"mixamorig:" + name, parent, {offset}});
    return static_cast<int>(model.nodes.size() - 1);
  };
  const int hips = add(-1, "Hips", {0, 100, 0});
  const int chest =
      add(add(add(hips, "Spine", {0, 10, 0}), "Spine1", {0, 12, 0}), "Spine2", {0, 13, 0});
  add(add(add(chest, "Neck", {0, 15, 0}), "Head", {0, 10, 3}), "HeadTop_End", {0, 18, 6});
  for (const auto& [side, x] : {std::pair<std::string, float>{"Left", 1}, {"Right", -1}}) {
    int arm = chest;
    for (const auto& [name, offset] : {std::pair{"Shoulder", vec3(6, 9, 0)},
                                       {"Arm", {13, 0, 0}},
                                       {"ForeArm", {27, 0, 0}},
                                       {"Hand", {27, 0, 0}},
                                       {"HandMiddle1", {12, 0, 0}},
                                       {"HandMiddle2", {4, 0, 0}}}) {
      arm = add(arm, side + name, offset * vec3(x, 1, 1));
    }
    int leg = hips;
    for (const auto& [name, offset] : {std::pair{"UpLeg", vec3(9, -7, 0)},
                                       {"Leg", {0, -41, 0}},
                                       {"Foot", {0, -42, -2}},
                                       {"ToeBase", {0, -10, 13}},
                                       {"Toe_End", {0, 0, 10}}}) {
      leg = add(leg, side + name, offset * vec3(x, 1, 1));
    }
  }
  model.measure();
  return model;
}

TEST(Riders, TheBuiltInFigureIsSeated) {
  expect_seated(rider_in(""));
}

TEST(Riders, WithMixamosBonesAreSeatedByTheRightOnes) {
  const world::Rider rider =
      must(world::Rider::make(std::make_shared<assets::Model>(mixamo_rig())));
  const auto name = [&](uint32_t node) { return rider.model()->nodes[node].name; };
  EXPECT_EQ(name(rider.body().arms[0].upper), "mixamorig:LeftArm");
  EXPECT_EQ(name(rider.body().arms[1].end), "mixamorig:RightHand");
  EXPECT_EQ(name(rider.body().legs[0].lower), "mixamorig:LeftLeg");
  EXPECT_EQ(name(rider.body().spine), "mixamorig:Spine");
  expect_seated(rider);
}

TEST(Riders, OfRealRigsAreSeated) {
  NEEDS_REAL_DATA();
  for (const char* name : {"CesiumMan", "Knight", "RobotExpressive"}) {
    SCOPED_TRACE(name);
    expect_seated(rider_in(real_data(text("data/gltf/characters/{}.glb", name))));
  }
}

TEST(Riders, ThatAreNoHumanoidsAreRefusedWithTheReason) {
  assets::Model armless = mixamo_rig();
  for (assets::Node& node : armless.nodes) {
    node.transform.translation *= node.name.contains("Arm") || node.name.contains("Hand") ? 0 : 1;
  }
  armless.measure();
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  World world = scene.play();
  for (const auto& [model, reason] :
       {std::pair{cube_model({}), "has no skeleton"}, {armless, "no arm of two bones"}}) {
    const std::string file = scene.folder.write("rig.glb", must(assets::encode_glb(model)));
    const Result<> seated = world.get_on(id_of(world, "ride"), file);
    EXPECT_TRUE(fails_with(seated, reason));
    EXPECT_TRUE(fails_with(seated, "rig.glb"));
    EXPECT_FALSE(world.player().riding);
  }
}

TEST(Riders, WhoDriveOffTheWorldComeBackAndGetOffWhatIsRemoved) {
  Draft scene;
  scene.set_ground(grid_mesh({-5, -5}, {5, 5}, {1, 1}));
  scene.add_vehicle(Vehicle::Kind::motorbike);
  World world = scene.play();
  const ThingId ride = id_of(world, "ride");
  must(world.use(ride));
  must(world.drive(ride, {1}));
  must(world.advance(12s));
  EXPECT_FALSE(world.player().riding);
  EXPECT_TRUE(
      is_near(world.player().position, to_glm(must(world.description().spawn).position), 0.1F));
  EXPECT_TRUE(is_near(status_of(world, "ride").position, vec3(0), 0.1F));
  must(world.use(ride));
  must(world.remove(ride));
  must(world.advance(0.1s));
  EXPECT_FALSE(world.player().riding);
  EXPECT_TRUE(fails_with(world.get_on(ride), "not there to be ridden"));
}

TEST(Riders, GoWithTheVehicleUnderAChaseCameraAndGetOffBesideIt) {
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  World world = scene.play();
  const ThingId ride = id_of(world, "ride");
  const RenderOptions side = view_from({3, 1.2F, 0}, {0, 1.2F, 0});
  const Picture empty = must(world.render(side));
  must(world.use(ride));
  EXPECT_LT(psnr(empty, must(world.render(side))), 50);

  must(world.drive(ride, {1}));
  must(world.advance(3s));
  EXPECT_EQ(world.player().position, status_of(world, "ride").position);
  EXPECT_NEAR(world.camera().eye.z, world.player().position.z - 3.5F, 0.5F);

  must(world.use(ride));
  EXPECT_FALSE(world.player().riding);
  EXPECT_TRUE(
      is_near(world.player().position, to_glm(status_of(world, "ride").position) + x_axis, 0.3F));
}

TEST(Riders, ShareTheModelOfAFileThatWasLoadedAhead) {
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  const std::string file = scene.folder.write("rig.glb", must(assets::encode_glb(mixamo_rig())));
  Engine engine = headless_engine();
  World world = must(scene.start(engine, {.patient = true}).take());
  const World ahead = must(engine.load(file));
  must(world.get_on(id_of(world, "ride"), file));
  engine.wait_for_workers();
  EXPECT_EQ(engine.memory().decoded_bytes, 0U);
}

TEST(Riders, AreOnFootAsSoonAsTheirRideIsRemovedAndItIsNoLongerFound) {
  Draft scene;
  scene.add_vehicle(Vehicle::Kind::motorbike);
  World world = scene.play();
  const ThingId ride = must(world.find("the ride"));
  must(world.get_on(ride));
  must(world.remove(ride));
  EXPECT_FALSE(world.player().riding);
  EXPECT_FALSE(world.find("the ride"));
  EXPECT_TRUE(fails_with(world.go_to(ride), "removed"));
}

}  // namespace
}  // namespace diorama::test
