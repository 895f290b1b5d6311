#include "formats/formats.h"

#include "assets/legacy_model.h"
#include "assets/splat_files.h"
#include "formats/blitz/blitz.h"
#include "formats/jolt_authoring/authoring.h"
#include "formats/package/package.h"
#include "io/files.h"

namespace diorama::formats {
namespace {

/// A splat or model file by itself: as stored, on black.
Description bare_file(const io::Location& location, AssetKind kind) {
  const bool splats = kind == AssetKind::splats;
  const std::string extension = io::extension_of(location.file);
  Description description{.format = extension == ".glb" ? "gltf" : extension.substr(1),
                          .record = location.source->name_of(location.file),
                          .name = location.file,
                          .kind = "file",
                          .assets = {{.kind = kind, .file = location.file}}};
  Forms& forms = description.place.forms;
  (splats ? forms.splat : forms.mesh).full.asset = 0;
  forms.use = splats ? FormKind::splat : FormKind::mesh;
  return description;
}

/// Several formats are JSON, and say so inside.
Result<Description> read_json(const io::Location& location, const ReadOptions& options,
                              Problems& problems) {
  const std::string name = location.source->name_of(location.file);
  const Bytes bytes = DIORAMA_TRY(location.source->read(location.file, problems));
  Problems ignored;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, name, ignored));
  const io::Json root = document.root();
  if (root["format"].view() == blitz::format_name) {
    return blitz::read(*location.source, location.file, options, problems);
  }
  if (root["format"].view() == jolt_authoring::format_name || root["configuration_id"]) {
    return jolt_authoring::showcase(DIORAMA_TRY(jolt_authoring::read(bytes, name, problems)), name);
  }
  return package::read(*location.source, location.file, problems);
}

Result<Description> read_any(const io::Location& location, const ReadOptions& options,
                             Problems& problems) {
  const std::string extension = io::extension_of(location.file);
  if (location.file.empty() || location.file == package::record_name) {
    return package::read(*location.source, std::string(package::record_name), problems);
  }
  if (extension == ".world") {
    return blitz::read(*location.source, location.file, options, problems);
  }
  if (assets::is_splat_file(location.file)) {
    return bare_file(location, AssetKind::splats);
  }
  if (extension == ".json" || extension == ".jsonc") {
    return read_json(location, options, problems);
  }
  if (extension == ".glb" || extension == ".gltf" || assets::is_legacy_model(location.file)) {
    return bare_file(location, AssetKind::model);
  }
  return in_file<Description>(location.source->name_of(location.file),
                              fail("is not a kind of file that Diorama opens: give a world's "
                                   "folder or record, a splat file or a model"));
}

}  // namespace

Result<Description> read_description(const io::Location& location, const ReadOptions& options,
                                     Problems& problems) {
  Result<Description> description = read_any(location, options, problems);
  if (!description) {
    problems.add(description.error());
  }
  return description;
}

}  // namespace diorama::formats
