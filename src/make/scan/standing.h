#pragma once

#include "make/scan/collision/ground.h"

namespace diorama::make::scan {

struct Standing {
  vec3 feet{0};
  float clearance = 0;  ///< Metres round it that have headroom.
  float radius = 0;     ///< Round it, within which there is floor.
  float area = 0;       ///< Of the floor within the fence, on its storey.
};

/// Spots to start at, the best first, and some way apart. They have room to stand and to walk off,
/// and show the scan where it is sharp. The origin is where it was taken from, and wins a near tie.
/// Without `by_looks`, only the room counts.
std::vector<Standing> find_standings(const Volume& volume, const Ground& ground, bool by_looks);

/// On the floor at or under a point. Nothing if there is none.
std::optional<Standing> standing_at(const Volume& volume, const Ground& ground, vec3 point);

/// How far one can see from an eye, level, at each of some headings that start from 0.
std::vector<float> depths_round(const Volume& volume, vec3 eye, size_t headings);

}  // namespace diorama::make::scan
