#pragma once

#include <diorama/editing.h>

#include "assets/splats/splat_set.h"

namespace diorama::make::cutting {

/// The separate objects that stand on the floor or on a surface of an upright scan, the largest
/// first.
std::vector<ScanObject> objects_in(std::span<const assets::Splat> splats);

}  // namespace diorama::make::cutting
