#pragma once

// Worlds built in code, for the tests and the benchmarks.

#include <diorama/diorama.h>

#include <functional>

#include "assets/models/model.h"
#include "support/folder.h"
#include "support/inputs/splats.h"

namespace diorama::test {

/// A description, and the folder that holds its files. It starts as an endless floor.
struct Draft {
  Draft();

  Index add_file(AssetKind kind, const std::string& name, ByteView bytes);
  Index add_splats(std::span<const Splat> splats);
  Index add_model(const assets::Model& model);
  /// A tone that ends after this long.
  Index add_sound(AssetKind kind, float hertz, float seconds);

  void set_place(std::span<const Splat> splats);
  void set_ground(const TriangleMesh& mesh);
  /// A loose box, drawn from `asset` if one is given. Valid until the next thing is added.
  Thing& add_box(const std::string& id, vec3 base, vec3 size = vec3(0.5F), Index asset = no_index);
  /// The thing `ride`, at the origin, with a seat, grips and rests. Its joints are `steering`,
  /// `spin`, `travel` and `lever`.
  Thing& add_vehicle(Vehicle::Kind kind, float mass = 350);

  Load start(Engine& engine, LoadOptions options = {}) const;
  /// Loads it in an engine of its own, patiently.
  World play(LoadOptions options = {}, unsigned threads = 2) const;

  Folder folder;
  Description description;
};

Engine headless_engine(EngineOptions options = {});

/// A grid of squares over x and z, two triangles each. It is level at 0 without `height`.
TriangleMesh grid_mesh(vec2 min, vec2 max, glm::ivec2 cells,
                       const std::function<float(vec2)>& height = {});
void add_block(TriangleMesh& mesh, vec3 corner, vec3 opposite);
/// A cube of one metre, standing on the origin.
assets::Model cube_model(assets::Material material);
/// The same with a noisy texture of this many pixels a side.
assets::Model textured_cube(uint32_t side, uint64_t seed = 1);
assets::Material unlit(vec4 colour);

/// A round track through `places` places, on ground that comes by piece, and a motorbike on it.
void make_lap(Draft& scene, size_t places, size_t points_each, float radius);
/// Steers `ride` round that track at full throttle.
void steer_lap(World& world, float radius);
/// A row of boxes 10 m apart along +z, each with a model and a sound of its own.
void make_street(Draft& scene, size_t boxes, uint32_t texture_side);

}  // namespace diorama::test
