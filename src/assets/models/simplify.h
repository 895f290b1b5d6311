#pragma once

#include "assets/models/model.h"

namespace diorama::assets {

/// As few triangles as stay within `error` of these, in the mesh's units.
TriangleMesh simplified(const TriangleMesh& mesh, float error);

/// A copy with about this many triangles at most, and textures of this side at most.
Model lighter(Model model, size_t triangles, uint32_t texture_side);

/// Coarser triangles over the vertices of a model's primitives.
struct ModelLevels {
  struct Level {
    uint32_t first = 0;  ///< In `indices`.
    uint32_t count = 0;
    float error = 0;  ///< How far it strays, in the primitive's units.
  };

  /// For each mesh and each of its primitives, from fine to coarse.
  std::vector<std::vector<std::vector<Level>>> levels;
  std::vector<uint32_t> indices;
};

ModelLevels levels_of(const Model& model);

}  // namespace diorama::assets
