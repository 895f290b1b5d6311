#include <algorithm>

#include "scene/rules.h"
#include "world/things/things.h"

namespace diorama::world {
namespace {

/// How long `use` takes to swing a joint from one limit to the other.
constexpr float opening_seconds = 0.6F;
/// A moving joint is told of each time that it has gone this share of its range.
constexpr float told_share = 0.2F;

}  // namespace

void Things::tell_joints(Index thing, float least_share) {
  ThingState& state = states_[thing];
  for (size_t joint = 0; joint < state.joints.size(); ++joint) {
    const std::optional<Range>& limits = record(thing).joints[joint].limits;
    if (limits && std::abs(state.joints[joint] - state.told[joint]) >
                      least_share * (limits->max - limits->min)) {
      state.told[joint] = state.joints[joint];
      events_.emplace_back(
          event::JointMoved{id(thing), static_cast<Index>(joint), state.joints[joint]});
    }
  }
}

float Things::set_joint(Index thing, Index joint, float value) {
  ThingState& state = states_[thing];
  if (is_in(thing)) {
    state.joints[joint] = scene::within_limits(record(thing).joints[joint], value);
    if (!state.targets.empty()) {
      state.targets[joint] = state.joints[joint];
    }
    tell_joints(thing, 0);
  }
  return state.joints[joint];
}

bool Things::toggle_joints(Index thing) {
  const std::vector<Joint>& joints = record(thing).joints;
  ThingState& state = states_[thing];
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

void Things::resume_joints() {
  opening_.clear();
  for (size_t thing = 0; thing < size(); ++thing) {
    if (!states_[thing].targets.empty()) {
      opening_.push_back(static_cast<Index>(thing));
    }
  }
}

void Things::step_joints() {
  std::erase_if(opening_, [&](Index thing) {
    ThingState& state = states_[thing];
    for (size_t joint = 0; joint < state.targets.size(); ++joint) {
      const Range range = record(thing).joints[joint].limits.value_or(Range{0, 360});
      const float most = (range.max - range.min) * scene::step_seconds / opening_seconds;
      float& value = state.joints[joint];
      value = std::clamp(state.targets[joint], value - most, value + most);
    }
    if (state.joints == state.targets) {
      state.targets.clear();
    }
    tell_joints(thing, state.targets.empty() ? 0 : told_share);
    return state.targets.empty();
  });
}

}  // namespace diorama::world
