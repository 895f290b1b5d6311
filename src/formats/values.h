#pragma once

#include <diorama/description.h>

#include "io/json/json.h"

// What more than one format writes in the same way.

namespace diorama::formats {

/// The entries of a list of things or entities. It reports a list that is over the limit, and
/// gives none of it.
std::vector<io::Json> entities_in(const io::Json& list);
/// Whether a world may have this many. If not, `cause` is reported.
bool fits_entities(const io::Json& cause, size_t count);

/// An object with `min` and `max`.
std::optional<Box> read_box(const io::Json& json);
/// Each format has its own way to write the tint.
Effects read_effects(const io::Json& json, Vec3 tint);
/// Each format has its own way to write the colour and the strength.
Lamp read_lamp(const io::Json& json, Index thing, Vec3 colour, float strength);
/// All of a sound but its assets, which each format names in its own way.
SoundDefinition read_sound_settings(const io::Json& json);

}  // namespace diorama::formats
