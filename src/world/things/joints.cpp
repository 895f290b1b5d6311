#include "world/things/joints.h"

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// How long `use` takes to swing a joint from one limit to the other.
constexpr float opening_seconds = 0.6F;
/// A moving joint is told of each time that it has gone this share of its range.
constexpr float told_share = 0.2F;

}  // namespace

void tell_joints(Things& things, Index thing, float least_share) {
  ThingState& state = things[thing];
  for (size_t joint = 0; joint < state.joints.size(); ++joint) {
    const std::optional<Range>& limits = things.record(thing).joints[joint].limits;
    if (limits && std::abs(state.joints[joint] - state.told[joint]) >
                      least_share * (limits->max - limits->min)) {
      state.told[joint] = state.joints[joint];
      things.events.emplace_back(
          event::JointMoved{things.id(thing), static_cast<Index>(joint), state.joints[joint]});
    }
  }
}

float set_joint(Things& things, Index thing, Index joint, float value) {
  ThingState& state = things[thing];
  if (things.is_in(thing)) {
    state.joints[joint] = scene::within_limits(things.record(thing).joints[joint], value);
    if (!state.targets.empty()) {
      state.targets[joint] = state.joints[joint];
    }
    tell_joints(things, thing, 0);
  }
  return state.joints[joint];
}

bool Joints::toggle(Index thing) {
  const std::vector<Joint>& joints = things_.record(thing).joints;
  ThingState& state = things_[thing];
  std::vector<float> open = state.joints;
  std::vector<float> shut = state.joints;
  float openness = 0;
  for (size_t index = 0; index < joints.size(); ++index) {
    const Joint& joint = joints[index];
    if (joint.limits && joint.kind != Joint::Kind::breaking) {
      const auto [min, max] = *joint.limits;
      shut[index] = std::clamp(joint.rest, min, max);
      open[index] = max - shut[index] >= shut[index] - min ? max : min;
      const float going_to = state.targets.empty() ? state.joints[index] : state.targets[index];
      openness += std::abs(going_to - shut[index]) - std::abs(going_to - open[index]);
    }
  }
  if (open == shut) {
    return false;
  }
  state.targets = openness > 0 ? shut : open;
  if (!std::ranges::contains(opening_, thing)) {
    opening_.insert(std::ranges::upper_bound(opening_, thing), thing);
  }
  return true;
}

void Joints::resume() {
  opening_.clear();
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    if (!things_[thing].targets.empty()) {
      opening_.push_back(thing);
    }
  }
}

void Joints::step() {
  std::erase_if(opening_, [&](Index thing) {
    ThingState& state = things_[thing];
    for (size_t joint = 0; joint < state.targets.size(); ++joint) {
      const Range range = things_.record(thing).joints[joint].limits.value_or(Range{0, 360});
      const float most = (range.max - range.min) * scene::step_seconds / opening_seconds;
      float& value = state.joints[joint];
      value = std::clamp(state.targets[joint], value - most, value + most);
    }
    if (state.joints == state.targets) {
      state.targets.clear();
    }
    tell_joints(things_, thing, state.targets.empty() ? 0 : told_share);
    return state.targets.empty();
  });
}

}  // namespace diorama::world
