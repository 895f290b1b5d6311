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
  lite.splats.reserve(cloud.count * share + parts.size());
  for (const assets::SplatSet& part : parts) {
    lite.splats.append_range(part.splats);
  }
  return lite;
}

/// What is made of the lite copy: its file, and the points that the panorama is drawn from.
struct Lite {
  Bytes spz;
  assets::SplatCloud preview;
};

Result<Lite> lite_of(Bytes spz, Workers& workers) {
  const assets::SplatSet set =
      lite_copy(DIORAMA_TRY(assets::decode_spz(std::move(spz), workers)), workers);
  return Lite{assets::encode_spz(set.splats, options_for(set)),
              assets::make_cloud(set.splats, options_for(set), workers)};
}

Drawing write_points(Job& job, Bytes spz, Lite lite) {
  job.report.lite_points = lite.preview.count;
  job.files[package::points_file] = std::move(spz);
  job.files[package::lite_points_file] = std::move(lite.spz);
  const JsonText form = JsonText::object({{"file", package::points_file},
                                          {"points", job.report.points},
                                          {"lite", package::lite_points_file},
                                          {"litePoints", job.report.lite_points}});
  return {JsonText::object({{"splat", form}}),
          std::make_shared<assets::SplatCloud>(std::move(lite.preview))};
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
  if (!job.scan.model) {
    set = {};
  }

  job.begin("collision", 0.4F);
  Result<> solid;
  Result<Lite> lite;
  // A file that is kept as it is leaves the memory to make its lite copy meanwhile.
  const bool is_kept = !job.scan.model && plain.empty();
  job.workers.for_each(2, [&](size_t task) {
    if (task == 1) {
      solid = make_solid();
    } else if (is_kept) {
      lite = lite_of(spz, job.workers);
    } else if (!plain.empty()) {
      spz = assets::gzipped_spz(plain);
    }
  });
  DIORAMA_TRY(solid);

  job.begin("lite", 0.7F);
  if (job.scan.model) {
    const JsonText forms = DIORAMA_TRY(write_model(job, *job.scan.model, bake));
    return Drawing{forms, std::make_shared<assets::SplatCloud>(
                              assets::make_cloud(set.splats, options_for(set), job.workers))};
  }
  if (!is_kept) {
    lite = lite_of(std::move(plain), job.workers);
  }
  return lite.transform(
      [&](Lite& made) { return write_points(job, std::move(spz), std::move(made)); });
}

}  // namespace diorama::make::scan
