#include <diorama/making.h>

#include <ranges>

#include "assets/splat_files/ply.h"
#include "assets/splat_files/sog.h"
#include "assets/splat_files/splat_files.h"
#include "assets/splat_files/spz.h"
#include "engine/live_world.h"
#include "formats/package/writer.h"
#include "io/file_set.h"
#include "io/files.h"
#include "io/json/json.h"
#include "io/output.h"
#include "make/sampling.h"
#include "make/scan/world.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

using engine::Input;
using engine::stem_of;
using engine::workers_of;

Result<float> scale_in(const std::string& meta) {
  Problems problems;
  const auto document =
      DIORAMA_TRY(io::JsonDocument::parse(DIORAMA_TRY(io::read_file(meta)), meta, problems));
  // The API's answers wrap it in more or fewer objects.
  for (std::vector open{document.root()}; !open.empty();) {
    const io::Json json = open.back();
    open.pop_back();
    if (json.is_object() && json["metric_scale_factor"]) {
      const float scale = json["metric_scale_factor"].positive(1);
      return problems.status().transform([&] { return scale; });
    }
    if (json.is_object()) {
      open.append_range(json.members() | std::views::values);
    }
  }
  return fail_in(meta,
                 "has no metric_scale_factor, as a draft world has none: give the scale itself");
}

Result<make::scan::Scan> read_scan(Engine& engine, const std::string& address,
                                   const MakeOptions& options, Problems& problems) {
  make::scan::Scan scan{.name = stem_of(address)};
  if (options.up &&
      (!within_reach(to_glm(*options.up)) || glm::length(to_glm(*options.up)) < 1e-6F)) {
    return fail("up needs to be a direction");
  }
  scan.up = options.up.transform([](Vec3 up) { return glm::normalize(to_glm(up)); });
  DIORAMA_TRY(engine::checked(options.spawn_at.value_or(Vec3()), "the spawn"));
  DIORAMA_TRY(engine::checked(options.facing.value_or(0), "the facing"));
  if (!std::ranges::contains(std::array<std::string_view, 4>{"", "room", "open", "object"},
                             options.kind)) {
    return fail(R"(the kind needs to be room, open or object, and is "{}")", options.kind);
  }
  if (options.scale) {
    scan.scale = DIORAMA_TRY(engine::checked(*options.scale, "the scale", 1e-6F));
  } else if (!options.meta.empty()) {
    scan.scale = DIORAMA_TRY(scale_in(options.meta));
  }
  if (!options.collider.empty()) {
    TriangleMesh mesh = DIORAMA_TRY(DIORAMA_TRY(Input::open(engine, options.collider))
                                        .model(workers_of(engine), problems, false))
                            .surface();
    if (mesh.indices.empty()) {
      return fail_in(options.collider, "has no triangles");
    }
    scan.collider = std::move(mesh);
  }
  Input input = DIORAMA_TRY(Input::open(engine, address));
  scan.habit = input.habit();
  if (input.is_model()) {
    scan.model = DIORAMA_TRY(input.model(workers_of(engine), problems));
    scan.glb = DIORAMA_TRY(input.glb(*scan.model));
    // These formats say which way is up, as PLY does not.
    scan.up = scan.up || assets::is_ply_mesh(input.bytes) ? scan.up : y_axis;
    return scan;
  }
  if (assets::is_spz(input.bytes, input.location.file)) {
    scan.spz = input.bytes;
  }
  scan.set = DIORAMA_TRY(std::move(input).splats(workers_of(engine), problems));
  return scan;
}

/// A splat file's own, or so many made from a model.
Result<assets::SplatSet> splats_in(Engine& engine, Input input, size_t points, Problems& problems) {
  if (input.is_model()) {
    return make::splats_of(DIORAMA_TRY(input.model(workers_of(engine), problems)), points);
  }
  return std::move(input).splats(workers_of(engine), problems);
}

Result<Bytes> encoded(const assets::SplatSet& set, FileKind kind, const ConvertOptions& options,
                      Workers& workers) {
  if (kind == FileKind::sog) {
    return assets::encode_sog(set, workers);
  }
  return kind == FileKind::ply
             ? assets::encode_ply(set)
             : assets::encode_spz(set.splats, options_for(set, options.spz_version));
}

}  // namespace

Result<ConvertReport> convert(Engine& engine, const std::string& from, const std::string& to,
                              const ConvertOptions& options) {
  return guarded(from, [&]() -> Result<ConvertReport> {
    const std::string extension = io::extension_of(to);
    if (extension != ".spz" && extension != ".ply" && extension != ".sog") {
      return fail_in(to, "cannot be written: give a name that ends in .sog, .spz or .ply");
    }
    if (options.spz_version < 2 || options.spz_version > 4 || options.points == 0 ||
        options.points > assets::most_splats) {
      return fail("the SPZ version needs to be 2, 3 or 4, and the points from 1 to {}",
                  assets::most_splats);
    }
    const FileKind other = extension == ".ply" ? FileKind::ply : FileKind::sog;
    const FileKind kind = extension == ".spz" ? FileKind::spz : other;
    DIORAMA_TRY(io::check_output(to, kind, {&from, 1}));
    Problems problems;
    Input input = DIORAMA_TRY(in_file(from, Input::open(engine, from)));
    const std::shared_ptr<const io::Source> source = input.location.source;
    const assets::SplatSet set =
        DIORAMA_TRY(in_file(from, splats_in(engine, std::move(input), options.points, problems)));
    // Such as the surroundings of a streamed SOG.
    for (const std::string& path : source->paths_read()) {
      DIORAMA_TRY(io::check_no_input(to, std::array{source->on_disk(path)}));
    }
    if (set.splats.empty()) {
      return fail_in(from, "has no surface to make points of");
    }
    for (std::string& lost :
         kind == FileKind::spz ? assets::lost_in_spz(set, "", 0) : std::vector<std::string>()) {
      problems.add({from, "", std::move(lost)}, Severity::warning);
    }
    DIORAMA_TRY(io::write_output(
        to, kind, DIORAMA_TRY(in_file(to, encoded(set, kind, options, workers_of(engine))))));
    return ConvertReport{set.splats.size(), problems.list()};
  });
}

Result<MakeReport> make_world(Engine& engine, const std::string& scan, const std::string& folder,
                              const MakeOptions& options) {
  return guarded([&]() -> Result<MakeReport> {
    Result<> vacant = io::check_vacant(folder);
    if (!vacant && !options.overwrite) {
      vacant.error().message += ", or give --overwrite";
      return std::unexpected(vacant.error());
    }
    DIORAMA_TRY(vacant ? Result<>() : formats::package::check_is_package(folder));
    if (options.on_progress) {
      options.on_progress("reading", 0);
    }
    Problems problems;
    make::scan::Scan read = DIORAMA_TRY(read_scan(engine, scan, options, problems));
    make::scan::MadeWorld made = DIORAMA_TRY(
        in_file(scan, make::scan::world_from(std::move(read), options,
                                             std::bind_front(engine::check_files, std::ref(engine)),
                                             workers_of(engine))));
    if (vacant) {
      DIORAMA_TRY(io::write_folder(folder, made.files));
    } else if (const size_t things = DIORAMA_TRY(formats::package::replace_place(
                   folder, std::move(made.files), std::array{scan, options.collider, options.meta},
                   !options.name.empty()))) {
      made.report.warnings.push_back(text(
          "the world keeps its things ({}) where they were: `check` says whether they still fit "
          "the place",
          things));
    }
    made.report.warnings.append_range(problems.list() | std::views::transform(&Problem::text));
    return std::move(made.report);
  });
}

}  // namespace diorama
