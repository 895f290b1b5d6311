#include "world/sounds.h"

namespace diorama::world {

void Sounds::knock(Things& things, Index thing, float strength) {
  constexpr size_t most_at_once = 32;
  constexpr float softest = 0.15F;
  const std::vector<Index>& sounds = things.record(thing).impact_sounds;
  if (sounds.empty()) {
    return;
  }
  Index& last = things[thing].last_sound;
  last = next_sound(static_cast<int>(sounds.size()), last, random.next());
  ++knocks_played;
  knocks.reserve(most_at_once);
  if (knocks.size() < most_at_once) {
    knocks.push_back({sounds[last], things.box(thing).centre(), glm::mix(softest, 1.0F, strength)});
  }
}

}  // namespace diorama::world
