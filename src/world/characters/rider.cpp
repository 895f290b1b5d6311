#include "world/characters/rider.h"

#include <algorithm>

#include "scene/rules.h"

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

/// The shortest turn from one direction to another.
quat turn_between(vec3 from, vec3 to) {
  return {unit_or(from, y_axis), unit_or(to, y_axis)};
}

mat4 turn_about(vec3 pivot, quat turn) {
  return Pose{pivot - turn * pivot, turn}.matrix();
}

/// Takes the bone from `a` to `b` onto the one from `to_a` to `to_b`, stretching it lengthwise.
mat4 lay_bone(vec3 a, vec3 b, vec3 to_a, vec3 to_b) {
  const vec3 along = unit_or(b - a, y_axis);
  const float stretch = glm::distance(to_a, to_b) / std::max(glm::distance(a, b), 1e-6F);
  const mat3 longer = mat3(1) + glm::outerProduct(along, along) * (stretch - 1);
  return Pose{to_a, turn_between(b - a, to_b - to_a)}.matrix() * mat4(longer) * Pose{-a}.matrix();
}

/// A character's nodes in the thing's frame, being bent into place.
struct Posing {
  vec3 at(uint32_t node) const { return {nodes[node][3]}; }

  float length_of(const Limb& limb) const {
    return glm::distance(at(limb.upper), at(limb.lower)) +
           glm::distance(at(limb.lower), at(limb.end));
  }

  void move(uint32_t root, const mat4& by, std::optional<uint32_t> but = std::nullopt) {
    for (uint32_t node = root; node < nodes.size(); ++node) {
      if (is_under(model, node, root) && !(but && is_under(model, node, *but))) {
        nodes[node] = by * nodes[node];
      }
    }
  }

  /// Two-bone IK. The middle joint bends towards `pole`; the end takes `end_turn`, if given.
  void reach(const Limb& limb, vec3 target, vec3 pole, std::optional<quat> end_turn) {
    const vec3 root = at(limb.upper);
    const vec3 middle = at(limb.lower);
    const vec3 end = at(limb.end);
    const float distance = std::max(glm::distance(root, target), 1e-4F);
    const float stretch = std::max(1.0F, distance / (0.98F * length_of(limb)));
    const float upper = glm::distance(root, middle) * stretch;
    const float lower = glm::distance(middle, end) * stretch;
    const vec3 along = (target - root) / distance;
    const float ahead = std::clamp(
        (upper * upper - lower * lower + distance * distance) / (2 * distance), -upper, upper);
    const vec3 aside = unit_or(pole - along * glm::dot(pole, along), x_axis);
    const vec3 bent = root + along * ahead + aside * std::sqrt(upper * upper - ahead * ahead);

    // The lower bone turns with the upper first, so that the skin does not twist at the joint.
    const quat carried = turn_between(middle - root, bent - root);
    const vec3 hanging = middle + carried * (end - middle);
    const quat turn = end_turn.value_or(turn_between(hanging - middle, target - bent) * carried);
    const mat4 end_move = Pose{target - turn * end, turn}.matrix();
    move(limb.upper, lay_bone(root, middle, root, bent), limb.lower);
    move(limb.lower, lay_bone(middle, hanging, bent, target) * turn_about(middle, carried),
         limb.end);
    move(limb.end, end_move);
    for (const uint32_t follower : limb.followers) {
      move(follower, end_move);
    }
  }

  const assets::Model& model;
  std::vector<mat4> nodes;
};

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

std::vector<mat4> Rider::seated(const Saddle& saddle, float seconds) const {
  std::vector<assets::Transform> transforms = model_->rest_transforms();
  if (idle_ != nullptr) {
    assets::animate(*idle_, std::fmod(seconds, idle_->seconds), transforms);
  }
  Posing posing{*model_, model_->matrices(transforms)};
  const vec3 hips = (posing.at(body_.legs[0].upper) + posing.at(body_.legs[1].upper)) / 2.0F;
  const Pose& seat = saddle.seat;
  const mat4 onto_seat =
      (seat * Pose{hips_over_seat, body_.to_front}).matrix(vec3(scale_)) * Pose{-hips}.matrix();
  for (mat4& node : posing.nodes) {
    node = onto_seat * node;
  }

  const vec3 left = seat.rotation * x_axis;
  const float lean = lean_to_reach(posing, body_, saddle, left);
  posing.move(body_.spine, turn_about(posing.at(body_.spine), glm::angleAxis(lean, left)));
  if (body_.neck) {
    posing.move(*body_.neck,
                turn_about(posing.at(*body_.neck), glm::angleAxis(-0.75F * lean, left)));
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
