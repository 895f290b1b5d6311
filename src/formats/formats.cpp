#include "formats/formats.h"

#include "formats/package/package.h"
#include "io/files.h"

namespace diorama::formats {
namespace {

/// A splat or model file by itself: as stored, on black.
Description bare_file(const io::Location& location, AssetKind kind) {
  const bool splats = kind == AssetKind::splats;
  Description description{.format = splats ? "spz" : "gltf",
                          .record = location.source->name_of(location.file),
                          .name = location.file,
                          .kind = "file",
                          .assets = {{.kind = kind, .file = location.file}}};
  Forms& forms = description.place.forms;
  (splats ? forms.splat : forms.mesh).full.asset = 0;
  forms.use = splats ? FormKind::splat : FormKind::mesh;
  return description;
}

Result<Description> read_any(const io::Location& location, Problems& problems) {
  const std::string extension = io::extension_of(location.file);
  if (location.file.empty()) {
    return package::read(*location.source, std::string(package::record_name), problems);
  }
  if (extension == ".json" || extension == ".jsonc") {
    return package::read(*location.source, location.file, problems);
  }
  if (extension == ".spz") {
    return bare_file(location, AssetKind::splats);
  }
  if (extension == ".glb" || extension == ".gltf") {
    return bare_file(location, AssetKind::model);
  }
  return in_file<Description>(
      location.source->name_of(location.file),
      fail("is not a kind of file that Diorama opens: give a world's folder, its world.json, or "
           "an .spz, .glb or .gltf file"));
}

}  // namespace

Result<Description> read_description(const io::Location& location, Problems& problems) {
  Result<Description> description = read_any(location, problems);
  if (!description) {
    problems.add(description.error());
  }
  return description;
}

}  // namespace diorama::formats
