#include "make/scan/collision/collider.h"

#include <unordered_set>

#include "make/cells.h"
#include "make/sampling.h"

namespace diorama::make::scan {

Fit fit_collider(const TriangleMesh& mesh, std::span<const Splat> splats) {
  const std::vector<vec3> centres = some_centres(splats, 300'000);
  const float side = std::max(glm::length(core_of(centres, 0.02F).size()) / 80, 1e-3F);
  // A cell counts if a point is in it, or within half a cell of it.
  std::unordered_set<uint64_t> near;
  for (const vec3 centre : centres) {
    for (int corner = 0; corner < 8; ++corner) {
      near.insert(cell_key(Bounds{centre - side / 2, centre + side / 2}.corner(corner), side));
    }
  }
  const std::vector<SurfacePoint> points = spread_over(mesh, 20'000);
  Fit best;
  for (int choice = 0; choice < 16; ++choice) {
    const vec3 signs = Bounds{vec3(1), vec3(-1)}.corner(choice % 8);
    const mat3 axes = choice < 8 ? mat3(1) : mat3(x_axis, z_axis, y_axis);
    const mat3 flip(axes[0] * signs.x, axes[1] * signs.y, axes[2] * signs.z);
    float share = 0;
    for (const SurfacePoint& point : points) {
      share += near.contains(cell_key(flip * point.position, side)) ? 1.0F / points.size() : 0;
    }
    // Mirrors are rare, and a near tie goes to what is usual.
    best =
        share > best.share * (glm::determinant(flip) < 0 ? 1.1F : 1.02F) ? Fit{flip, share} : best;
  }
  return best;
}

}  // namespace diorama::make::scan
