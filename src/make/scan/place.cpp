// A room or open ground: its frame, what is solid, where the player starts, and the repairs.

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/models/simplify.h"
#include "formats/package/writer.h"
#include "make/scan/collision/collider.h"
#include "make/scan/look.h"
#include "make/scan/standing.h"
#include "make/scan/world.h"
#include "physics/shape.h"
#include "scene/rules.h"

namespace diorama::make::scan {
namespace {

namespace package = formats::package;
using io::JsonText;

constexpr int most_repairs = 8;

void add_to(TriangleMesh& mesh, const TriangleMesh& more) {
  for (const uint32_t index : more.indices) {
    mesh.indices.push_back(mesh.positions.size() + index);
  }
  mesh.positions.append_range(more.positions);
}

/// A post that keeps the walker from a spot.
TriangleMesh post_at(vec3 feet) {
  TriangleMesh post{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
  for (int corner = 0; corner < 8; ++corner) {
    post.positions.push_back(feet + Bounds{{-0.4F, -1, -0.4F}, {0.4F, 3, 0.4F}}.corner(corner));
  }
  return post;
}

class PlaceMaker {
 public:
  PlaceMaker(Job& job, const Form& form) : job_(job), report_(job.report), form_(form) {}

  Result<> make(Surfaces surfaces, const Upright& upright) {
    DIORAMA_TRY(set_frame(surfaces, upright));
    DIORAMA_TRY(take_given_collision(surfaces));
    drawing_ =
        DIORAMA_TRY(pack_place(job_, bake_, [&] { return make_solid(std::move(surfaces)); }));
    for (int repairs = 0;; ++repairs) {
      const std::vector<Finding> errors =
          DIORAMA_TRY(job_.try_record(DIORAMA_TRY(write_place()), JsonText::list()));
      if (errors.empty()) {
        return {};
      }
      if (repairs == most_repairs || !DIORAMA_TRY(repair(errors))) {
        return std::unexpected(job_.cannot_repair(errors.front()));
      }
    }
  }

 private:
  /// What a `fileTransform` can express is left out of the files, so that an SPZ stays as it is.
  Result<> set_frame(const Surfaces& surfaces, const Upright& upright) {
    // Within this, an SPZ's positions keep their usual steps.
    constexpr float near_origin = 1000;
    const float scale = report_.scale;
    const quat turn = turn_to_upright(upright.up);
    const vec3 middle = core_of(some_centres(surfaces.some, 50'000), 0.5F).centre();
    const vec3 shift = glm::length(middle) * scale > near_origin ? glm::round(middle) : vec3(0);
    for (int axis = 0; axis < 3; ++axis) {
      report_.offset[axis] += shift[axis];
    }
    report_.floor = (upright.floor - glm::dot(shift, upright.up)) * scale;
    report_.floor_confidence = upright.floor_confidence;
    job_.warn_if(upright.floor_confidence < 0.3F,
                 "no level floor stands out, so its height is that of the middle of the ground");
    to_world_ = {to_public(-(turn * shift) * scale - y_axis * report_.floor), to_public(turn),
                 scale};
    if (!std::ranges::all_of(surfaces.solid, [&](const Splat& splat) {
          return within_reach((splat.centre - shift) * scale);
        })) {
      return fail("reaches more than 1,000 km at a scale of {}", scale);
    }
    // An SPZ's sizes suit metres, so a unit that is far from one goes into the points.
    const bool rescaled = job_.scan.spz.empty() && (scale > 4 || scale < 0.25F);
    report_.baked = upright.up.x != 0 || upright.up.z != 0;
    if (report_.baked || rescaled || job_.scan.model || shift != vec3(0)) {
      bake_ = to_world_;
    } else {
      transform_ = {scale, upright.up.y < 0, -report_.floor};
    }
    return {};
  }

  Result<> take_given_collision(const Surfaces& surfaces) {
    constexpr size_t many_triangles = 100'000;
    if (job_.scan.collider) {
      const Fit found = fit_collider(*job_.scan.collider, surfaces.some);
      job_.warn_if(
          found.share < 0.3F,
          text("only {:.0f}% of the collider lies at the points, however it is flipped: it may "
               "belong to another scan, or be in another unit",
               100 * found.share));
      given_ = transformed(*job_.scan.collider, scene::transform_of(to_world_) * mat4(found.flip));
    } else if (job_.scan.model) {
      given_ = transformed(job_.scan.model->surface(), scene::transform_of(to_world_));
      given_ = given_->indices.size() > 3 * many_triangles ? assets::simplified(*given_, 0.01F)
                                                           : *given_;
    }
    given_shape_ = given_ ? DIORAMA_TRY(physics::mesh_shape(*given_)) : physics::Shape();
    return {};
  }

  Result<> make_solid(Surfaces surfaces) {
    const Pose pose = scene::pose_of(to_world_);
    for (Splat& splat : surfaces.solid) {
      splat.centre = pose * (splat.centre * to_world_.scale);
      splat.size *= to_world_.scale;
      splat.rotation = pose.rotation * splat.rotation;
    }
    std::vector<vec3> dense = some_centres(surfaces.some, SIZE_MAX);
    for (vec3& centre : dense) {
      centre = pose * (centre * to_world_.scale);
    }
    report_.bounds = to_public(core_of(dense, 0.002F));
    volume_ = std::make_unique<Volume>(surfaces.solid, dense, report_.kind == "room");
    surfaces = {};
    return find_floor(false);
  }

  /// Also picks the spots to start at, and makes the collision round the best.
  Result<> find_floor(bool wary) {
    ground_ = find_ground(*volume_, wary);
    if (ground_.empty()) {
      return std::unexpected(job_.cannot_repair({.message = "it has nothing like a floor"}));
    }
    if (!given_) {
      widen_doorways(*volume_, ground_);
    }
    if (const std::optional<Vec3> at = job_.options.spawn_at) {
      const std::optional<Standing> spot = standing_at(*volume_, ground_, to_glm(*at));
      if (!spot) {
        return fail("has no floor at or under the spawn {},{},{}", at->x, at->y, at->z);
      }
      spots_ = {*spot};
    } else {
      spots_ = find_standings(*volume_, ground_, !job_.scan.model || report_.kind == "room");
    }
    if (spots_.empty()) {
      return std::unexpected(
          job_.cannot_repair({.message = "there is no spot with room to stand"}));
    }
    make_collision();
    return {};
  }

  void make_collision() {
    constexpr float ragged_top = 0.4F;
    vec3& feet = spots_.front().feet;
    if (given_) {
      const auto floor = given_shape_.cast(feet + y_axis, -y_axis, 3);
      feet = floor ? floor->point : feet;
      solid_ = *given_;
    } else {
      solid_ = collision_of(*volume_, ground_, feet,
                            report_.kind == "room" ? report_.bounds.max.y - ragged_top : infinity);
    }
    has_tray_ = false;
  }

  /// False if there is nothing left to try.
  Result<bool> repair(std::span<const Finding> errors) {
    const std::string& kind = errors.front().kind;
    if (kind == "spawn" && !given_ && !job_.options.spawn_at && !std::exchange(is_cleared_, true)) {
      clear_standing_room(*volume_, ground_, spots_.front().feet);
      make_collision();
    } else if (kind == "spawn" && spots_.size() > 1) {
      is_cleared_ = false;
      spots_.erase(spots_.begin());
      make_collision();
    } else if (kind == "collision" && !given_ && !std::exchange(is_wary_, true)) {
      DIORAMA_TRY(find_floor(true));
    } else if (kind == "fall" && given_ && !std::exchange(has_tray_, true)) {
      add_to(solid_, tray_for(*volume_));
    } else {
      for (const Finding& error : errors) {
        add_to(solid_, error.kind == "fall" ? post_at(to_glm(error.position)) : TriangleMesh());
      }
      return kind == "fall";
    }
    return true;
  }

  /// Writes the files that depend on the spawn and the collision, and returns the record's `place`.
  Result<JsonText> write_place() {
    constexpr size_t headings = 72;
    const Standing& spot = spots_.front();
    const Placement placement = placement_of(transform_);
    const vec3 eye = spot.feet + y_axis * package::usual_eye_height;
    Picture view = DIORAMA_TRY(panorama_of(drawing_.preview, placement, eye, job_.workers));
    report_.spawn = {to_public(spot.feet), job_.options.facing.value_or(fullest_heading(
                                               view, depths_round(*volume_, eye, headings)))};
    const bool has_sky = report_.kind == "open" || (form_.is_closed && form_.outdoors > 0.35F);
    job_.files[package::panorama_file] =
        DIORAMA_TRY(assets::encode_lossless_webp(backdrop_for(view, has_sky)));
    job_.files[package::collision_file] = DIORAMA_TRY(assets::encode_glb(
        assets::bare_model(transformed(solid_, glm::inverse(scene::transform_of(placement))))));
    report_.collision_triangles = solid_.indices.size() / 3;
    // A fence holds the walker in whatever its shape; a circle is softer, where one suits.
    const bool is_round = report_.kind == "open" && spot.radius > 1 && !job_.scan.model &&
                          ground_.size() == 1 && pi * spot.radius * spot.radius > 0.7F * spot.area;
    JsonText place = json_of(package::NewPlace{
        drawing_.forms, job_.scan.model ? "mesh" : "splat", transform_, package::panorama_file,
        report_.spawn, report_.bounds, is_round ? std::optional(spot.radius) : std::nullopt,
        job_.scan.model ? daylight() : light_of(std::move(view))});
    if (report_.offset != std::array<double, 3>{}) {
      place.add("diorama", JsonText::object({{"offset", JsonText::list_of(report_.offset)}}));
    }
    return place;
  }

  Job& job_;
  MakeReport& report_;
  Form form_;
  Placement to_world_;  ///< From the scan's frame. It is `bake_`, or else `transform_`.
  Placement bake_;
  FileTransform transform_;
  std::optional<TriangleMesh> given_;  ///< The collider or the model, in the world's frame.
  physics::Shape given_shape_;
  std::unique_ptr<Volume> volume_;
  Ground ground_;
  std::vector<Standing> spots_;
  TriangleMesh solid_;
  Drawing drawing_;
  bool is_cleared_ = false;
  bool is_wary_ = false;
  bool has_tray_ = false;
};

}  // namespace

Result<> make_place(Job& job, Surfaces surfaces, const Upright& upright, const Form& form) {
  return PlaceMaker(job, form).make(std::move(surfaces), upright);
}

}  // namespace diorama::make::scan
