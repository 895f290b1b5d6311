#include "world/characters/rider.h"

#include <algorithm>

#include "scene/rules.h"
#include "world/characters/posing.h"

namespace diorama::world {
namespace {

// A character comes in any unit. It is sized to have a person's legs, within a person's height.
constexpr float usual_leg = 0.85F;
constexpr float shortest = 1.6F;
constexpr float tallest = 2.1F;

// From a spot to the joint that meets it, in the spot's frame, metres.
constexpr vec3 hips_over_seat{0, 0.08F, 0};
constexpr vec3 wrist_behind_grip{0, 0.015F, -0.035F};
constexpr vec3 ankle_over_rest{0, 0.06F, -0.03F};

constexpr float most_lean = 65;      // Degrees forward from the seat's up.
constexpr float easy_reach = 0.92F;  // Of an arm's length: the elbows stay a little bent.

/// The least forward lean at which both hands reach their grips with ease.
float lean_to_reach(const Posing& posing, const Humanoid& body, const Saddle& saddle, vec3 left) {
  const vec3 waist = posing.at(body.spine);
  const auto overreach = [&](float lean) {
    float worst = 0;
    for (size_t side = 0; side < 2; ++side) {
      if (const std::optional<Pose>& grip = saddle.grips[side]) {
        const vec3 shoulder =
            waist + glm::angleAxis(lean, left) * (posing.at(body.arms[side].upper) - waist);
        worst = std::max(
            worst, glm::distance(shoulder, grip->position) / posing.length_of(body.arms[side]) -
                       easy_reach);
      }
    }
    return worst;
  };
  constexpr float stride = 0.005F;
  float lean = 0;
  while (lean < glm::radians(most_lean) && overreach(lean + stride) < overreach(lean)) {
    lean += stride;
  }
  return lean;
}

}  // namespace

const RiderSpot* find_spot(const Thing& thing, std::string_view name) {
  const auto found = std::ranges::find(thing.rider, name, &RiderSpot::name);
  return found == thing.rider.end() ? nullptr : &*found;
}

Pose spot_now(const Thing& thing, const RiderSpot& spot, std::span<const float> joints) {
  return scene::part_pose(thing, spot.part, joints) * scene::spot_pose(spot);
}

Saddle saddle_of(const Thing& thing, std::span<const float> joints) {
  const auto spot = [&](std::string_view name) -> std::optional<Pose> {
    const RiderSpot* found = find_spot(thing, name);
    return found ? std::optional(spot_now(thing, *found, joints)) : std::nullopt;
  };
  return {spot("seat").value_or(Pose()),
          {spot("gripLeft"), spot("gripRight")},
          {spot("footLeft"), spot("footRight")}};
}

Result<Rider> Rider::make(std::shared_ptr<const assets::Model> model) {
  Humanoid body = DIORAMA_TRY(find_humanoid(*model));
  return Rider(std::move(model), std::move(body));
}

Rider::Rider(std::shared_ptr<const assets::Model> model, Humanoid body)
    : model_(std::move(model)), body_(std::move(body)) {
  const float leg = Posing{*model_, model_->rest}.length_of(body_.legs[0]);
  scale_ = std::clamp(usual_leg / leg, shortest / body_.height, tallest / body_.height);
  for (const assets::Animation& animation : model_->animations) {
    const bool plainer = idle_ == nullptr || animation.name.size() < idle_->name.size();
    idle_ = plainer && animation.seconds > 0 && lower_case(animation.name).contains("idle")
                ? &animation
                : idle_;
  }
}

std::vector<mat4> Rider::seated(const Saddle& saddle, float seconds,
                                std::optional<float> height) const {
  std::vector<assets::Transform> transforms = model_->rest_transforms();
  if (idle_ != nullptr) {
    assets::animate(*idle_, std::fmod(seconds, idle_->seconds), transforms);
  }
  Posing posing{*model_, model_->matrices(transforms)};
  const vec3 hips = (posing.at(body_.legs[0].upper) + posing.at(body_.legs[1].upper)) / 2.0F;
  const Pose& seat = saddle.seat;
  const mat4 onto_seat = (seat * Pose{hips_over_seat, body_.to_front})
                             .matrix(vec3(height ? *height / body_.height : scale_)) *
                         Pose{-hips}.matrix();
  for (mat4& node : posing.nodes) {
    node = onto_seat * node;
  }

  const vec3 left = seat.rotation * x_axis;
  const float lean = lean_to_reach(posing, body_, saddle, left);
  posing.turn(body_.spine, glm::angleAxis(lean, left));
  if (body_.neck) {
    posing.turn(*body_.neck, glm::angleAxis(-0.75F * lean, left));
  }
  for (size_t side = 0; side < 2; ++side) {
    const float out = side == 0 ? 1 : -1;
    // With no grip the hand lies on the thigh, and with no rest the shin hangs from the knee.
    const float leg = posing.length_of(body_.legs[side]);
    const Pose grip = saddle.grips[side].value_or(seat * Pose{vec3(0.2F * out, 0.2F, 0.35F) * leg});
    const Pose rest =
        saddle.rests[side].value_or(seat * Pose{vec3(0.15F * out, -0.5F, 0.5F) * leg});
    posing.reach(body_.arms[side], grip * wrist_behind_grip,
                 seat.rotation * vec3(out, -0.8F, -0.4F), std::nullopt);
    posing.reach(body_.legs[side], rest * ankle_over_rest,
                 seat.rotation * vec3(0.35F * out, 0.5F, 1),
                 rest.rotation * glm::conjugate(seat.rotation));
  }
  return std::move(posing.nodes);
}

}  // namespace diorama::world
