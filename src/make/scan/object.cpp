// A thing by itself on the plain floor.

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/splat_files/spz.h"
#include "formats/package/writer.h"
#include "make/hulls.h"
#include "make/scan/look.h"
#include "make/scan/world.h"
#include "scene/rules.h"

namespace diorama::make::scan {
namespace {

namespace package = formats::package;
using io::JsonText;

/// Outside these lengths a thing is hard to see or to walk round, metres.
constexpr float smallest = 0.1F;
constexpr float largest = 12;

/// Where the player sees all of a thing that stands at the origin's -z, with a level gaze.
float viewing_distance(vec3 size) {
  constexpr float sees_floor_from = 2.6F;
  return size.z / 2 +
         std::max({sees_floor_from, 1.7F * (size.y - package::usual_eye_height), size.x});
}

Result<JsonText> write_forms(Job& job, const StoodThing& thing, const std::string& folder) {
  if (job.scan.model) {
    job.files[folder + "thing.glb"] =
        DIORAMA_TRY(assets::placed_glb(job.scan.glb, thing.placement));
    return JsonText::object(
        {{"mesh", JsonText::object({{"file", folder + "thing.glb"},
                                    {"triangles", job.scan.model->triangles}})}});
  }
  const assets::SplatSet set = std::exchange(job.scan.set, {});
  job.report.warnings.append_range(assets::lost_in_spz(set));
  job.files[folder + "thing.spz"] = assets::encode_spz(set.splats, options_for(set));
  return JsonText::object({{"splat", JsonText::object({{"file", folder + "thing.spz"},
                                                       {"points", set.splats.size()}})}});
}

}  // namespace

StoodThing stand_thing(assets::SplatSet& set, vec3 up, float scale, std::optional<float> height,
                       Workers& workers) {
  const quat turn = turn_to_upright(up);
  std::vector<Splat> firm = some_of(set.splats, 30'000);
  const float faint = 0.3F * std::ranges::max(firm, {}, &Splat::opacity).opacity;
  std::erase_if(firm, [&](const Splat& splat) { return splat.opacity < faint; });
  std::vector<vec3> points = some_centres(firm, SIZE_MAX);
  for (vec3& point : points) {
    point = turn * point;
  }
  Bounds box = core_of(points, 0.001F);
  // A thing that is flat still needs a body.
  const vec3 lacking = glm::max(0.01F * glm::length(box.size()) + 1e-6F - box.size(), 0.0F);
  box = {box.min - lacking / 2.0F, box.max + lacking / 2.0F};
  scale = height ? *height / box.size().y : scale;
  for (int corner = 0; corner < 8 && lacking != vec3(0); ++corner) {
    points.push_back(box.corner(corner));
  }
  for (vec3& point : points) {
    point = (glm::clamp(point, box.min, box.max) - box.base()) * scale;
    point.y = point.y < 0.04F * box.size().y * scale ? 0 : point.y;
  }
  const Placement placement{to_public(-box.base() * scale), to_public(turn), scale};
  assets::transform(set, scene::transform_of(placement), workers);
  return {placement, box.size() * scale, hull_of(points)};
}

Result<> make_object(Job& job, const Upright& upright) {
  constexpr float density = 100;  // kg/m³ of its box, as for furniture
  MakeReport& report = job.report;
  if (!job.scan.model) {
    drop_floaters(job.scan.set, job.workers);
    report.floaters = report.points - job.scan.set.splats.size();
  }
  job.begin("points", 0.4F);
  report.scale = job.scan.scale.value_or(1);
  report.baked = true;
  const StoodThing thing =
      stand_thing(job.scan.set, upright.up, report.scale, std::nullopt, job.workers);
  const float length = std::max({thing.size.x, thing.size.y, thing.size.z});
  const std::string advice = text("try --scale {:.3g}, which makes it 1 m", report.scale / length);
  if (length > 1000 || length < 0.005F) {
    return fail("would be a thing {:.3g} m long: {}", length, advice);
  }
  job.warn_if(
      length < smallest || length > largest,
      text("the thing is {:.3g} m long, which is odd: if it is not in metres, {}", length, advice));
  report.floor = -thing.placement.position.y;
  const float away = viewing_distance(thing.size);
  const vec3 position(0, 0, -std::ceil(away * 10) / 10);
  report.bounds = to_public(scene::box_at({position}, thing.size));
  const vec3 feet = to_glm(job.options.spawn_at.value_or(Vec3())) * vec3(1, 0, 1);
  report.spawn = {to_public(feet),
                  job.options.facing.value_or(std::round(heading_of(position - feet)))};

  const std::string id = slug_of(job.name());
  const std::string folder = text("things/{}/", id);
  const JsonText forms = DIORAMA_TRY(write_forms(job, thing, folder));
  job.files[folder + "hull.glb"] = DIORAMA_TRY(assets::encode_glb(assets::bare_model(thing.hull)));
  report.collision_triangles = thing.hull.indices.size() / 3;
  const JsonText place =
      package::plain_place(report.spawn, std::max(17.0F, glm::length(feet) + 3 * away), daylight());
  const float mass = std::clamp(
      std::round(density * thing.size.x * thing.size.y * thing.size.z * 10) / 10, 0.1F, 1e6F);
  std::vector<Finding> errors;
  // One that would topple stays where it is put.
  for (const char* kind : {"dynamic", "static"}) {
    const JsonText body = JsonText::object(
        {{"kind", kind}, {"shape", "hull"}, {"hull", folder + "hull.glb"}, {"mass", mass}});
    const JsonText record =
        json_of(package::NewThing{id, job.name(), position, 0, thing.size, "floor", forms,
                                  job.scan.model ? "mesh" : "splat", body})
            .add("diorama", JsonText::object({{package::made_mark, true}}));
    errors = DIORAMA_TRY(job.try_record(place, JsonText::list({record})));
    if (errors.empty()) {
      return {};
    }
  }
  return std::unexpected(job.cannot_repair(errors.front()));
}

}  // namespace diorama::make::scan
