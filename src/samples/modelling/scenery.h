#pragma once

#include "assets/splat_files/spz.h"
#include "core/workers.h"
#include "samples/modelling/baker.h"
#include "samples/modelling/meshes.h"

namespace diorama::samples {

/// A soft darkening of what a loose thing stands on, which keeps it from seeming to float.
/// It stays when the thing moves, so it is fainter than a shadow.
struct Footprint {
  Pose pose;
  vec2 reach;  ///< Along the thing's x and z, metres.
};

/// All that does not move in a place, before it is lit.
struct Scenery {
  Assembly drawn;
  /// Leaves, blades and petals: single splats that are yet to be lit. Their colours are albedos.
  std::vector<assets::Splat> flecks;
  /// Splats that give their own light, in display values.
  std::vector<assets::Splat> glows;
  std::vector<Footprint> footprints;
  TriangleMesh shadow_casters;
  TriangleMesh collision;
  /// False for a point that nobody can see, which gets no splat.
  std::function<bool(vec3)> in_sight = [](vec3) { return true; };

  /// Drawn and casts shadows, but bodies pass through it.
  void add_trim(const Shape& shape, const Finish& finish) {
    drawn.push_back({shape, finish});
    add_facets(shadow_casters, shape);
  }

  void add_solid(const Shape& shape, const Finish& finish) {
    add_trim(shape, finish);
    add_facets(collision, shape);
  }
};

/// Covers the scenery with flat splats that carry the baker's light.
std::vector<assets::Splat> scatter(const Scenery& scenery, const Baker& baker, Workers& workers);

/// A summer sky over wooded hills, all the way round. The middle column looks along -z.
/// `sun_direction` is where its light travels.
Picture countryside_panorama(vec3 sun_direction, Workers& workers);

}  // namespace diorama::samples
