// The worked examples of the package format's API reference, and the cases round them.

#include "support/test.h"

namespace diorama::test {
namespace {

vec3 through(const Matrix& m, vec3 point) {
  const auto column = [&](size_t at) { return vec3(m[at], m[at + 1], m[at + 2]); };
  return mat3(column(0), column(4), column(8)) * point + column(12);
}

const Joint front_travel{.at = {0, 0.36F, 0.594F}, .axis = {-1, 0, 0}, .limits = Range{-4.8F, 8}};
constexpr Vec3 front_axle{0, 0.349F, 0.917F};

TEST(Placing, ScalesThenTurnsOverThenLifts) {
  EXPECT_TRUE(is_near(apply(placement_of({2, true, 0.5F}), {0, 1, 2}), {0, -1.5F, -4}));
  const Placement placed = placement_of({1.0856F, true, 0.6354F});
  EXPECT_TRUE(is_near(placed.position, {0, 0.6354F, 0}));
  EXPECT_EQ(placed.rotation, (Quat{1, 0, 0, 0}));
  EXPECT_EQ(placed.scale, 1.0856F);
}

TEST(Placing, TurnsAndMovesALayerLast) {
  const Placement placed =
      placement_of({.scale = 2, .position = {10, 0, 0}, .rotation = yaw_to_quaternion(90)});
  EXPECT_TRUE(is_near(through(matrix_of(placed), z_axis), {12, 0, 0}));
}

TEST(Placing, HalfATurnIsAboutY) {
  const Quat turn = yaw_to_quaternion(180);
  EXPECT_TRUE(is_near(vec3(turn.x, turn.y, turn.z), y_axis));
  EXPECT_NEAR(turn.w, 0, 1e-6);
}

TEST(Fit, GoesByHeightUnlessBothOtherSidesAgreeAgainstIt) {
  EXPECT_FLOAT_EQ(fit_of({93.196F, 9.351F, 81.464F}, {93.196F, 2.456F, 81.464F}, 1), 1);
  EXPECT_FLOAT_EQ(fit_of({2, 1, 2}, {1, 0.5F, 1}, 1), 2);
  EXPECT_FLOAT_EQ(fit_of({1, 3, 9}, {1, 1, 1}, 1), 3);
  EXPECT_FLOAT_EQ(fit_of({1, 1, 1}, {1, 0, 1}, 7), 7);
}

TEST(Materials, ThatAreNotKnownAreWood) {
  EXPECT_EQ(material_of("glass").friction, 0.3F);
  EXPECT_EQ(material_of("glass").restitution, 0.15F);
  EXPECT_EQ(material_of("moon rock").friction, material_of("wood").friction);
}

TEST(WalkLimit, TakesOnlyTheOutwardPartAndMoreOfItTowardsTheEdge) {
  const WalkLimit limit{{}, 10, 6};
  EXPECT_TRUE(is_near(limit_walk(limit, {5, 0, 0}, {2, 1, 3}), {2, 1, 3}));
  EXPECT_TRUE(is_near(limit_walk(limit, {8, 0, 0}, {2, 1, 3}), {1, 1, 3}));
  EXPECT_TRUE(is_near(limit_walk(limit, {10, 0, 0}, {2, 1, 3}), {0, 1, 3}));
  EXPECT_TRUE(is_near(limit_walk(limit, {10, 0, 0}, {-2, 1, 3}), {-2, 1, 3}));
}

TEST(NextSound, IsAnyButTheLast) {
  EXPECT_EQ(next_sound(4, 2, 0.5F), 1);
  EXPECT_EQ(next_sound(4, 2, 0.99F), 3);
  EXPECT_EQ(next_sound(1, 0, 0.5F), 0);
  EXPECT_EQ(next_sound(0, no_index, 0.5F), no_index);
}

TEST(Joints, TurnRightHandedAboutTheirLineOrSlideAlongIt) {
  Joint joint{.at = {0, 1, 0}, .axis = {1, 0, 0}};
  EXPECT_TRUE(is_near(through(joint_matrix(joint, 90), {0, 1, 1}), vec3(0)));
  joint.kind = Joint::Kind::slide;
  EXPECT_TRUE(is_near(through(joint_matrix(joint, 0.3F), vec3(0)), {0.3F, 0, 0}));
}

TEST(Joints, OverAPartAreListedNearestFirst) {
  Draft scene;
  const Thing& bike = scene.add_vehicle(Vehicle::Kind::motorbike);
  EXPECT_EQ(joints_over(bike, 1), std::vector{0});
  EXPECT_EQ(joints_over(bike, 3), (std::vector{1, 2}));
  EXPECT_TRUE(joints_over(bike, 0).empty());
}

TEST(Joints, LiftAnAxleAndTheLiftGivesTheirValueBack) {
  EXPECT_NEAR(axle_rise(front_travel, front_axle, 8), 0.045, 5e-4);
  EXPECT_NEAR(axle_rise(front_travel, front_axle, travel_for(front_travel, front_axle, 0.02F)),
              0.02, 1e-4);
  EXPECT_NEAR(travel_for(front_travel, front_axle, 1), 8, 1e-3);
}

TEST(Joints, WithLittleRoomShowTheirShareOfTheSteering) {
  EXPECT_FLOAT_EQ(steer_shown({.limits = Range{-6, 6}}, 18, 9), 3);
  EXPECT_FLOAT_EQ(steer_shown({.limits = Range{-30, 30}}, 18, 9), 9);
}

TEST(Controls, AddEachWishToTheRestValueWithinTheLimits) {
  const Control lever{.steer = 12, .throttle = 6, .brake = -4};
  const Joint joint{.limits = Range{-20, 20}, .rest = 5};
  EXPECT_FLOAT_EQ(control_value(lever, joint, {.right = 1}), 17);
  EXPECT_FLOAT_EQ(control_value(lever, joint, {.throttle = 1, .right = 1}), 20);
}

TEST(SpotFrames, FaceTheFrontForASeatAndForEitherGrip) {
  for (const RiderSpot& spot :
       {RiderSpot{.forward = Vec3{0, 0, 1}}, RiderSpot{.along = Vec3{1, 0, 0}},
        RiderSpot{.along = Vec3{-1, 0, 0}}}) {
    EXPECT_TRUE(is_near(spot_frame(spot).forward, z_axis));
    EXPECT_TRUE(is_near(spot_frame(spot).left, x_axis));
  }
}

TEST(Descriptions, FromAProgramAreRefusedForWhatNoReaderWouldGive) {
  Engine engine = headless_engine();
  const auto fault = [&](const std::function<void(Description&)>& spoil) {
    Draft scene;
    scene.add_box("box", vec3(0)).frame = Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    spoil(scene.description);
    return error_of(scene.start(engine).take());
  };
  EXPECT_TRUE(holds(fault([](Description& world) { world.look.background.x = NAN; }), "look"));
  EXPECT_TRUE(holds(fault([](Description& world) { world.ambience.effects = {{.exposure = NAN}}; }),
                    "effects[0]"));
  EXPECT_TRUE(holds(fault([](Description& world) { world.things[0].forms.use = FormKind::mesh; }),
                    "has no asset"));
  EXPECT_TRUE(
      holds(fault([](Description& world) { world.things[0].body.pick_shape = Body::Shape::rig; }),
            "things[0]"));
  EXPECT_TRUE(holds(fault([](Description& world) { world.streaming = {true, NAN}; }), "options"));
}

TEST(HeightMaps, BecomeTrianglesThatFaceUpWithHolesAtNan) {
  const Triangles mesh = heights_to_mesh(std::vector<float>{0, 0, 0, 1}, {2, 2});
  ASSERT_EQ(mesh.positions.size(), 4);
  ASSERT_EQ(mesh.indices.size(), 6);
  const auto corner = [&](size_t at) { return to_glm(mesh.positions[mesh.indices[at]]); };
  EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y, 0);
  EXPECT_GT(glm::cross(corner(4) - corner(3), corner(5) - corner(3)).y, 0);
  EXPECT_LT(heights_to_mesh(std::vector<float>{0, 0, 0, NAN}, {2, 2}).indices.size(), 6);
}

}  // namespace
}  // namespace diorama::test
