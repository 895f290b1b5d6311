#include "world/things/animations.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

using State = AnimationGraph::State;

/// Null if the model has none of that name.
const assets::Animation* clip_of(const State& state, const assets::Model& model) {
  const auto found = state.clip.empty() ? model.animations.begin()
                                        : std::ranges::find(model.animations, state.clip,
                                                            &assets::Animation::name);
  return found != model.animations.end() ? &*found : nullptr;
}

float length_of(const State& state, const assets::Animation& clip) {
  return std::max(state.to.value_or(clip.seconds) - state.from, 1e-3F);
}

void apply(const State& state, const assets::Animation* clip, float seconds,
           std::span<assets::Transform> transforms) {
  if (clip != nullptr) {
    const float length = length_of(state, *clip);
    const float played = seconds * state.speed;
    assets::animate(
        *clip, state.from + (state.loop ? std::fmod(played, length) : std::min(played, length)),
        transforms);
  }
}

}  // namespace

Animations::Animations(load::Store& store, Things& things) : store_(store), things_(things) {
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    if (const AnimationGraph* graph = graph_of(thing);
        graph != nullptr &&
        std::ranges::contains(graph->transitions, "", &AnimationGraph::Transition::on)) {
      with_endings_.push_back(thing);
    }
  }
}

const AnimationGraph* Animations::graph_of(Index thing) const {
  const Index graph = things_.record(thing).animation_graph;
  return graph != no_index ? &things_.scene.description.animation_graphs[graph] : nullptr;
}

float Animations::seconds_since(uint64_t step) const {
  return (things_.steps - step) * scene::step_seconds;
}

Result<std::shared_ptr<const assets::Model>> Animations::model_of(Index thing) {
  const Index asset =
      load::copy_of(things_.record(thing).forms.mesh, things_.scene.lite_things()).asset;
  if (asset == no_index) {
    return fail("\"{}\" has no model", things_.record(thing).id);
  }
  return load::view_as<assets::Model>(DIORAMA_TRY(store_.need(asset)));
}

Result<> Animations::play(Index thing, std::string_view name) {
  Playing playing{.start = things_.steps};
  const std::span<const State> states =
      graph_of(thing) != nullptr ? graph_of(thing)->states : std::span<const State>();
  if (const auto state = std::ranges::find(states, name, &State::name);
      !name.empty() && state != states.end()) {
    playing.state = static_cast<Index>(state - states.begin());
  } else if (!name.empty()) {
    const auto model = DIORAMA_TRY(model_of(thing));
    playing.clip = DIORAMA_TRY(scene::named(things_.record(thing), model->animations,
                                            &assets::Animation::name, name, "animation"));
  }
  things_[thing].playing = playing;
  return {};
}

void Animations::take(Index thing, const AnimationGraph::Transition& transition) {
  Playing& playing = things_[thing].playing;
  playing = {.state = transition.to,
             .start = things_.steps,
             .last_state = playing.state,
             .last_start = playing.start,
             .blend = transition.blend};
}

bool Animations::signal(Index thing, std::string_view name) {
  const Index now = things_[thing].playing.state;
  const AnimationGraph* graph = graph_of(thing);
  if (graph == nullptr) {
    return false;
  }
  const auto found = std::ranges::find_if(graph->transitions, [&](const auto& transition) {
    return transition.on == name &&
           (transition.from == now || (transition.from == no_index && transition.to != now));
  });
  if (found != graph->transitions.end()) {
    take(thing, *found);
  }
  return found != graph->transitions.end();
}

void Animations::step() {
  for (const Index thing : with_endings_) {
    const Playing& playing = things_[thing].playing;
    const std::vector<State>& states = graph_of(thing)->states;
    if (playing.state < 0 || std::cmp_greater_equal(playing.state, states.size()) ||
        !things_.is_enabled(thing)) {
      continue;
    }
    const State& state = states[playing.state];
    const auto [length, is_new] = lengths_.try_emplace({thing, playing.state});
    if (is_new) {
      const auto model = model_of(thing).value_or(nullptr);
      const assets::Animation* clip = model ? clip_of(state, *model) : nullptr;
      length->second = clip != nullptr ? length_of(state, *clip) : 0;
    }
    if (seconds_since(playing.start) * state.speed >= length->second) {
      signal(thing, "");
    }
  }
}

bool Animations::pose(Index thing, const assets::Model& model,
                      std::vector<assets::Transform>& transforms) const {
  const Playing& playing = things_[thing].playing;
  const std::span<const State> states =
      graph_of(thing) != nullptr ? graph_of(thing)->states : std::span<const State>();
  const auto has = [](Index index, size_t count) {
    return index >= 0 && std::cmp_less(index, count);
  };
  const bool by_state = has(playing.state, states.size());
  if (!things_.is_enabled(thing) || (!by_state && !has(playing.clip, model.animations.size()))) {
    return false;
  }
  transforms = model.rest_transforms();
  const float seconds = seconds_since(playing.start);
  if (!by_state) {
    apply({}, &model.animations[playing.clip], seconds, transforms);
    return true;
  }
  apply(states[playing.state], clip_of(states[playing.state], model), seconds, transforms);
  if (has(playing.last_state, states.size()) && seconds < playing.blend) {
    std::vector<assets::Transform> last = model.rest_transforms();
    apply(states[playing.last_state], clip_of(states[playing.last_state], model),
          seconds_since(playing.last_start), last);
    const float share = seconds / playing.blend;
    std::ranges::transform(last, transforms, transforms.begin(),
                           [&](const assets::Transform& from, const assets::Transform& to) {
                             return assets::between(from, to, share);
                           });
  }
  return true;
}

}  // namespace diorama::world
