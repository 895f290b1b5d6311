#include <diorama/game.h>
#include <diorama/making.h>

#include <filesystem>
#include <ranges>

#include "assets/gltf.h"
#include "assets/legacy_model.h"
#include "assets/ply.h"
#include "assets/splat_files.h"
#include "assets/spz.h"
#include "engine/live_world.h"
#include "formats/ferret/package.h"
#include "io/file_set.h"
#include "io/files.h"
#include "io/json.h"
#include "io/json_append.h"
#include "make/check/check.h"
#include "make/sampling.h"
#include "make/scan/world.h"
#include "make/thing.h"

namespace diorama {
namespace {

/// One file that a command reads.
struct Input {
  static Result<Input> open(Engine& engine, const std::string& address) {
    const engine::Core& core = engine::Core::of(engine);
    Input input{formats::record_in(DIORAMA_TRY(core.locate(address)))};
    Problems problems;
    input.bytes = DIORAMA_TRY(input.location.source->read(input.location.file, problems));
    return input;
  }

  [[nodiscard]] std::string name() const { return location.source->name_of(location.file); }
  [[nodiscard]] bool is_gltf() const {
    return io::extension_of(location.file) == ".glb" || io::extension_of(location.file) == ".gltf";
  }
  [[nodiscard]] bool is_model() const {
    return assets::is_legacy_model(location.file) ||
           (is_gltf() && !assets::content_of(bytes).splats);
  }

  Result<assets::Model> model(Workers& workers, bool textures = true) const {
    Problems problems;
    if (!is_model()) {
      return in_file<assets::Model>(name(),
                                    fail("is not a model: give glTF, GLB, OBJ, 3DS, X or B3D"));
    }
    return in_file(name(), is_gltf()
                               ? assets::decode_gltf(bytes, *location.source, location.file,
                                                     {textures}, workers, problems)
                               : assets::decode_legacy_model(bytes, *location.source, location.file,
                                                             {textures}, problems));
  }

  io::Location location;
  Bytes bytes;
};

Workers& workers_of(Engine& engine) {
  return engine::Core::of(engine).commons.workers;
}

std::string stem_of(const std::string& address) {
  const std::filesystem::path path = std::filesystem::path(address).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).stem().string();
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
  if (text_of(input.bytes).starts_with("\x1f\x8b") || text_of(input.bytes).starts_with("NGSP")) {
    scan.spz = input.bytes;
  }
  scan.set = DIORAMA_TRY(assets::read_splats(std::move(input.bytes), *input.location.source,
                                             input.location.file, workers_of(engine), problems));
  return scan;
}

Result<World> open_whole(Engine& engine, const std::string& address, LoadOptions options) {
  options.patient = options.never_stream = true;
  World world = DIORAMA_TRY(engine.load(address, std::move(options)));
  DIORAMA_TRY(world.finish_loading());
  return world;
}

Result<> check_later_levels(Engine& engine, const std::string& address, LoadOptions options,
                            CheckReport& report) {
  if (!formats::ferret::is_package(
          DIORAMA_TRY(engine::Core::of(engine).locate(address, {.root = options.root})))) {
    return {};
  }
  options.patient = options.never_stream = true;
  options.spawn.clear();
  Game game(engine, {.load = std::move(options)});
  const PackageInfo package = DIORAMA_TRY(game.mount(address));
  for (const PackageLevel& level : package.levels | std::views::drop(1)) {
    DIORAMA_TRY(game.travel(level.id));
    DIORAMA_TRY(game.finish_travel());
    DIORAMA_TRY(game.world()->finish_loading());
    for (Finding& finding :
         DIORAMA_TRY(make::check(*engine::LiveWorld::of(*game.world()).world)).findings) {
      finding.message = text("in the level \"{}\", {}", level.id, finding.message);
      report.findings.push_back(std::move(finding));
    }
  }
  return {};
}

Result<AddOptions> settled(AddOptions options, const std::string& model, const World& world,
                           const std::string& folder) {
  DIORAMA_TRY(engine::checked(options.at, "the point"));
  DIORAMA_TRY(engine::checked(options.yaw, "the yaw"));
  DIORAMA_TRY(engine::checked(options.height.value_or(1), "the height", 0.001F, 1000));
  DIORAMA_TRY(engine::checked(options.mass.value_or(1), "the mass", 0.001F));
  options.label = options.label.empty() ? stem_of(model) : options.label;
  const auto is_taken = [&](const std::string& id) {
    std::error_code ignored;
    return world.thing(id) || std::filesystem::exists(folder + id, ignored);
  };
  if (!options.id.empty() && (slug_of(options.id) != options.id || is_taken(options.id))) {
    return fail("the id \"{}\" {}", options.id,
                slug_of(options.id) == options.id
                    ? "is taken"
                    : "needs to be lower-case letters and digits, with dashes between words");
  }
  const std::string stem = slug_of(options.label);
  for (int number = 1; options.id.empty() || is_taken(options.id); ++number) {
    options.id = number == 1 ? stem : text("{}-{}", stem, number);
  }
  return options;
}

}  // namespace

Result<std::size_t> convert(Engine& engine, const std::string& from, const std::string& to,
                            const ConvertOptions& options) {
  const std::string extension = io::extension_of(to);
  if (extension != ".spz" && extension != ".ply") {
    return in_file<size_t>(to, fail("cannot be written: give a name that ends in .spz or .ply"));
  }
  if (options.spz_version < 2 || options.spz_version > 4 || options.points == 0 ||
      options.points > assets::most_splats) {
    return fail("the SPZ version needs to be 2, 3 or 4, and the points from 1 to {}",
                assets::most_splats);
  }
  return in_file(
      from, guarded([&]() -> Result<size_t> {
        Input input = DIORAMA_TRY(Input::open(engine, from));
        Problems problems;
        const assets::SplatSet set =
            input.is_model()
                ? make::splats_of(DIORAMA_TRY(input.model(workers_of(engine))), options.points)
                : DIORAMA_TRY(assets::read_splats(std::move(input.bytes), *input.location.source,
                                                  input.location.file, workers_of(engine),
                                                  problems));
        if (set.splats.empty()) {
          return fail("has no surface to make points of");
        }
        DIORAMA_TRY(io::write_file(
            to, extension == ".ply"
                    ? assets::encode_ply(set)
                    : assets::encode_spz(set.splats, options_for(set, options.spz_version))));
        return set.splats.size();
      }));
}

Result<MakeReport> make_world(Engine& engine, const std::string& scan, const std::string& folder,
                              const MakeOptions& options) {
  std::error_code ignored;
  const bool replaces =
      options.overwrite && std::filesystem::exists(folder + "/world.json", ignored);
  if (Result<> vacant = replaces ? Result<>() : io::check_vacant(folder); !vacant) {
    vacant.error().message += options.overwrite ? "; only a world package is overwritten"
                                                : "; give another, or --overwrite";
    return std::unexpected(vacant.error());
  }
  return guarded([&]() -> Result<MakeReport> {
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
  });
}

Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options) {
  return guarded([&]() -> Result<Thing> {
    const World opened = DIORAMA_TRY(open_whole(engine, world, {}));
    const std::string record = opened.description().record;
    std::error_code ignored;
    if (opened.description().format != "world-package" ||
        !std::filesystem::is_regular_file(record, ignored)) {
      return in_file<Thing>(
          world, fail("is not a world package in a folder, which is all that things are added to"));
    }
    const std::string things =
        (std::filesystem::path(record).parent_path() / "things" / "").string();
    const AddOptions chosen = DIORAMA_TRY(settled(options, model, opened, things));
    const Input input = DIORAMA_TRY(Input::open(engine, model));
    const assets::Model shape = DIORAMA_TRY(input.model(workers_of(engine)));
    const Bytes glb = assets::content_of(input.bytes).self_contained
                          ? input.bytes
                          : DIORAMA_TRY(assets::encode_glb(shape));
    const make::MadeThing made = DIORAMA_TRY(
        in_file(model, make::thing_from(shape, glb, chosen, *engine::LiveWorld::of(opened).world)));
    const std::string json = DIORAMA_TRY(io::with_item(
        std::string(text_of(DIORAMA_TRY(io::read_file(record)))), "things", made.record));
    // The record goes last: until then, nothing names the new files.
    DIORAMA_TRY(io::write_folder(things + chosen.id, made.files));
    if (const Result<> written = io::write_file(record, bytes_of(json)); !written) {
      std::filesystem::remove_all(things + chosen.id, ignored);
      return std::unexpected(written.error());
    }
    const Description now = DIORAMA_TRY(read_description(engine, record));
    const auto added = std::ranges::find(now.things, chosen.id, &Thing::id);
    return added != now.things.end() ? Result<Thing>(*added)
                                     : in_file<Thing>(record, fail("was changed meanwhile"));
  });
}

Result<CheckReport> check_world(Engine& engine, const std::string& address, LoadOptions options) {
  const Summary desk = DIORAMA_TRY(summarise(engine, address, false, options.root, options.keys));
  const Summary phone = DIORAMA_TRY(summarise(engine, address, true, options.root, options.keys));
  const World world = DIORAMA_TRY(open_whole(engine, address, options));
  if (!world.description().spawn) {
    return in_file<CheckReport>(
        address, fail("is a bare file and no world: `make` makes a world of a scan"));
  }
  CheckReport report =
      DIORAMA_TRY(guarded([&] { return make::check(*engine::LiveWorld::of(world).world); }));
  make::check_budgets(world.description(), desk, phone, report.findings);
  DIORAMA_TRY(guarded([&] { return check_later_levels(engine, address, options, report); }));
  return report;
}

}  // namespace diorama
