// How a viewer draws characters.

#include "scene/rules.h"
#include "view/viewer.h"

namespace diorama::view {
namespace {

/// A camera that is inside a body would see nothing else.
bool is_round(const world::Character& who, const Pose& pose, vec3 eye) {
  const vec3 own = eye - pose.position;
  return !who.is_riding() && glm::length(vec2(own.x, own.z)) < who.radius() + 0.05F && own.y > 0 &&
         own.y < std::max(who.walker.build().height, who.eye_height()) + 0.1F;
}

}  // namespace

Result<std::shared_ptr<const assets::Model>> Viewer::model_of(const world::Character& who) const {
  if (who.is_riding() && who.rider_model) {
    return who.rider_model;
  }
  if (who.model || who.state.body.model == "none") {
    return who.model;
  }
  if (who.is_player()) {
    const bool is_seen = who.is_riding() || who.state.camera.mode != CharacterCamera::Mode::first ||
                         who.glide.done(things_.steps, 1) < 1;
    return is_seen ? world_.read_model("") : nullptr;
  }
  const Thing& record = things_.record(who.thing);
  const Index asset = load::copy_of(record.forms.mesh, scene_.lite_things()).asset;
  if (asset != no_index) {
    return streaming_.store.get<assets::Model>(asset);
  }
  // One that is splats alone is drawn as any other thing is.
  return record.forms.splat.full.asset == no_index ? world_.read_model("") : nullptr;
}

const Figure& Viewer::figure_of(const std::shared_ptr<const assets::Model>& model,
                                const CharacterClips& clips) {
  constexpr size_t most_kept = 64;
  const auto key = std::pair(model.get(), text("{}\n{}\n{}\n{}\n{}", clips.idle, clips.walk,
                                               clips.run, clips.jump, clips.fall));
  if (figures_.size() == most_kept && !figures_.contains(key)) {
    figures_.clear();
  }
  return figures_.try_emplace(key, model, clips).first->second;
}

Result<> Viewer::add_characters(const Camera& camera, float share, scene::Frame& frame) {
  for (const auto& [thing, who] : world_.characters) {
    const Pose pose = who.pose(share);
    if ((!who.is_player() && !(things_.is_in(thing) && things_.is_shown(thing))) ||
        is_round(who, pose, to_glm(camera.eye))) {
      continue;
    }
    const std::shared_ptr<const assets::Model> model = DIORAMA_TRY(model_of(who));
    if (!model) {
      continue;
    }
    const Figure& figure = figure_of(model, who.state.body.clips.value_or(CharacterClips()));
    scene::ModelObject& object = frame.models.emplace_back(
        scene::ModelObject{.model = model, .matrix = pose.matrix(), .thing = thing});
    // Each idles to its own time, or a crowd would breathe as one.
    const float seconds = (things_.steps + 37.0 * (thing + 1)) * scene::step_seconds;
    const float height = who.walker.build().height;
    if (who.is_riding()) {
      const world::Saddle saddle =
          world::saddle_of(things_.record(who.state.riding), things_[who.state.riding].joints);
      if (const world::Rider* rider = figure.rider()) {
        object.nodes = rider->seated(saddle, seconds, who.state.body.height);
        continue;
      }
      object.matrix *= saddle.seat.matrix();
    }
    object.matrix *= Pose().matrix(vec3(height));
    const Index held = who.state.grip.thing;
    const Bounds box =
        held != no_index
            ? things_.extent(held).transformed(glm::inverse(object.matrix) *
                                               things_.pose_between(held, share).matrix())
            : Bounds();
    const float behind = (1 - share) * scene::step_seconds *
                         glm::length(scene::ground_of(who.state.moved - who.state.carried));
    figure.pose(who.is_riding() ? world::Gait() : who.state.gait,
                std::max(0.0F, who.state.gait.walked - behind) / height, seconds, box, object);
  }
  return {};
}

}  // namespace diorama::view
