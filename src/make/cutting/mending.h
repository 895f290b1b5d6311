#pragma once

#include "make/cutting/selection.h"

namespace diorama::make::cutting {

/// How far round a box a matching piece of floor or wall is looked for.
float reach_of_mending(const Region& region);

/// Takes the selected splats out, and mends the floor and the walls where they were. What the
/// object hid is filled from round about, and its shadow is lifted. No splat outside the box
/// changes. `taken` gets the indices of the selected ones.
Changes lift_out(const Selection& selection, const Nearby& nearby, std::vector<uint32_t>& taken);

}  // namespace diorama::make::cutting
