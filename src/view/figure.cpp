#include "view/figure.h"

#include "view/generated_gait.h"

namespace diorama::view {
namespace {

/// Blends in what `make` gives, which is not called for a share of 0.
void blend_in(std::vector<assets::Transform>& transforms, float share, const auto& make) {
  if (share > 0) {
    const std::vector<assets::Transform> other = make();
    for (size_t node = 0; node < transforms.size(); ++node) {
      transforms[node] =
          assets::between(transforms[node], other[node], glm::smoothstep(0.0F, 1.0F, share));
    }
  }
}

}  // namespace

Figure::Figure(std::shared_ptr<const assets::Model> model, const CharacterClips& named)
    : model_(std::move(model)) {
  vec3 foot = model_->bounds.base();
  quat to_front = no_turn;
  std::vector<uint32_t> feet;
  if (Result<world::Rider> rider = world::Rider::make(model_)) {
    const world::Humanoid& body = rider_.emplace(*std::move(rider)).body();
    const vec3 hips =
        vec3(model_->rest[body.legs[0].upper][3] + model_->rest[body.legs[1].upper][3]) / 2.0F;
    foot = {hips.x, foot.y, hips.z};
    to_front = body.to_front;
    feet = {body.legs[0].end, body.legs[1].end};
  }
  to_unit_ = Pose{vec3(0), to_front}.matrix(vec3(1 / std::max(model_->bounds.size().y, 1e-6F))) *
             Pose{-foot}.matrix();
  clips_ = find_clips(*model_, named, to_unit_, feet);
  idle_has_arms_ = rider_ && clips_.idle.animation != nullptr &&
                   std::ranges::contains(clips_.idle.animation->channels,
                                         rider_->body().arms[0].upper, &assets::Channel::node);
}

void Figure::shift(Transforms& transforms, vec3 way) const {
  for (size_t node = 0; node < transforms.size() && way != vec3(0); ++node) {
    if (model_->nodes[node].parent < 0) {
      transforms[node].translation += glm::inverse(mat3(to_unit_)) * way;
    }
  }
}

Figure::Transforms Figure::played(const Clip& clip, float seconds) const {
  Transforms transforms = model_->rest_transforms();
  if (clip.animation != nullptr) {
    const float time = std::fmod(seconds, clip.animation->seconds);
    assets::animate(*clip.animation, time, transforms);
    shift(transforms, -clip.drift * (time / clip.animation->seconds));
  }
  return transforms;
}

world::Posing Figure::posing_of(const Transforms& transforms) const {
  world::Posing posing{*model_, model_->matrices(transforms)};
  for (mat4& node : posing.nodes) {
    node = to_unit_ * node;
  }
  return posing;
}

Figure::Transforms Figure::bent(
    Transforms transforms,
    const std::function<void(world::Posing&, const world::Humanoid&)>& bend) const {
  if (!rider_) {
    return transforms;
  }
  world::Posing posing = posing_of(transforms);
  bend(posing, rider_->body());
  for (size_t node = 0; node < transforms.size(); ++node) {
    const int parent = model_->nodes[node].parent;
    const mat4 own =
        glm::inverse(parent < 0 ? to_unit_ : posing.nodes[parent]) * posing.nodes[node];
    const vec3 scale = transforms[node].scale;
    // A node that is scaled to nothing has no turn to read.
    if (const quat turn = glm::quat_cast(
            mat3(vec3(own[0]) / scale.x, vec3(own[1]) / scale.y, vec3(own[2]) / scale.z));
        std::isfinite(glm::length(turn))) {
      transforms[node].translation = vec3(own[3]);
      transforms[node].rotation = glm::normalize(turn);
    }
  }
  return transforms;
}

Figure::Transforms Figure::striding(const Transforms& idle, float walked, bool runs) const {
  const Clip& wanted = runs ? clips_.run : clips_.walk;
  const Clip& other = runs ? clips_.walk : clips_.run;
  // A walk that is played fast makes a worse run than a generated one does.
  const Clip& clip = wanted.animation != nullptr || rider_ ? wanted : other;
  if (clip.animation != nullptr) {
    return played(clip, walked / clip.stride * clip.animation->seconds);
  }
  return bent(rider_ ? model_->rest_transforms() : idle,
              [&](world::Posing& posing, const world::Humanoid& body) {
                pose_striding(posing, body, walked, runs);
              });
}

Figure::Transforms Figure::in_air(const Transforms& idle, float seconds) const {
  // A jump of the usual speed is at its top after this long, and then becomes a fall.
  constexpr float rising = 0.45F;
  const Clip& jump = clips_.jump;
  if (jump.animation == nullptr) {
    return clips_.fall.animation != nullptr ? played(clips_.fall, seconds)
                                            : bent(idle, pose_in_air);
  }
  // The walker does the rising, so the clip's own is taken out, and so is the crouch before it.
  const float risen = std::min(1.0F, seconds / rising);
  Transforms transforms = played(
      jump, std::min(jump.apex * glm::mix(0.8F, 1.0F, risen), 0.999F * jump.animation->seconds));
  shift(transforms, -y_axis * (jump.lift * glm::mix(0.6F, 0.9F, risen)));
  blend_in(
      transforms,
      clips_.fall.animation != nullptr ? std::clamp(seconds / rising - 0.8F, 0.0F, 0.5F) * 2 : 0,
      [&] { return played(clips_.fall, seconds); });
  return transforms;
}

void Figure::pose(const world::Gait& gait, float walked, float seconds, const Bounds& held,
                  scene::ModelObject& object) const {
  const Transforms idle = idle_has_arms_ ? played(clips_.idle, seconds)
                                         : bent(played(clips_.idle, seconds), pose_standing);
  Transforms transforms = idle;
  blend_in(transforms, gait.moving, [&] {
    Transforms stride = striding(idle, walked, gait.running == 1);
    blend_in(stride, gait.running < 1 ? gait.running : 0,
             [&] { return striding(idle, walked, true); });
    return stride;
  });
  blend_in(transforms, gait.airborne, [&] { return in_air(idle, gait.in_air); });
  world::Posing posing = posing_of(transforms);
  if (rider_ && gait.holding > 0) {
    const Bounds box = held.empty() ? Bounds{{-0.1F, 0.5F, 0.2F}, {0.1F, 0.6F, 0.3F}} : held;
    const vec3 middle = glm::mix(box.min, box.max, vec3(0.5F, 0.45F, 0.25F));
    const vec3 left = x_axis * (box.size().x / 2 + 0.01F);
    pose_holding(posing, rider_->body(), {middle + left, middle - left}, gait.holding);
  }
  object.model = model_;
  object.nodes = std::move(posing.nodes);
  for (assets::Transform& transform : transforms) {
    object.weights.push_back(std::move(transform.weights));
  }
}

}  // namespace diorama::view
