#pragma once

#include "assets/splat_set.h"

namespace diorama::make::scan {

using assets::Splat;

/// Copies the splats that lie on surfaces: those with enough others round them, and not the sky.
std::vector<Splat> without_floaters(std::span<const Splat> all);

/// The box that holds all but this share of the points at each end of each axis.
Bounds core_of(std::span<const vec3> points, float share);
/// At most `most` of the centres, evenly spread through the list.
std::vector<vec3> some_centres(std::span<const Splat> splats, size_t most);

/// A point that stands for some of a surface.
struct Sample {
  vec3 position;
  vec3 normal;  ///< Either way round. Its length says how flat the surface is, from 0 to 1.
  float area;
};

std::vector<Sample> sample_surfaces(std::span<const Splat> splats);

struct Upright {
  vec3 up = y_axis;
  float floor = 0;  ///< Along `up`.
  float up_confidence = 0;
  float floor_confidence = 0;
};

/// With `given`, only the floor is looked for. An axis is still corrected for a slight tilt.
Upright find_upright(std::span<const Sample> samples, std::optional<vec3> given);

/// The least turn that brings `up` to +y, after half a turn about x if it points down.
quat turn_to_upright(vec3 up);

}  // namespace diorama::make::scan
