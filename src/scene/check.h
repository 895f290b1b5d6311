#pragma once

#include <diorama/description.h>

#include "core/error.h"

namespace diorama::scene {

/// Holds a description that a program built to what the readers promise of theirs: each index is
/// in range and names the right kind of asset, and each number that reaches the physics is usable.
Result<> check(const Description& description);
/// The part of that which is about ambience, components and the things that have a frame.
Result<> check_components(const Description& description);

}  // namespace diorama::scene
