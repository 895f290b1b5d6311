#include "make/hulls.h"

#include <coacd/coacd.h>
#include <dlfcn.h>

#include <algorithm>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "make/sampling.h"
#include "physics/shape.h"

namespace diorama::make {
namespace {

constexpr int most_hulls = 24;

float enclosed_from(const TriangleMesh& mesh, vec3 origin) {
  double sum = 0;
  for (size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
    const auto corner = [&](size_t which) {
      return mesh.positions[mesh.indices[at + which]] - origin;
    };
    sum += glm::determinant(mat3(corner(0), corner(1), corner(2))) / 6;
  }
  return std::abs(static_cast<float>(sum));
}

}  // namespace

TriangleMesh hull_of(std::span<const vec3> points) {
  const physics::Shape shape = physics::hull_shape(points);
  TriangleMesh hull{shape.triangles({shape.bounds().min - 1.0F, shape.bounds().max + 1.0F})};
  hull.indices.assign_range(std::views::iota(size_t{0}, hull.positions.size()));
  return hull;
}

Result<std::vector<TriangleMesh>> hulls_of(const TriangleMesh& mesh) {
  // It brings OpenVDB and twenty more libraries, which no other command should wait for.
  void* library = dlopen("lib_coacd.so", RTLD_NOW);
  if (library == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps its message for each thread
    return fail("several hulls need the CoACD library: {}", std::string(dlerror()));
  }
  const auto set_level =
      reinterpret_cast<decltype(&CoACD_setLogLevel)>(dlsym(library, "CoACD_setLogLevel"));
  const auto run = reinterpret_cast<decltype(&CoACD_run)>(dlsym(library, "CoACD_run"));
  const auto release =
      reinterpret_cast<decltype(&CoACD_freeMeshArray)>(dlsym(library, "CoACD_freeMeshArray"));
  if (set_level == nullptr || run == nullptr || release == nullptr) {
    return fail("several hulls need version 1.0 of the CoACD library");
  }
  std::vector<glm::dvec3> positions(mesh.positions.begin(), mesh.positions.end());
  std::vector<int> indices(mesh.indices.begin(), mesh.indices.end());
  set_level("off");
  // A coarser search than CoACD's own, for speed.
  constexpr double concavity = 0.06;
  const CoACD_MeshArray parts =
      run({&positions[0].x, positions.size(), indices.data(), indices.size() / 3}, concavity,
          most_hulls, preprocess_auto, /*prep_resolution=*/50, /*sample_resolution=*/2000,
          /*mcts_nodes=*/12, /*mcts_iteration=*/60, /*mcts_max_depth=*/2, /*pca=*/false,
          /*merge=*/true, /*decimate=*/false, /*max_ch_vertex=*/64, /*extrude=*/false,
          /*extrude_margin=*/0.01, apx_ch, /*seed=*/1, /*real_metric=*/false);
  std::vector<TriangleMesh> hulls;
  for (const CoACD_Mesh& part : std::span(parts.meshes_ptr, parts.meshes_count)) {
    const std::span corners(reinterpret_cast<const glm::dvec3*>(part.vertices_ptr),
                            part.vertices_count);
    hulls.push_back(hull_of(std::vector<vec3>(corners.begin(), corners.end())));
  }
  release(parts);
  return hulls;
}

Result<Bytes> hull_file(std::span<const TriangleMesh> hulls) {
  assets::Model model;
  for (const TriangleMesh& hull : hulls) {
    assets::Model one = assets::bare_model(hull);
    model.nodes.push_back({.mesh = static_cast<int>(model.meshes.size())});
    model.meshes.push_back(std::move(one.meshes.front()));
    model.materials = std::move(one.materials);
  }
  model.measure();
  return assets::encode_glb(model);
}

float volume_of(const TriangleMesh& mesh) {
  constexpr float shell = 0.004F;  // metres
  const Bounds box = Bounds::of(mesh.positions);
  const float enclosed = enclosed_from(mesh, box.centre());
  // A closed surface encloses the same from wherever it is measured.
  const bool closed = std::ranges::all_of(std::array{0, 3, 5, 6}, [&](int corner) {
    return std::abs(enclosed_from(mesh, box.corner(corner)) - enclosed) < 0.1F * enclosed;
  });
  const float most = enclosed_from(hull_of(mesh.positions), box.centre());
  return std::min(closed ? enclosed : shell * area_of(mesh), most);
}

}  // namespace diorama::make
