#pragma once

#include "render/cpu/simd.h"
#include "render/cpu/triangles.h"

namespace diorama::render::cpu {

// What a mesh is like at eight points: its interpolated vertices and its material. mesh.wgsl has
// the same maths.

/// A triangle as one tile sees it. Its planes start at the tile's corner.
struct Face {
  /// Each holds a plane's slopes and start, for eight values over their depth.
  using Planes = std::array<std::array<float, lanes>, 3>;

  // NOLINTNEXTLINE(modernize-use-equals-default): that would clear the planes of every face
  Face() {}

  const Triangle* triangle = nullptr;
  mat3 weights;  ///< Of each corner, over depth.
  bool front = true;
  bool has_planes = false;
  Planes shape;  ///< 1, the second coordinates, the normal and the first coordinates.
  Planes looks;  ///< The colour and the tangent.

  void make_planes();
};

/// Points on faces that have one material.
struct Points {
  std::array<const Face*, lanes> faces;  ///< They have their planes.
  Floats x;                              ///< From the tile's corner.
  Floats y;
};

struct Surface {
  Floats depth;
  Quad base;
  Triple face;  ///< The normal before any normal map.
  Triple normal;
  Triple glow;
  Floats metallic;
  Floats roughness;
  Floats occlusion;
  Floats covered;  ///< Glass is a faint veil of its own colour, with its reflections whole.
};

/// Without `lit`, only the depth and the base colour.
Surface surface_at(const Points& points, const assets::Material& material, bool lit);

/// Which of a face's points are not cut out. `corner` is the tile's.
Mask uncut(Face& face, Floats x, Floats y, vec2 corner);

}  // namespace diorama::render::cpu
