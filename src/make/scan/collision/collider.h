#pragma once

#include "make/scan/scan.h"

namespace diorama::make::scan {

struct Fit {
  mat3 flip{1};
  float share = 0;  ///< Of the mesh's surface that lies at the points.
};

/// The change of axes that lays a mesh on a scan. Their boxes do not settle it: rooms are boxes.
Fit fit_collider(const TriangleMesh& mesh, std::span<const Splat> splats);

}  // namespace diorama::make::scan
