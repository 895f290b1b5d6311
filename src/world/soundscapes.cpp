#include "world/soundscapes.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

constexpr float music_fade_seconds = 1;

}  // namespace

Soundscapes::Soundscapes(load::Content& content, const Things& things, const Zones& zones)
    : content_(content),
      ambience_(content.description.ambience),
      things_(things),
      zones_(zones),
      music_(ambience_.soundscapes.size()),
      sounded_(content.description.emitters.size()) {}

void Soundscapes::play(Index definition, vec3 position, float volume) {
  cues_.push_back({definition, position, volume});
}

std::optional<scene::SoundCue> Soundscapes::voice(const Cue& cue, size_t variant,
                                                  const scene::SoundFrame& frame) {
  const SoundDefinition& sound = ambience_.sounds[cue.definition];
  const float away =
      sound.spatial ? glm::distance(cue.position, to_glm(frame.listener.eye)) / sound.reach : 0;
  const float volume = cue.volume * sound.volume *
                       frame.mix.volumes[std::to_underlying(sound.bus)] *
                       (1 - glm::smoothstep(0.75F, 1.0F, away));
  if (volume <= 0 || sound.assets.empty()) {
    return std::nullopt;
  }
  auto samples = content_.sound(sound.assets[variant % sound.assets.size()]);
  if (!samples) {
    return std::nullopt;
  }
  return scene::SoundCue{std::move(samples), cue.position,  volume,
                         sound.pitch,        sound.spatial, sound.full_within};
}

void Soundscapes::add_loop(uint64_t key, const Cue& cue, scene::SoundFrame& frame) {
  if (std::optional<scene::SoundCue> heard =
          cue.definition != no_index ? voice(cue, key, frame) : std::nullopt) {
    frame.loops.emplace_back(key, *std::move(heard));
  }
}

void Soundscapes::add_soundscapes(scene::SoundFrame& frame) {
  const vec3 ear = to_glm(frame.listener.eye);
  const auto loudest = std::ranges::max_element(weights_);
  uint64_t key = content_.description.emitters.size();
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
        play(shot.sound, ear + yaw_turn(360 * random_.next()) * z_axis * shot.distance);
      }
    }
  }
  started_ = true;
}

void Soundscapes::fill(scene::SoundFrame& frame) {
  frame.loops.clear();
  frame.mix = zones_.sound_at(to_glm(frame.listener.eye), weights_);
  for (scene::SoundCue& knock : frame.cues) {
    knock.volume *= frame.mix.volumes[std::to_underlying(Bus::effects)];
  }
  add_soundscapes(frame);
  for (size_t index = 0; index < sounded_.size(); ++index) {
    const Emitter& emitter = content_.description.emitters[index];
    const Cue cue{emitter.sound, things_[emitter.thing].pose.position, emitter.volume};
    const bool on = things_.is_enabled(emitter.thing);
    if (on && emitter.loop) {
      add_loop(index, cue, frame);
    } else if (on && !sounded_[index]) {
      cues_.push_back(cue);
    }
    sounded_[index] = on;
  }
  take_cues(frame, frame.cues);
}

void Soundscapes::take_flat(std::vector<scene::SoundCue>& heard) {
  std::erase_if(cues_, [&](const Cue& cue) { return ambience_.sounds[cue.definition].spatial; });
  take_cues({}, heard);
}

void Soundscapes::take_cues(const scene::SoundFrame& frame, std::vector<scene::SoundCue>& heard) {
  for (const Cue& cue : cues_) {
    if (std::optional<scene::SoundCue> voiced =
            voice(cue, std::lround(1e6F * random_.next()), frame)) {
      heard.push_back(*std::move(voiced));
    }
  }
  cues_.clear();
}

}  // namespace diorama::world
