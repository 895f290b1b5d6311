#pragma once

#include <diorama/world.h>

#include "game/play/media.h"
#include "io/json/json.h"
#include "io/json/json_text.h"
#include "scene/frame.h"

namespace diorama::engine {

/// The sounds that game code has started.
class GameSounds {
 public:
  struct Playing {
    size_t number = 0;
    std::string asset;
    std::string thing;  ///< It goes along with the thing of this id, if any.
    scene::SoundCue cue;
    float gain = 1;     ///< From 0 to 1, as it fades.
    float fading = 0;   ///< What a step adds to that.
    float seconds = 0;  ///< That are left of one that does not repeat.
  };

  /// `json` has the members of the request `sound`. Returns the sound's number.
  Result<size_t> play(const io::Json& json, const Problems& problems, Media& media);
  /// With no number, it stops them all. A sound that has ended is no error.
  void stop(std::optional<size_t> number, float fade);
  /// Stops those that come from a place in the world.
  void leave_level();
  /// Lets a step's time pass, and returns what is to be heard in it.
  std::vector<std::pair<uint64_t, scene::SoundCue>> step(const World& world);

  /// The loops, which are all that a saved game holds.
  [[nodiscard]] io::JsonText saved() const;
  /// What cannot be played again goes to `problems`.
  void restore(const io::Json& saved, Problems& problems, Media& media);

  [[nodiscard]] std::span<const Playing> playing() const { return playing_; }
  [[nodiscard]] size_t last_number() const { return last_number_; }

 private:
  std::vector<Playing> playing_;
  size_t last_number_ = 0;
};

}  // namespace diorama::engine
