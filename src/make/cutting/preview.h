#pragma once

#include "make/cutting/selection.h"

namespace diorama::make::cutting {

/// Some thousands of the points that a cut would take. It is quick enough to follow the mouse.
std::vector<vec3> preview_of(const Points& points, const CutOptions& options);

}  // namespace diorama::make::cutting
