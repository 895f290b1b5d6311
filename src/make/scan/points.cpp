#include "assets/gltf/gltf.h"
#include "assets/models/simplify.h"
#include "assets/splat_files/spz.h"
#include "formats/package/writer.h"
#include "make/scan/world.h"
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

JsonText write_points(Job& job, Bytes spz, const assets::SplatSet& lite) {
  job.report.lite_points = lite.splats.size();
  job.files[package::points_file] = std::move(spz);
  job.files[package::lite_points_file] = assets::encode_spz(lite.splats, options_for(lite));
  return JsonText::object({{"splat", JsonText::object({{"file", package::points_file},
                                                       {"points", job.report.points},
                                                       {"lite", package::lite_points_file},
                                                       {"litePoints", job.report.lite_points}})}});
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

Result<Drawing> pack_place(Job& job, const Placement& bake,
                           const std::function<Result<>()>& make_solid) {
  job.begin("points", 0.3F);
  assets::SplatSet set = std::exchange(job.scan.set, {});
  Bytes spz = std::move(job.scan.spz);
  if (const mat4 matrix = scene::transform_of(bake); matrix != mat4(1)) {
    assets::transform(set, matrix, job.workers);
    spz.clear();
  }
  Bytes plain;  // An SPZ that is yet to be compressed.
  if (!job.scan.model && spz.empty()) {
    job.workers.for_each(2, [&](size_t task) {
      if (task == 0) {
        plain = assets::plain_spz(set.splats, options_for(set));
      } else {
        job.report.warnings.append_range(assets::lost_in_spz(set));
      }
    });
  }
  // A model's points serve as its preview.
  assets::SplatSet lite = job.scan.model ? std::move(set) : assets::SplatSet();
  set = {};

  job.begin("collision", 0.4F);
  Result<> solid;
  Result<> copied;
  const auto copy_lite = [&](Bytes file) {
    return assets::decode_spz(std::move(file), job.workers)
        .transform([&](const assets::SplatCloud& cloud) { lite = lite_copy(cloud, job.workers); });
  };
  // A file that is kept as it is leaves the memory to make its lite copy meanwhile.
  const bool is_kept = !job.scan.model && plain.empty();
  job.workers.for_each(2, [&](size_t task) {
    if (task == 1) {
      solid = make_solid();
    } else if (is_kept) {
      copied = copy_lite(spz);
    } else if (!plain.empty()) {
      spz = assets::gzipped_spz(plain);
    }
  });
  DIORAMA_TRY(solid);

  job.begin("lite", 0.7F);
  JsonText forms;
  if (job.scan.model) {
    forms = DIORAMA_TRY(write_model(job, *job.scan.model, bake));
  } else {
    DIORAMA_TRY(is_kept ? copied : copy_lite(std::exchange(plain, {})));
    forms = write_points(job, std::move(spz), lite);
  }
  return Drawing{forms, std::make_shared<assets::SplatCloud>(
                            assets::make_cloud(lite.splats, options_for(lite), job.workers))};
}

}  // namespace diorama::make::scan
