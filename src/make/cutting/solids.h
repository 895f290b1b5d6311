#pragma once

#include "make/cutting/selection.h"

// The collision of a place that loses an object, and of the object.
namespace diorama::make::cutting {

/// Presses the object's part of a mesh flat against the floor, so that a closed mesh stays closed.
/// Nothing if no part of it is the object's.
std::optional<TriangleMesh> without_object(const TriangleMesh& mesh, const Selection& selection);
/// The same for a height map. Returns whether it has changed.
bool level_under_object(std::span<float> heights, const HeightGrid& grid,
                        const Selection& selection);
/// What of a mesh is over or under a box, with a fence along the box's sides.
TriangleMesh fenced_in(const TriangleMesh& mesh, const Region& region);

/// An object that has been lifted out, with the middle of its base at the origin.
struct Figure {
  Pose pose;  ///< In the world.
  vec3 size;
  std::vector<TriangleMesh> hulls;
  float area = 0;  ///< Of its surface, m².
};

/// `splats` are the selected ones, and are not none.
Figure figure_of(std::span<const Splat> splats, const Selection& selection);

}  // namespace diorama::make::cutting
