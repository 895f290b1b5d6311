#pragma once

#include "core/random.h"
#include "scene/frame.h"
#include "world/world.h"

namespace diorama::view {

/// What is heard of a world: its knocks, loops, soundscapes, emitters and triggers. Nothing here is
/// simulated state.
class Listener {
 public:
  explicit Listener(world::World& world);

  /// Replaces the frame with the sound of the world's last step.
  void fill(scene::SoundFrame& frame);
  /// In place of `fill`, for a world that has no listener: the cues that come from no position.
  void take_flat(std::vector<scene::SoundCue>& heard);

 private:
  using Cue = world::Sounds::Cue;

  /// Nothing if it is out of earshot, or cannot be read.
  std::optional<scene::SoundCue> voice(const Cue& cue, size_t variant,
                                       const scene::SoundFrame& frame);
  void add_loop(uint64_t key, const Cue& cue, scene::SoundFrame& frame);
  void take_cues(const scene::SoundFrame& frame, std::vector<scene::SoundCue>& heard);
  void add_soundscapes(scene::SoundFrame& frame);

  const world::World& world_;
  load::Streaming& streaming_;
  const Ambience& ambience_;

  Random random_;
  std::vector<Cue> cues_;
  std::vector<float> weights_;
  std::vector<float> music_;   ///< How loud each soundscape's is.
  std::vector<bool> sounded_;  ///< For each emitter that does not loop.
  bool started_ = false;
};

}  // namespace diorama::view
