#pragma once

#include "assets/models/model.h"

namespace diorama::view {

/// One of a model's animations, measured. Lengths are in heights of the model.
struct Clip {
  const assets::Animation* animation = nullptr;
  float stride = 0;  ///< The ground that one turn of it covers.
  vec3 drift{0};     ///< How far one turn of it moves the whole model, level.
  float apex = 0;    ///< The time at which the model is highest.
  float lift = 0;    ///< How much higher it is then than at the start.
};

struct Clips {
  Clip idle;
  Clip walk;
  Clip run;
  Clip jump;
  Clip fall;
};

/// Finds the clips that are not `named` by their usual names. `to_unit` stands the model on the
/// origin, facing +z, with a height of 1. With no `feet`, the lowest joints count as those.
Clips find_clips(const assets::Model& model, const CharacterClips& named, const mat4& to_unit,
                 std::span<const uint32_t> feet);

}  // namespace diorama::view
