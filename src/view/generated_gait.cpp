#include "view/generated_gait.h"

namespace diorama::view {
namespace {

using world::Humanoid;
using world::Posing;

/// Lengths are in lengths of a leg, or for the hands in those of an arm.
struct Manner {
  float stride;  ///< Two steps.
  float stance;  ///< The share of the time for which a foot is down.
  float lift;
  float crouch;
  float bob;   ///< How much lower still the hips are as a foot lands.
  float lean;  ///< Degrees.
  vec3 hand;   ///< From the left shoulder.
  float swing;
};
constexpr Manner walking{1.65F, 0.52F, 0.11F, 0.025F, 0.075F, 4, {0.14F, -0.9F, 0.06F}, 0.3F};
constexpr Manner running{2.9F, 0.28F, 0.36F, 0.07F, 0.04F, 11, {0.14F, -0.58F, 0.2F}, 0.32F};

float side_of(size_t side) {
  return side == 0 ? 1 : -1;
}

/// `hand` is as in `Manner`.
void put_hand(Posing& posing, const Humanoid& body, size_t side, vec3 hand) {
  const world::Limb& arm = body.arms[side];
  const vec3 mirror(side_of(side), 1, 1);
  posing.reach(arm, posing.at(arm.upper) + hand * mirror * posing.length_of(arm),
               vec3(0.3F, 0, -1) * mirror, std::nullopt);
}

/// A target is drawn in to what the limb reaches, so that it does not stretch.
vec3 within_reach_of(const Posing& posing, const world::Limb& limb, vec3 target) {
  const vec3 way = target - posing.at(limb.upper);
  return posing.at(limb.upper) +
         way * std::min(1.0F, 0.98F * posing.length_of(limb) / std::max(glm::length(way), 1e-6F));
}

/// Lowers the body, and puts each foot at an offset from the floor under its hip.
void put_feet(Posing& posing, const Humanoid& body, float crouch,
              const std::array<vec3, 2>& offsets) {
  const float floor = std::min(posing.at(body.legs[0].end).y, posing.at(body.legs[1].end).y);
  const float leg = posing.length_of(body.legs[0]);
  for (mat4& node : posing.nodes) {
    node[3].y -= crouch * leg;
  }
  for (size_t side = 0; side < 2; ++side) {
    const vec3 hip = posing.at(body.legs[side].upper);
    // A foot that is lifted behind hangs from its heel.
    const float tilt = offsets[side].y * (1 - 4 * offsets[side].z);
    posing.reach(
        body.legs[side],
        within_reach_of(posing, body.legs[side], vec3(hip.x, floor, hip.z) + offsets[side] * leg),
        z_axis, glm::angleAxis(tilt, x_axis));
  }
}

}  // namespace

void pose_standing(Posing& posing, const Humanoid& body) {
  for (size_t side = 0; side < 2; ++side) {
    put_hand(posing, body, side, {0.17F, -0.94F, 0.06F});
  }
}

void pose_striding(Posing& posing, const Humanoid& body, float walked, bool runs) {
  const Manner& manner = runs ? running : walking;
  const float phase = walked / (manner.stride * posing.length_of(body.legs[0]));
  const float half = manner.stride * manner.stance / 2;
  std::array<vec3, 2> feet{};
  for (size_t side = 0; side < 2; ++side) {
    const float own = glm::fract(phase + 0.5F * side);
    const float swung = (own - manner.stance) / (1 - manner.stance);
    feet[side] = swung < 0 ? vec3(0, 0, half * (1 - 2 * own / manner.stance))
                           : vec3(0, manner.lift * std::sin(pi * std::pow(swung, 0.75F)),
                                  -half * std::cos(pi * swung));
  }
  put_feet(posing, body, manner.crouch + manner.bob * (0.5F + 0.5F * std::cos(4 * pi * phase)),
           feet);
  posing.turn(body.spine, glm::angleAxis(glm::radians(manner.lean), x_axis) *
                              yaw_turn(5 * std::cos(2 * pi * phase)));
  for (size_t side = 0; side < 2; ++side) {
    put_hand(posing, body, side,
             manner.hand - z_axis * (manner.swing * side_of(side) * std::cos(2 * pi * phase)));
  }
}

void pose_in_air(Posing& posing, const Humanoid& body) {
  put_feet(posing, body, 0, {vec3(0, 0.25F, 0.18F), vec3(0, 0.14F, -0.2F)});
  for (size_t side = 0; side < 2; ++side) {
    put_hand(posing, body, side, {0.62F, -0.5F, 0.15F});
  }
}

void pose_holding(Posing& posing, const Humanoid& body, const std::array<vec3, 2>& targets,
                  float share) {
  for (size_t side = 0; side < 2; ++side) {
    const world::Limb& arm = body.arms[side];
    posing.reach(arm,
                 within_reach_of(posing, arm, glm::mix(posing.at(arm.end), targets[side], share)),
                 vec3(0.6F * side_of(side), -1, -0.3F), std::nullopt);
  }
}

}  // namespace diorama::view
