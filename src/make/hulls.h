#pragma once

#include "core/bytes.h"
#include "core/error.h"
#include "core/math.h"

namespace diorama::make {

TriangleMesh hull_of(std::span<const vec3> points);
/// Several hulls that together follow a hollow shape. It takes seconds.
Result<std::vector<TriangleMesh>> hulls_of(const TriangleMesh& mesh);
/// A GLB with a node for each hull.
Result<Bytes> hull_file(std::span<const TriangleMesh> hulls);
/// Of the stuff that it is made of, m³. A surface that is not closed is taken for a thin shell.
float volume_of(const TriangleMesh& mesh);

}  // namespace diorama::make
