#include "formats/formats.h"

#include "assets/gltf/gltf.h"
#include "assets/models/legacy_model.h"
#include "assets/splat_files/sog.h"
#include "assets/splat_files/splat_files.h"
#include "formats/blitz/blitz.h"
#include "formats/ferret/level.h"
#include "formats/ferret/package.h"
#include "formats/jolt_authoring/authoring.h"
#include "formats/package/package.h"
#include "io/files.h"
#include "scene/rules.h"

namespace diorama::formats {
namespace {

/// A splat or model file by itself: as stored, on black.
Description bare_file(const io::Location& location, AssetKind kind) {
  const bool splats = kind == AssetKind::splats;
  std::string format = io::extension_of(location.file).substr(1);
  format = format == "glb" ? "gltf" : format;
  format = format == "json" ? "sog" : format;
  Description description{.format = format,
                          .record = location.source->name_of(location.file),
                          .name = location.file,
                          .kind = "file",
                          .assets = {{.kind = kind, .file = location.file}}};
  Forms& forms = description.place.forms;
  (splats ? forms.splat : forms.mesh).full.asset = 0;
  forms.use = splats ? FormKind::splat : FormKind::mesh;
  return description;
}

/// A glTF may hold splats, meshes or both.
Result<Description> bare_gltf(const io::Location& location, Problems& problems) {
  const assets::GltfContent content =
      assets::content_of(DIORAMA_TRY(location.source->read(location.file, problems)));
  Description description =
      bare_file(location, content.splats ? AssetKind::splats : AssetKind::model);
  if (content.splats && content.meshes) {
    description.assets.push_back({.file = location.file});
    description.things.push_back({.id = "meshes",
                                  .label = "meshes",
                                  .loose = true,
                                  .forms = {.mesh = {.full = {1}}, .use = FormKind::mesh},
                                  .frame = scene::to_matrix(mat4(1))});
  }
  return description;
}

/// Several formats are JSON, and say so inside.
Result<Description> read_json(const io::Location& location, bool read_files, Problems& problems) {
  const std::string name = location.source->name_of(location.file);
  const Bytes bytes = DIORAMA_TRY(location.source->read(location.file, problems));
  Problems ignored;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, name, ignored));
  const io::Json root = document.root();
  if (root["format"].view() == blitz::format_name) {
    return blitz::read(*location.source, location.file, read_files, problems);
  }
  if (root["format"].view() == jolt_authoring::format_name || root["configuration_id"]) {
    return jolt_authoring::showcase(DIORAMA_TRY(jolt_authoring::read(bytes, name, problems)), name);
  }
  if (!root["format"] && !root["place"] &&
      (root["scene"] || root["spawns"] ||
       lower_case(location.file).ends_with(ferret::manifest_name))) {
    return ferret::read_level(*location.source, location.file, read_files, problems);
  }
  return package::read(*location.source, location.file, problems);
}

Result<Description> read_any(const io::Location& location, bool read_files, Problems& problems) {
  const std::string extension = io::extension_of(location.file);
  if (location.file == package::record_name) {
    return package::read(*location.source, location.file, problems);
  }
  if (extension == ".world") {
    return blitz::read(*location.source, location.file, read_files, problems);
  }
  if (assets::is_splat_file(location.file)) {
    return bare_file(location, AssetKind::splats);
  }
  if (extension == ".json" || extension == ".jsonc") {
    return read_json(location, read_files, problems);
  }
  if (assets::is_gltf(location.file)) {
    return bare_gltf(location, problems);
  }
  if (assets::is_legacy_model(location.file)) {
    return bare_file(location, AssetKind::model);
  }
  return fail_in(location.source->name_of(location.file),
                 "is not a kind of file that Diorama opens: give a world's folder or record, a "
                 "splat file or a model");
}

}  // namespace

Result<io::Location> level_at(const io::Location& location, const Keys& keys, Problems& problems) {
  if (!ferret::is_package(location)) {
    return keys.trusted.empty() ? Result<io::Location>(location)
                                : fail_in(location.source->name_of(location.file),
                                          "is not a package, and a trusted signature is asked for");
  }
  const ferret::Package package = DIORAMA_TRY(ferret::open_package(location, keys, problems));
  if (package.info.levels.empty()) {
    return fail_in(package.name, "has no level");
  }
  return io::Location{package.source, package.info.levels.front().path};
}

io::Location record_in(const io::Location& location) {
  for (const std::string_view name : {package::record_name, ferret::manifest_name,
                                      assets::sog_record, assets::streamed_sog_record}) {
    if (location.file.empty() && location.source->has(std::string(name))) {
      return {location.source, std::string(name)};
    }
  }
  return {location.source,
          location.file.empty() ? std::string(package::record_name) : location.file};
}

Result<Description> read_description(const io::Location& location, bool read_files,
                                     Problems& problems) {
  Result<Description> description = read_any(record_in(location), read_files, problems);
  if (!description) {
    problems.add(description.error());
  }
  return description;
}

}  // namespace diorama::formats
