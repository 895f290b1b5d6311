#include "make/scan/world.h"

#include <algorithm>

#include "assets/gltf.h"
#include "assets/image.h"
#include "assets/spz.h"
#include "formats/package/writer.h"
#include "make/scan/collider.h"
#include "make/scan/look.h"
#include "make/scan/volume.h"
#include "physics/shape.h"
#include "scene/rules.h"

namespace diorama::make::scan {
namespace {

namespace package = formats::package;
using io::JsonText;

constexpr const char* panorama_file = "place/panorama.webp";
constexpr const char* lite_file = "place/place.lite.spz";
constexpr size_t fewest_points = 50;
constexpr size_t most_lite_points = 500'000;
constexpr float unsure = 0.6F;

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

class Maker {
 public:
  Maker(Scan scan, const MakeOptions& options, Workers& workers)
      : scan_(std::move(scan)), options_(options), workers_(workers) {
    report_.scale = scan_.scale.value_or(1);
    report_.points = scan_.set.splats.size();
  }

  Result<MadeWorld> make() {
    if (report_.points < fewest_points) {
      return fail("has {} points, which is too few to be a place", report_.points);
    }
    begin("floaters", 0.1F);
    std::vector<Splat> surfaces = without_floaters(scan_.set.splats);
    report_.floaters = report_.points - surfaces.size();
    const mat3 flip = scan_.collider ? fit(*scan_.collider, surfaces) : mat3(1);
    begin("up", 0.2F);
    DIORAMA_TRY(stand_up(surfaces));
    begin("collision", 0.35F);
    DIORAMA_TRY(make_solid(std::move(surfaces), flip));
    begin("points", 0.6F);
    const auto cloud = std::make_shared<assets::SplatCloud>(DIORAMA_TRY(write_points()));
    begin("light", 0.85F);
    DIORAMA_TRY(write_look(cloud));
    write_record();
    return MadeWorld{std::move(files_), std::move(report_)};
  }

 private:
  void begin(std::string_view stage, float done) const {
    if (options_.on_progress) {
      options_.on_progress(stage, done);
    }
  }

  void warn_if(bool applies, std::string warning) {
    if (applies) {
      report_.warnings.push_back(std::move(warning));
    }
  }

  /// From the frame of the package's files to the world's.
  [[nodiscard]] Placement placement() const { return placement_of(transform_); }

  mat3 fit(const TriangleMesh& collider, std::span<const Splat> surfaces) {
    const Fit found = fit_collider(collider, surfaces);
    warn_if(found.share < 0.3F,
            text("only {:.0f}% of the collider lies at the points, however it is flipped: it may "
                 "belong to another scan, or be in another unit",
                 100 * found.share));
    return found.flip;
  }

  /// Brings the surfaces to the world's frame.
  Result<> stand_up(std::vector<Splat>& surfaces) {
    for (Splat& splat : surfaces) {
      splat.centre *= report_.scale;
      splat.size *= report_.scale;
      if (!within_reach(splat.centre)) {
        return fail("reaches more than 1,000 km at a scale of {}", report_.scale);
      }
    }
    const Upright found =
        find_upright(sample_surfaces(surfaces),
                     options_.up.transform([](Vec3 up) { return glm::normalize(to_glm(up)); }));
    turn_ = turn_to_upright(found.up);
    report_.up = to_public(found.up + 0.0F);
    report_.up_confidence = found.up_confidence;
    report_.floor = found.floor;
    report_.floor_confidence = found.floor_confidence;
    report_.baked = found.up.x != 0 || found.up.z != 0;
    transform_ = {report_.scale, !report_.baked && found.up.y < 0, -found.floor};
    warn_if(found.up_confidence < unsure, "which way is up is a guess: if it is wrong, give --up");
    warn_if(found.floor_confidence < unsure / 2,
            "no level floor stands out, so its height is that of the middle of the ground");
    for (Splat& splat : surfaces) {
      splat.centre = turn_ * splat.centre - y_axis * found.floor;
      splat.rotation = turn_ * splat.rotation;
    }
    return {};
  }

  void judge_size(const Bounds& core) {
    const float across = std::max(core.size().x, core.size().z);
    const bool small = across < 1.8F || (standing_.is_room && core.max.y < 1.85F);
    const bool large = across > 1000 || core.max.y > 120 || (standing_.is_room && core.max.y > 45);
    warn_if(small || large,
            text("the place is {:.3g} m across and {:.3g} m high, which is not of human size: give "
                 "--scale, in metres for each unit of the file",
                 across, core.max.y));
    warn_if(!small && standing_.clearance < 0.3F,
            "there is no spot with room to stand: check the scale and which way is up");
  }

  /// Returns it in the world's frame, and stands the spawn on it.
  Result<TriangleMesh> place_collider(TriangleMesh mesh, const mat3& flip) {
    for (vec3& position : mesh.positions) {
      position = turn_ * (flip * position * report_.scale) - y_axis * report_.floor;
    }
    const auto floor =
        DIORAMA_TRY(physics::mesh_shape(mesh)).cast(standing_.spawn + y_axis, -y_axis, 3);
    warn_if(!floor, "the collider has no floor under the spawn");
    standing_.spawn = floor ? floor->point : standing_.spawn;
    return mesh;
  }

  Result<> make_solid(std::vector<Splat> surfaces, const mat3& flip) {
    const Volume volume(surfaces);
    const Bounds core = core_of(some_centres(surfaces, 200'000), 0.002F);
    surfaces = {};
    const Ground ground = find_ground(volume);
    if (!std::ranges::contains(ground.inside.values, 1)) {
      return fail("has nothing like a floor: give --up or --scale, if it is a scan of a place");
    }
    standing_ = find_standing(volume, ground);
    judge_size(core);
    constexpr float ragged_top = 0.4F;
    const float eaves = standing_.is_room ? core.max.y - ragged_top : infinity;
    TriangleMesh solid = scan_.collider ? DIORAMA_TRY(place_collider(*scan_.collider, flip))
                                        : collision_of(volume, ground, standing_.spawn, eaves);
    // A fence holds the walker in whatever its shape; a circle is softer, where one suits.
    const float area = std::ranges::count(ground.inside.values, 1) * volume.cell * volume.cell;
    has_radius_ = !standing_.is_room && standing_.radius > 1 &&
                  (scan_.collider || pi * standing_.radius * standing_.radius > 0.7F * area);
    report_.kind = standing_.is_room ? "room" : "open";
    report_.bounds = to_public(core);
    report_.collision_triangles = solid.indices.size() / 3;
    const mat4 to_file = glm::inverse(scene::transform_of(placement()));
    for (vec3& position : solid.positions) {
      position = transform_point(to_file, position);
    }
    files_[package::collision_file] = DIORAMA_TRY(assets::encode_glb(assets::bare_model(solid)));
    return {};
  }

  Result<assets::SplatCloud> write_points() {
    if (report_.baked) {
      assets::transform(scan_.set, glm::mat4_cast(turn_), workers_);
    }
    Bytes& file = files_[package::points_file];
    file = report_.baked || scan_.spz.empty()
               ? assets::encode_spz(scan_.set.splats, options_for(scan_.set))
               : std::move(scan_.spz);
    scan_.set = {};
    assets::SplatCloud cloud = DIORAMA_TRY(assets::decode_spz(file, workers_));
    begin("lite", 0.75F);
    const assets::SplatSet lite = lite_copy(cloud, workers_);
    report_.lite_points = lite.splats.size();
    files_[lite_file] = assets::encode_spz(lite.splats, options_for(lite));
    return cloud;
  }

  Result<> write_look(std::shared_ptr<const assets::SplatCloud> cloud) {
    Picture panorama =
        DIORAMA_TRY(panorama_of(std::move(cloud), placement(),
                                standing_.spawn + y_axis * package::usual_eye_height, workers_));
    report_.spawn = {to_public(standing_.spawn), liveliest_heading(panorama)};
    files_[panorama_file] = DIORAMA_TRY(assets::encode_webp(panorama));
    light_ = light_of(std::move(panorama));
    return {};
  }

  void write_record() {
    const JsonText splat = JsonText::object({{"file", package::points_file},
                                             {"points", report_.points},
                                             {"lite", lite_file},
                                             {"litePoints", report_.lite_points}});
    const package::NewPlace place{
        splat,         transform_,     panorama_file,
        report_.spawn, report_.bounds, has_radius_ ? std::optional(standing_.radius) : std::nullopt,
        light_};
    const std::string name = options_.name.empty() ? scan_.name : options_.name;

    append(files_["world.json"],
           bytes_of(package::new_record(slug_of(name), name, report_.kind, place)
                        .add("things", JsonText::list())
                        .indented()));
  }

  Scan scan_;
  const MakeOptions& options_;
  Workers& workers_;
  quat turn_ = no_turn;
  FileTransform transform_;
  Standing standing_;
  bool has_radius_ = false;
  Light light_;
  io::FileSet files_;
  MakeReport report_;
};

}  // namespace

Result<MadeWorld> world_from(Scan scan, const MakeOptions& options, Workers& workers) {
  return Maker(std::move(scan), options, workers).make();
}

}  // namespace diorama::make::scan
