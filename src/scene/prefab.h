#pragma once

#include <diorama/description.h>

#include <span>

#include "core/math.h"

namespace diorama {

/// Things that can be spawned together. The first is the root, at the origin and with an empty id.
/// The others' ids are endings for the root's, and indices of things count from the root.
struct Prefab {
  std::vector<Thing> things;
  std::vector<Lamp> lamps;
  std::vector<Emitter> emitters;
  std::vector<Particles> particles;
  std::string_view lacks;  ///< A part of the original that a copy cannot have, if there is one.
};

namespace scene {

/// Copies these things of a description, of which the first is the root.
Prefab prefab_of(const Description& description, std::span<const Index> members);

/// The things of a copy that has this id and pose. Their indices still count from the root.
std::vector<Thing> things_of(const Prefab& prefab, const std::string& id, const Pose& pose);

}  // namespace scene
}  // namespace diorama
