#include "make/scan/points.h"

#include "assets/gltf/gltf.h"
#include "assets/models/simplify.h"
#include "assets/splat_files/spz.h"
#include "formats/package/writer.h"
#include "scene/rules.h"

namespace diorama::make::scan {
namespace {

namespace package = formats::package;
using io::JsonText;

constexpr size_t most_lite_points = 500'000;
constexpr size_t most_lite_triangles = 500'000;
constexpr uint32_t lite_texture_side = 2048;

/// A quarter of the points, and no more than a phone draws well.
assets::SplatSet lite_copy(const assets::SplatCloud& cloud, Workers& workers) {
  const double share = std::min(0.25, static_cast<double>(most_lite_points) / cloud.count);
  std::vector<assets::SplatSet> parts(cloud.chunks.size());
  workers.for_each(parts.size(), [&](size_t chunk) {
    assets::SplatSet own;
    assets::unpack_chunk(cloud, cloud.chunks[chunk], own);
    own.degree = 0;
    own.harmonics.clear();
    parts[chunk] = assets::merged(own, std::max<size_t>(1, own.splats.size() * share));
  });
  assets::SplatSet lite{.antialiased = cloud.antialiased};
  for (const assets::SplatSet& part : parts) {
    lite.splats.append_range(part.splats);
  }
  return lite;
}

Result<JsonText> write_model(Job& job, const assets::Model& model, const Placement& bake) {
  job.files[package::mesh_file] = DIORAMA_TRY(assets::placed_glb(job.scan.glb, bake));
  JsonText form = JsonText::object({{"file", package::mesh_file}, {"triangles", model.triangles}});
  if (model.triangles > 2 * most_lite_triangles) {
    const assets::Model lite = assets::lighter(model, most_lite_triangles, lite_texture_side);
    job.files[package::lite_mesh_file] =
        DIORAMA_TRY(assets::placed_glb(DIORAMA_TRY(assets::encode_glb(lite)), bake));
    form.add("lite", package::lite_mesh_file).add("liteTriangles", lite.triangles);
  }
  return JsonText::object({{"mesh", form}});
}

}  // namespace

Packer::Packer(Job& job, const Placement& bake) : job_(job), bake_(bake) {
  assets::SplatSet set = std::exchange(job.scan.set, {});
  const mat4 matrix = scene::transform_of(bake);
  if (matrix != mat4(1)) {
    assets::transform(set, matrix, job.workers);
    job.scan.spz = {};
  }
  if (job.scan.model) {
    lite_ = std::move(set);
  } else if (job.scan.spz.empty()) {
    job.workers.for_each(2, [&](size_t task) {
      if (task == 0) {
        plain_ = assets::plain_spz(set.splats, options_for(set));
      } else {
        job.report.warnings.append_range(assets::lost_in_spz(set));
      }
    });
  }
  spz_ = std::move(job.scan.spz);
}

void Packer::compress() {
  if (!plain_.empty()) {
    spz_ = assets::gzipped_spz(plain_);
  }
}

Result<Drawing> Packer::finish() {
  JsonText forms;
  if (job_.scan.model) {
    forms = DIORAMA_TRY(write_model(job_, *job_.scan.model, bake_));
  } else {
    lite_ = lite_copy(DIORAMA_TRY(assets::decode_spz(
                          plain_.empty() ? spz_ : std::exchange(plain_, {}), job_.workers)),
                      job_.workers);
    job_.report.lite_points = lite_.splats.size();
    job_.files[package::points_file] = std::move(spz_);
    job_.files[package::lite_points_file] = assets::encode_spz(lite_.splats, options_for(lite_));
    forms =
        JsonText::object({{"splat", JsonText::object({{"file", package::points_file},
                                                      {"points", job_.report.points},
                                                      {"lite", package::lite_points_file},
                                                      {"litePoints", job_.report.lite_points}})}});
  }
  const assets::SplatSet lite = std::move(lite_);
  return Drawing{forms, std::make_shared<assets::SplatCloud>(
                            assets::make_cloud(lite.splats, options_for(lite), job_.workers))};
}

}  // namespace diorama::make::scan
