#include "make/scan/world.h"

#include <algorithm>

#include "formats/package/writer.h"
#include "make/sampling.h"

namespace diorama::make::scan {
namespace {

constexpr size_t fewest_points = 50;
constexpr size_t points_of_model = 600'000;
constexpr float usual_ceiling = 2.6F;
/// Ground that is less wide than this has no room for the walker, metres.
constexpr float least_across = 1.5F;

/// To three digits, so that it can be typed again.
float rounded(float value) {
  const double unit = std::pow(10.0, static_cast<double>(std::floor(std::log10(value)) - 2));
  return static_cast<float>(std::round(static_cast<double>(value) / unit) * unit);
}

/// Whether a room is plainly not in metres. A hall or a church can be high, and has furniture or
/// steps of the usual height.
bool is_out_of_scale(const Form& form) {
  constexpr float highest = 45;
  constexpr float highest_furniture = 1.4F;
  return form.ceiling < lowest_ceiling || form.ceiling > highest ||
         (form.ceiling > 7 && form.outdoors < 0.2F && form.furniture > highest_furniture &&
          form.furniture < 0.4F * form.ceiling);
}

/// A model's floor may be a thick slab, whose underside faces down.
float floor_of_model(const Surfaces& surfaces, const Upright& upright) {
  const auto rise_of = [&](const Splat& splat) {
    return glm::dot(splat.rotation * z_axis, upright.up);
  };
  Surfaces tops{.some = surfaces.some};
  const size_t down =
      std::erase_if(tops.some, [&](const Splat& splat) { return rise_of(splat) < -0.5F; });
  const size_t up =
      std::ranges::count_if(tops.some, [&](const Splat& splat) { return rise_of(splat) > 0.5F; });
  if (4 * up <= down) {
    // Its triangles are wound the other way round.
    return upright.floor;
  }
  tops.count = surfaces.count * tops.some.size() / surfaces.some.size();
  return floor_along(sample_surfaces(tops), upright.up);
}

void choose_scale(Job& job, const Form& form) {
  MakeReport& report = job.report;
  const bool is_room = report.kind == "room";
  const float to_ceiling = rounded(usual_ceiling / std::max(form.ceiling, 1e-6F));
  // Nothing in open ground tells its size, so this is only that of a usual scan.
  const float to_yard = rounded(20 / std::max(form.across, 1e-6F));
  report.scale = job.scan.scale.value_or(1);
  if (!job.scan.scale && is_room && form.ceiling > 0 &&
      (form.is_closed ? is_out_of_scale(form) : form.ceiling < 1)) {
    report.scale = to_ceiling;
    report.warnings.push_back(
        text("the room is {:.3g} high in the file, which is not of human size: a scale of {} is "
             "guessed, for a ceiling of {} m. Give --scale to set another, or --scale 1 to keep "
             "the file's",
             form.ceiling, report.scale, usual_ceiling));
  } else if (!job.scan.scale && form.across > 0 && form.across < least_across && !is_room) {
    report.scale = to_yard;
    report.warnings.push_back(text(
        "the ground is {:.3g} across in the file, which is too small to stand on: a scale of {} is "
        "guessed. Give --scale, in metres for each unit of the file",
        form.across, report.scale));
  }
  report.scale_guessed = !job.scan.scale && report.scale != 1;
  const float across = form.across * report.scale;
  const float ceiling = form.ceiling * report.scale;
  // A scale that was given is doubted less readily.
  const float highest = job.scan.scale ? 45 : 6;
  const float narrowest = job.scan.scale ? least_across : 5;
  const bool odd = is_room ? ceiling < lowest_ceiling || ceiling > highest
                           : across > 1000 || ceiling > 120 || across < narrowest;
  job.warn_if(odd, text("the place is {:.3g} m across and {:.3g} m high, which is odd: if it is "
                        "not in metres, try --scale {}",
                        across, ceiling, is_room ? to_ceiling : to_yard));
}

}  // namespace

void Job::begin(std::string_view stage, float done) const {
  if (options.on_progress) {
    options.on_progress(stage, done);
  }
}

void Job::warn_if(bool applies, std::string warning) {
  if (applies) {
    report.warnings.push_back(std::move(warning));
  }
}

Result<std::vector<Finding>> Job::try_record(const io::JsonText& place,
                                             const io::JsonText& things) {
  const std::string record =
      formats::package::new_record(slug_of(name()), name(), report.kind, place)
          .add("things", things)
          .indented();
  files["world.json"] = {record.begin(), record.end()};
  begin("check", 0.9F);
  CheckReport found = DIORAMA_TRY(check(files));
  report.walkable_area = found.walkable_area;
  check_warnings.clear();
  for (const Finding& finding : found.findings) {
    if (finding.severity == Severity::warning) {
      check_warnings.push_back(text("at {:.1f}, {:.1f}, {:.1f}: {}", finding.position.x,
                                    finding.position.y, finding.position.z, finding.message));
    }
  }
  std::erase_if(found.findings,
                [](const Finding& finding) { return finding.severity == Severity::warning; });
  return std::move(found.findings);
}

Error Job::cannot_repair(const Finding& finding) const {
  return {.message = text("makes no world that plays, as {} \"{}\" at a scale of {} with "
                          "{:.2f},{:.2f},{:.2f} for up: {}. "
                          "Give --kind, --scale, --up or --spawn-at to correct what is wrong",
                          report.kind == "room" ? "a" : "an", report.kind, report.scale,
                          report.up.x, report.up.y, report.up.z, finding.message)};
}

Result<MadeWorld> world_from(Scan scan, const MakeOptions& options, const Checker& check,
                             Workers& workers) {
  Job job{std::move(scan), options, check, workers};
  MakeReport& report = job.report;
  assets::SplatSet& set = job.scan.set;
  report.points = set.splats.size();
  report.offset = {set.origin.x, set.origin.y, set.origin.z};
  if (job.scan.model) {
    set = splats_of(*job.scan.model, points_of_model);
  }
  if (set.splats.size() < fewest_points) {
    return job.scan.model ? fail("has no surface")
                          : fail("has {} points, which is too few to be a place", report.points);
  }
  job.begin("floaters", 0.1F);
  Surfaces surfaces = job.scan.model
                          ? Surfaces{set.splats, some_of(set.splats, 150'000), set.splats.size()}
                          : surfaces_of(set.splats, workers);
  report.floaters = set.splats.size() - surfaces.count;
  job.begin("up", 0.2F);
  std::vector<Sample> samples = sample_surfaces(surfaces);
  drop_reflection(samples, workers);
  Upright upright = find_upright(samples, job.scan.up, job.scan.habit, workers);
  if (job.scan.model) {
    upright.floor = floor_of_model(surfaces, upright);
  }
  const Form form = form_of(samples, upright, workers);
  const std::string_view place = form.is_walled ? "room" : "open";
  const std::string_view found = form.is_object && !job.scan.collider ? "object" : place;
  report.kind = options.kind.empty() ? found : options.kind;
  if (report.kind == "object") {
    upright = find_object_upright(samples, job.scan.up, job.scan.habit, workers);
  }
  report.up = to_public(upright.up + 0.0F);
  report.up_confidence = upright.up_confidence;
  job.warn_if(upright.up_confidence < sure,
              "which way is up is a guess: if it is wrong, give --up");
  if (report.kind == "object") {
    DIORAMA_TRY(make_object(job, upright));
  } else {
    choose_scale(job, form);
    DIORAMA_TRY(make_place(job, std::move(surfaces), upright, form));
  }
  report.warnings.append_range(job.check_warnings);
  return MadeWorld{std::move(job.files), std::move(report)};
}

}  // namespace diorama::make::scan
