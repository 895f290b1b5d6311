#include "tools/inputs.h"

#include <diorama/game.h>

#include <filesystem>

#include "assets/models/legacy_model.h"
#include "assets/splat_files/ply.h"
#include "assets/splat_files/sog.h"
#include "assets/splat_files/splat_files.h"
#include "engine/core.h"
#include "script/runtime.h"

namespace diorama::engine {

Result<Input> Input::open(Engine& engine, const std::string& address) {
  Input input{formats::record_in(DIORAMA_TRY(Core::of(engine).locate(address)))};
  Problems problems;
  input.bytes = DIORAMA_TRY(input.location.source->read(input.location.file, problems));
  return input;
}

bool Input::is_model() const {
  return assets::is_legacy_model(location.file) || assets::is_ply_mesh(bytes) ||
         (assets::is_gltf(location.file) && !assets::content_of(bytes).splats);
}

Result<assets::Model> Input::model(Workers& workers, Problems& problems, bool looks) const {
  if (assets::is_ply_mesh(bytes)) {
    return in_file(location.source->name_of(location.file), assets::decode_ply_mesh(bytes));
  }
  assets::Model model = DIORAMA_TRY(in_file<assets::Model>(
      location.source->name_of(location.file),
      is_model()
          ? assets::decode_model(bytes, *location.source, location.file, {looks}, workers, problems)
          : fail("is not a model: give glTF, GLB, PLY, 3DS, X or B3D")));
  if (looks) {
    assets::flatten_looks(model);
  }
  return model;
}

Result<assets::SplatSet> Input::splats(Workers& workers, Problems& problems) && {
  assets::SplatSet set = DIORAMA_TRY(
      assets::read_splats(std::move(bytes), *location.source, location.file, workers, problems));
  if (set.linear) {
    assets::leave_linear_light(set);
    problems.add({location.source->name_of(location.file), "",
                  "blends in linear light, which the file that is written cannot say, so its soft "
                  "edges will look darker"},
                 Severity::warning);
  }
  return set;
}

Result<Bytes> Input::glb(const assets::Model& read) const {
  return assets::is_gltf(location.file) && assets::content_of(bytes).self_contained
             ? bytes
             : assets::encode_glb(read);
}

make::scan::Habit Input::habit() const {
  if (is_model() || assets::is_ply_of_points(bytes)) {
    return {y_axis, 2.5F, false};
  }
  // Trainers keep the frame of their cameras, in which y is down. SPZ and glTF ask for y up, and
  // many converters take no notice.
  if (assets::is_gltf(location.file) || assets::is_spz(bytes, location.file)) {
    return {y_axis, 0.3F};
  }
  return {-y_axis, 1};
}

Result<> check_code(const formats::ferret::Package& package) {
  const std::string& file = package.info.code;
  if (file.empty()) {
    return {};
  }
  script::Module module = DIORAMA_TRY(script::module_in(package.source, file));
  module.id = package.info.id;
  module.compile_only = true;
  const ScriptLimits limits;
  return script::Runtime({limits.memory, 0, limits.install.count()}, {}, {}).install(module);
}

Workers& workers_of(Engine& engine) {
  return Core::of(engine).cache.workers;
}

std::string stem_of(const std::string& address) {
  namespace fs = std::filesystem;
  fs::path path = io::is_url(address) ? fs::path(address.substr(0, address.find_first_of("?#")))
                                      : fs::absolute(address).lexically_normal();
  // Every SOG that is a folder has one of these names.
  if (!path.has_filename() || path.filename() == assets::sog_record ||
      assets::is_streamed(path.string())) {
    path = path.parent_path();
  }
  return path.stem().string();
}

Result<World> open_whole(Engine& engine, const std::string& address, LoadOptions options) {
  options.patient = options.never_stream = true;
  World world = DIORAMA_TRY(engine.load(address, std::move(options)));
  DIORAMA_TRY(world.finish_loading());
  return world;
}

}  // namespace diorama::engine
