#include "world/hearing.h"

#include <algorithm>

namespace diorama::world {
namespace {

/// As many as can sound at once. In a world that nobody hears, the rest are dropped.
constexpr size_t most_cues = 32;
constexpr float softest = 0.15F;

}  // namespace

Hearing::Hearing(load::Content& content, Things& things) : content_(content), things_(things) {
  cues_.reserve(most_cues);
}

void Hearing::knock(const Knock& knock) {
  const std::vector<Index>& sounds = things_.record(knock.thing).impact_sounds;
  if (sounds.empty()) {
    return;
  }
  Index& last = things_[knock.thing].last_sound;
  last = next_sound(static_cast<int>(sounds.size()), last, random.next());
  ++played;
  if (cues_.size() < most_cues) {
    cues_.push_back({sounds[last], things_.box(knock.thing).centre(), knock.strength});
  }
}

void Hearing::fill(scene::SoundFrame& frame) {
  frame.room.clear();
  frame.cues.clear();
  frame.room_volume = content_.options.room_volume;
  for (const Index loop : content_.description.room_sounds) {
    if (auto sound = content_.sound(loop)) {
      frame.room.push_back(std::move(sound));
    }
  }
  for (const Cue& cue : cues_) {
    if (auto sound = content_.sound(cue.asset)) {
      frame.cues.push_back({std::move(sound), cue.position, glm::mix(softest, 1.0F, cue.strength)});
    }
  }
  cues_.clear();
}

}  // namespace diorama::world
