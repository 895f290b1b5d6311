#pragma once

#include <diorama/geometry.h>

#include "arguments.h"

// What reads the value of a flag.

namespace cli {

Reader into(std::string& value);
Reader point(std::function<void(diorama::Vec3)> take);
/// Two corners, as X0,Y0,Z0,X1,Y1,Z1.
Reader box(diorama::Box& corners);
/// Reads a whole number from `least` to `most`.
Reader whole_number(std::size_t least, std::size_t most, std::function<void(std::size_t)> take);
Reader number(float least, float most, std::function<void(float)> take);
/// Reads one of `words`, and gives its place among them.
Reader one_of(std::vector<std::string> words, std::function<void(std::size_t)> take);

/// An axis such as `-y`, or X,Y,Z.
Reader direction(std::optional<diorama::Vec3>& up);

}  // namespace cli
