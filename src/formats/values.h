#pragma once

#include <diorama/description.h>

#include <functional>

#include "io/json/json.h"

// What more than one format writes in the same way.

namespace diorama::formats {

/// Appends to one of a description's lists, and returns the item's place in it.
template <class T>
Index add_to(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<Index>(list.size() - 1);
}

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

/// Ferret entities and a world package's things spell behaviours in the same way, but for these.
struct BehaviourSpelling {
  float (*read_degrees)(const io::Json& angle);
  /// If true, a fault in a door's `slide` or a pickup's `item` is an error and not a warning.
  bool strict = false;
  /// Is told of each behaviour, and returns true if the format has dealt with that one itself.
  std::function<bool(const std::string& name, const io::Json& params)> own;
};

/// The names in a list. What is not a name is left out.
std::vector<std::string> read_tags(const io::Json& list);

/// Reads the `behaviour`, `params` and `components` of `holder`. The thing's size must be known.
void read_behaviours(const io::Json& holder, Index thing, const BehaviourSpelling& spelling,
                     Description& world);

/// The members of an object that `scene::body_numbers` names, with `model` and `clips`.
CharacterBody read_character_body(const io::Json& json);

}  // namespace diorama::formats
