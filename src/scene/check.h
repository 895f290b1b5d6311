#pragma once

#include <diorama/description.h>

#include <utility>

#include "core/error.h"

namespace diorama::scene {

inline bool in(Index index, size_t count) {
  return index >= 0 && std::cmp_less(index, count);
}
inline bool in_or_none(Index index, size_t count) {
  return index == no_index || in(index, count);
}

inline constexpr size_t most_height_samples_a_side = 8193;
/// Whether it has a usable number of samples, and all of them lie within the world's reach.
bool is_usable(const HeightGrid& grid);

/// Holds a description that a program built to what the readers promise of theirs: each index is
/// in range and names the right kind of asset, and each number that reaches the physics is usable.
Result<> check(const Description& description);
/// The part of that which is about ambience, components and the things that have a frame.
Result<> check_components(const Description& description);

}  // namespace diorama::scene
