#include "view/clips.h"

#include <algorithm>

#include "core/error.h"

namespace diorama::view {
namespace {

using assets::Animation;
using Words = std::initializer_list<std::string_view>;

constexpr int samples = 48;
/// A joint that comes this near to the floor is part of a foot.
constexpr float foot_height = 0.12F;
/// A clip that covers less ground than this stays on the spot.
constexpr float least_stride = 0.15F;

/// The clip with this name. With none, the shortest name that has one of the words, so that "Walk"
/// wins over "Walk_Backwards".
const Animation* clip_named(const assets::Model& model, const std::string& name, Words words,
                            Words but_not = {}) {
  const Animation* best = nullptr;
  for (const Animation& animation : model.animations) {
    // Blender puts the armature's name and a bar in front.
    const std::string plain =
        lower_case(std::string_view(animation.name).substr(animation.name.rfind('|') + 1));
    const auto is_in = [&](std::string_view word) { return plain.contains(word); };
    const bool fits =
        name.empty() ? std::ranges::any_of(words, is_in) && std::ranges::none_of(but_not, is_in)
                     : animation.name == name;
    if (fits && animation.seconds > 0 &&
        (best == nullptr || animation.name.size() < best->name.size())) {
      best = &animation;
    }
  }
  return best;
}

/// Where the joints, or `only` some, are at even times through a clip, its end too.
std::vector<std::vector<vec3>> joints_through(const assets::Model& model,
                                              const Animation& animation, const mat4& to_unit,
                                              std::span<const uint32_t> only = {}) {
  std::vector<std::vector<vec3>> frames(samples + 1);
  for (int sample = 0; sample <= samples; ++sample) {
    std::vector<assets::Transform> transforms = model.rest_transforms();
    assets::animate(animation, animation.seconds * sample / samples, transforms);
    const std::vector<mat4> nodes = model.matrices(transforms);
    for (size_t node = 0; node < nodes.size(); ++node) {
      // A root that no channel moves lies on the floor, and is no foot.
      const bool counts = only.empty() || std::ranges::contains(only, node);
      for (int above = static_cast<int>(node); counts && above >= 0;
           above = model.nodes[above].parent) {
        if (std::ranges::contains(animation.channels, static_cast<uint32_t>(above),
                                  &assets::Channel::node)) {
          frames[sample].emplace_back(to_unit * nodes[node][3]);
          break;
        }
      }
    }
  }
  return frames;
}

/// A foot on the floor goes backwards as fast as the ground does.
float stride_of(const std::vector<std::vector<vec3>>& frames) {
  std::vector<std::pair<float, float>> paces;  // Each after the height of its foot.
  for (size_t joint = 0; joint < frames[0].size(); ++joint) {
    const Bounds path = Bounds::of(std::vector(
        std::from_range,
        frames | std::views::transform([&](const auto& frame) { return frame[joint]; })));
    if (path.min.y > foot_height || path.size().z < least_stride / 3) {
      continue;
    }
    for (int sample = 0; sample < samples; ++sample) {
      const vec3 from = frames[sample][joint];
      const vec3 to = frames[sample + 1][joint];
      paces.emplace_back((from.y + to.y) / 2 - path.min.y, (from.z - to.z) * samples);
    }
  }
  // Even in a run, a foot is on the floor for a sixth of the time.
  std::ranges::sort(paces);
  paces.resize(paces.size() / 6);
  return paces.empty()
             ? 0
             : std::ranges::fold_left(paces | std::views::values, 0.0F, std::plus()) / paces.size();
}

Clip measured(const assets::Model& model, const Animation* animation, const mat4& to_unit,
              std::span<const uint32_t> feet) {
  Clip clip{animation};
  if (animation == nullptr) {
    return clip;
  }
  const auto frames = joints_through(model, *animation, to_unit);
  if (frames.empty() || frames[0].empty()) {
    return clip;
  }
  const auto middle = [](const std::vector<vec3>& joints) {
    return std::ranges::fold_left(joints, vec3(0), std::plus()) / static_cast<float>(joints.size());
  };
  const vec3 drift = (middle(frames.back()) - middle(frames.front())) * vec3(1, 0, 1);
  clip.drift = glm::length(drift) > least_stride ? drift : vec3(0);
  clip.stride = clip.drift != vec3(0) ? glm::length(drift)
                                      : stride_of(joints_through(model, *animation, to_unit, feet));
  const auto highest =
      std::ranges::max_element(frames, {}, [&](const auto& joints) { return middle(joints).y; });
  clip.apex = animation->seconds * (highest - frames.begin()) / samples;
  clip.lift = std::max(0.0F, middle(*highest).y - middle(frames.front()).y);
  return clip;
}

}  // namespace

Clips find_clips(const assets::Model& model, const CharacterClips& named, const mat4& to_unit,
                 std::span<const uint32_t> feet) {
  const auto find = [&](const std::string& name, Words words, Words but_not) {
    return measured(model, clip_named(model, name, words, but_not), to_unit, feet);
  };
  Clips clips{
      {clip_named(model, named.idle, {"idle", "survey", "breath"}, {"jump", "sit", "fall"})},
      find(named.walk, {"walk"}, {"jump", "back"}),
      find(named.run, {"run", "jog", "sprint"}, {"jump", "back", "drunk"}),
      find(named.jump, {"jump"}, {"land", "idle", "loop"}),
      {clip_named(model, named.fall, {"fall", "jump_idle", "jump_loop", "inair", "in_air"},
                  {"death", "land"})}};
  // A model's one clip is often its walk, under no name or that of the tool that made it.
  if (model.animations.size() == 1 && model.animations[0].seconds > 0 &&
      clips.walk.animation == nullptr && clips.run.animation == nullptr) {
    const Clip only = measured(model, model.animations.data(), to_unit, feet);
    clips.walk = only.stride > least_stride ? only : Clip();
  }
  // Where no foot was found, a person's stride stands in.
  clips.walk.stride = clips.walk.stride > least_stride ? clips.walk.stride : 0.85F;
  clips.run.stride = clips.run.stride > least_stride ? clips.run.stride : 1.5F;
  return clips;
}

}  // namespace diorama::view
