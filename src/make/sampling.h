#pragma once

#include <functional>

#include "assets/models/model.h"
#include "assets/splats/splat_set.h"

namespace diorama::make {

struct SurfacePoint {
  vec3 position;
  size_t first = 0;  ///< Its triangle's place among the indices.
  vec3 shares;       ///< Of that triangle's corners.
};

float area_of(const TriangleMesh& mesh);
/// About `count` points, evenly spread over a mesh.
std::vector<SurfacePoint> spread_over(const TriangleMesh& mesh, size_t count);

/// What a white matt surface with this normal shows, in linear light.
using Lighter = std::function<vec3(vec3 normal)>;

/// A model at rest as about `count` flat splats, in its own colours or else lit.
assets::SplatSet splats_of(const assets::Model& model, size_t count, const Lighter& light = {});

}  // namespace diorama::make
