#pragma once

#include <string_view>

#include "assets/sound.h"

namespace diorama::samples {

/// A knock on a thing of one of the package format's materials. Heavier things ring lower.
assets::Sound impact_sound(std::string_view material, float mass, int variant);

/// Bells that are struck in turn, this many seconds apart. Notes are semitones above middle C.
assets::Sound chimes(const std::vector<int>& notes, float apart);

// Loops whose ends join without a seam.

assets::Sound wind_loop();
/// Wind on the roof and a clock.
assets::Sound attic_loop();
/// Wind in the grass and birds.
assets::Sound meadow_loop();
/// A short tune over four chords.
assets::Sound music_box_loop();

}  // namespace diorama::samples
