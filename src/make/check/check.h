#pragma once

#include <diorama/making.h>
#include <diorama/tools.h>

#include "make/check/drawn.h"
#include "make/check/reach.h"

namespace diorama::make {

using Findings = std::vector<Finding>;

/// Plays the world, which is then no longer as it was loaded.
Result<CheckReport> check(world::World& world);
void check_budgets(const Description& world, const Summary& desk, const Summary& phone,
                   Findings& findings);

// Its parts.

void check_place(const world::World& world, const Reach& reach, const Drawn& drawn,
                 Findings& findings);
void check_unreachable(const world::World& world, const Reach& reach, const Drawn& drawn,
                       Findings& findings);
Result<> check_falls(world::World& world, const Reach& reach, Findings& findings);
Result<> check_things(world::World& world, const Reach& reach, Findings& findings);
Picture draw_map(const Reach& reach, std::span<const Bounds> things, vec3 spawn,
                 const Findings& findings);

}  // namespace diorama::make
