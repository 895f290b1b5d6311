#include <diorama/making.h>

#include <filesystem>
#include <ranges>

#include "assets/ply.h"
#include "assets/splat_files.h"
#include "assets/spz.h"
#include "engine/inputs.h"
#include "engine/live_world.h"
#include "io/file_set.h"
#include "io/files.h"
#include "io/json.h"
#include "make/sampling.h"
#include "make/scan/world.h"

namespace diorama {
namespace {

using engine::Input;
using engine::stem_of;
using engine::workers_of;

/// The first of the inputs that would go if the folder were replaced.
std::optional<std::string> input_inside(const std::string& folder,
                                        std::initializer_list<std::string> inputs) {
  std::error_code ignored;
  const std::string inside = std::filesystem::canonical(folder, ignored) / "";
  const auto* found = std::ranges::find_if(inputs, [&](const std::string& input) {
    return std::filesystem::canonical(input, ignored).string().starts_with(inside);
  });
  return found != inputs.end() ? std::optional(*found) : std::nullopt;
}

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
  return in_file<float>(
      meta, fail("has no metric_scale_factor, as a draft world has none: give the scale itself"));
}

Result<make::scan::Scan> read_scan(Engine& engine, const std::string& address,
                                   const MakeOptions& options, Problems& problems) {
  make::scan::Scan scan{.name = stem_of(address)};
  if (options.up &&
      (!within_reach(to_glm(*options.up)) || glm::length(to_glm(*options.up)) < 1e-6F)) {
    return fail("up needs to be a direction");
  }
  if (options.scale) {
    scan.scale = DIORAMA_TRY(engine::checked(*options.scale, "the scale", 1e-6F));
  } else if (!options.meta.empty()) {
    scan.scale = DIORAMA_TRY(scale_in(options.meta));
  }
  if (!options.collider.empty()) {
    TriangleMesh mesh =
        DIORAMA_TRY(
            DIORAMA_TRY(Input::open(engine, options.collider)).model(workers_of(engine), false))
            .surface();
    if (mesh.indices.empty()) {
      return in_file<make::scan::Scan>(options.collider, fail("has no triangles"));
    }
    scan.collider = std::move(mesh);
  }
  Input input = DIORAMA_TRY(Input::open(engine, address));
  if (assets::is_spz(input.bytes, input.location.file)) {
    scan.spz = input.bytes;
  }
  scan.set = DIORAMA_TRY(assets::read_splats(std::move(input.bytes), *input.location.source,
                                             input.location.file, workers_of(engine), problems));
  return scan;
}

/// A splat file's own, or so many made from a model.
Result<assets::SplatSet> splats_in(Engine& engine, const std::string& address, size_t points,
                                   Problems& problems) {
  Input input = DIORAMA_TRY(Input::open(engine, address));
  if (input.is_model()) {
    return make::splats_of(DIORAMA_TRY(input.model(workers_of(engine))), points);
  }
  return assets::read_splats(std::move(input.bytes), *input.location.source, input.location.file,
                             workers_of(engine), problems);
}

}  // namespace

Result<ConvertReport> convert(Engine& engine, const std::string& from, const std::string& to,
                              const ConvertOptions& options) try {
  const std::string extension = io::extension_of(to);
  if (extension != ".spz" && extension != ".ply") {
    return in_file<ConvertReport>(to,
                                  fail("cannot be written: give a name that ends in .spz or .ply"));
  }
  if (options.spz_version < 2 || options.spz_version > 4 || options.points == 0 ||
      options.points > assets::most_splats) {
    return fail("the SPZ version needs to be 2, 3 or 4, and the points from 1 to {}",
                assets::most_splats);
  }
  Problems problems;
  const assets::SplatSet set =
      DIORAMA_TRY(in_file(from, splats_in(engine, from, options.points, problems)));
  if (set.splats.empty()) {
    return in_file<ConvertReport>(from, fail("has no surface to make points of"));
  }
  DIORAMA_TRY(io::write_file(
      to, extension == ".ply"
              ? assets::encode_ply(set)
              : assets::encode_spz(set.splats, options_for(set, options.spz_version))));
  return ConvertReport{set.splats.size(), problems.list()};
} catch (...) {
  return in_file<ConvertReport>(from, caught());
}

Result<MakeReport> make_world(Engine& engine, const std::string& scan, const std::string& folder,
                              const MakeOptions& options) try {
  std::error_code ignored;
  const bool replaces =
      options.overwrite && std::filesystem::exists(folder + "/world.json", ignored);
  if (Result<> vacant = replaces ? Result<>() : io::check_vacant(folder); !vacant) {
    vacant.error().message += options.overwrite ? "; only a world package is overwritten"
                                                : "; give another, or --overwrite";
    return std::unexpected(vacant.error());
  }
  if (const auto lost =
          replaces ? input_inside(folder, {scan, options.collider, options.meta}) : std::nullopt) {
    return in_file<MakeReport>(
        *lost, fail("would be lost with the folder that is overwritten: move it out first"));
  }
  if (options.on_progress) {
    options.on_progress("reading", 0);
  }
  Problems problems;
  make::scan::Scan read = DIORAMA_TRY(read_scan(engine, scan, options, problems));
  make::scan::MadeWorld made = DIORAMA_TRY(
      in_file(scan, make::scan::world_from(std::move(read), options, workers_of(engine))));
  DIORAMA_TRY(io::write_folder(folder, made.files, replaces));
  made.report.warnings.append_range(problems.list() | std::views::transform(&Problem::text));
  return std::move(made.report);
} catch (...) {
  return caught();
}

}  // namespace diorama
