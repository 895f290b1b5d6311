#pragma once

#include <diorama/world.h>

#include "core/math.h"

namespace diorama::test {

/// As seen from above.
float apart(Vec3 one, Vec3 other);
/// How many of these seeded walks between random points fail to end at their goal, on the floor. It
/// prints each.
int failed_walks(World& world, float radius, uint64_t walks);

}  // namespace diorama::test
