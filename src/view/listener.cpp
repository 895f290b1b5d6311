#include "view/listener.h"

#include <algorithm>

#include "scene/rules.h"
#include "view/cameras.h"

namespace diorama::view {
namespace {

constexpr float music_fade_seconds = 1;
/// The keys of the scene's own loops are below this.
constexpr uint64_t first_spawned_key = uint64_t{1} << 32;

}  // namespace

Listener::Listener(world::World& world)
    : world_(world),
      streaming_(*world.streaming),
      ambience_(world.scene.description.ambience),
      music_(ambience_.soundscapes.size()),
      sounded_(world.scene.description.emitters.size()) {}

std::optional<scene::SoundCue> Listener::voice(const Cue& cue, size_t variant,
                                               const scene::SoundFrame& frame) {
  const SoundDefinition& sound = ambience_.sounds[cue.sound];
  const float away =
      sound.spatial ? glm::distance(cue.position, to_glm(frame.listener.eye)) / sound.reach : 0;
  const float volume = cue.volume * sound.volume *
                       frame.mix.volumes[std::to_underlying(sound.bus)] *
                       (1 - glm::smoothstep(0.75F, 1.0F, away));
  if (volume <= 0 || sound.assets.empty()) {
    return std::nullopt;
  }
  auto samples = streaming_.sound(sound.assets[variant % sound.assets.size()]);
  if (!samples) {
    return std::nullopt;
  }
  return scene::SoundCue{std::move(samples), cue.position,  volume,
                         sound.pitch,        sound.spatial, sound.full_within};
}

void Listener::add_loop(uint64_t key, const Cue& cue, scene::SoundFrame& frame) {
  if (std::optional<scene::SoundCue> heard =
          cue.sound != no_index ? voice(cue, key, frame) : std::nullopt) {
    frame.loops.emplace_back(key, *std::move(heard));
  }
}

void Listener::add_soundscapes(scene::SoundFrame& frame) {
  const vec3 ear = to_glm(frame.listener.eye);
  const auto loudest = std::ranges::max_element(weights_);
  uint64_t key = streaming_.description.emitters.size();
  for (size_t index = 0; index < weights_.size(); ++index) {
    const Soundscape& soundscape = ambience_.soundscapes[index];
    const float weight = weights_[index];
    const float most = started_ ? scene::step_seconds / music_fade_seconds : 1;
    const bool leads = weight > 0 && &weights_[index] == &*loudest;
    music_[index] = std::clamp(music_[index] + (leads ? most : -most), 0.0F, 1.0F);
    add_loop(key++, {soundscape.music, ear, music_[index]}, frame);
    for (const Index bed : soundscape.beds) {
      add_loop(key++, {bed, ear, weight}, frame);
    }
    for (const Soundscape::OneShot& shot : soundscape.one_shots) {
      if (random_.next() < weight * scene::step_seconds / shot.every) {
        cues_.push_back(
            {shot.sound, ear + yaw_turn(360 * random_.next()) * z_axis * shot.distance});
      }
    }
  }
  started_ = true;
}

void Listener::fill(scene::SoundFrame& frame) {
  frame.room.clear();
  frame.cues.clear();
  frame.loops.clear();
  frame.listener = camera_of(world_, world_.player, 1);
  frame.room_volume = world_.scene.options.room_volume;
  frame.mix = world_.zones.sound_at(to_glm(frame.listener.eye), weights_);
  for (const Index loop : streaming_.description.room_sounds) {
    if (auto sound = streaming_.sound(loop)) {
      frame.room.push_back(std::move(sound));
    }
  }
  for (const Cue& knock : world_.sounds.knocks) {
    if (auto sound = streaming_.sound(knock.sound)) {
      frame.cues.push_back({std::move(sound), knock.position,
                            knock.volume * frame.mix.volumes[std::to_underlying(Bus::effects)]});
    }
  }
  cues_ = world_.sounds.cues;
  add_soundscapes(frame);
  for (size_t index = 0; index < sounded_.size(); ++index) {
    const Emitter& emitter = streaming_.description.emitters[index];
    const Cue cue{emitter.sound, world_.things[emitter.thing].pose.position, emitter.volume};
    const bool on = world_.things.is_enabled(emitter.thing);
    if (on && emitter.loop) {
      add_loop(index, cue, frame);
    } else if (on && !sounded_[index]) {
      cues_.push_back(cue);
    }
    sounded_[index] = on;
  }
  uint64_t key = first_spawned_key;
  for (const Emitter& emitter : world_.spawner.parts(&Prefab::emitters)) {
    if (emitter.loop && world_.things.is_enabled(emitter.thing)) {
      add_loop(key, {emitter.sound, world_.things[emitter.thing].pose.position, emitter.volume},
               frame);
    }
    ++key;
  }
  take_cues(frame, frame.cues);
}

void Listener::take_flat(std::vector<scene::SoundCue>& heard) {
  cues_ = world_.sounds.cues;
  std::erase_if(cues_, [&](const Cue& cue) { return ambience_.sounds[cue.sound].spatial; });
  take_cues({}, heard);
}

void Listener::take_cues(const scene::SoundFrame& frame, std::vector<scene::SoundCue>& heard) {
  for (const Cue& cue : cues_) {
    if (std::optional<scene::SoundCue> voiced =
            voice(cue, std::lround(1e6F * random_.next()), frame)) {
      heard.push_back(*std::move(voiced));
    }
  }
}

}  // namespace diorama::view
