#pragma once

#include "core/error.h"
#include "core/math.h"

namespace diorama::make {

TriangleMesh hull_of(std::span<const vec3> points);
/// Several hulls that together follow a hollow shape. It takes seconds.
Result<std::vector<TriangleMesh>> hulls_of(const TriangleMesh& mesh);
/// Of the stuff that it is made of, m³. A surface that is not closed is taken for a thin shell.
float volume_of(const TriangleMesh& mesh);

}  // namespace diorama::make
