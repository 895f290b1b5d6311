#pragma once

#include "core/random.h"
#include "samples/modelling/scenery.h"

namespace diorama::samples {

/// An ellipsoid of leaves.
struct Foliage {
  vec3 centre;
  vec3 radii;
  float leaf_size;  ///< A splat's deviation, metres.
  int leaves;
  vec3 albedo;
};

void add_leaves(Scenery& scenery, const Foliage& foliage, Random& random);
/// A broad-leaved tree with a solid trunk. `leaves` is for each of its boughs.
void add_tree(Scenery& scenery, vec3 base, float height, int leaves, Random& random);
/// One blade of grass, which now and then bears a flower.
void add_blade(Scenery& scenery, vec3 root, vec2 size, vec3 albedo, Random& random);

}  // namespace diorama::samples
