#pragma once

#include <utility>

#include "core/math.h"

namespace diorama {

/// The variances along the axes of a symmetric matrix, the largest first, and those axes.
std::pair<vec3, mat3> principal_axes(const mat3& spread);

}  // namespace diorama
