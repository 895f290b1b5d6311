#pragma once

#include <diorama/description.h>

#include <functional>

#include "io/json/json.h"

// Tags and behaviours, which Ferret entities and a world package's things spell in the same way.

namespace diorama::formats {

/// Where the formats differ.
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

}  // namespace diorama::formats
