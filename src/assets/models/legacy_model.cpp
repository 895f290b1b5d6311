#include "assets/models/legacy_model.h"

#include <algorithm>
#include <map>

#include "assets/images/image.h"
#include "assets/models/importing.h"
#include "io/files.h"

namespace diorama::assets {
namespace {

/// The name is often a path on its maker's disk, so the file is also looked for beside the model.
Result<Picture> read_texture(const io::Source& source, const std::string& model,
                             const std::string& name, Problems& problems) {
  const std::string as_named = io::beside(model, name);
  const std::string path = source.has(as_named)
                               ? as_named
                               : io::beside(model, name.substr(name.find_last_of("/\\") + 1));
  return in_file(source.name_of(path), decode_image(DIORAMA_TRY(source.read(path, problems))));
}

/// `names` has a frame for each material.
void add_textures(Model& model, ByteView names, const io::Source& source, const std::string& path,
                  const ModelOptions& options, Problems& problems) {
  const bool tints_textures = io::extension_of(path) == ".b3d";
  std::map<std::string, std::shared_ptr<const Texture>> textures;
  for (Material& material : model.materials) {
    const std::string name(text_of(take_frame(names).value_or(ByteView())));
    const auto [entry, is_new] = textures.try_emplace(lower_case(name));
    if (is_new && !name.empty()) {
      if (Result<Picture> picture = read_texture(source, path, name, problems)) {
        entry->second = std::make_shared<Texture>(
            make_texture(*std::move(picture), true, options.largest_texture_side));
      } else {
        problems.warn(
            {source.name_of(path), "", "is drawn without a texture: " + picture.error().text()});
      }
    }
    material.maps[Material::colour_map].texture = entry->second;
    if (entry->second && !tints_textures) {
      material.colour = {vec3(1), material.colour.a};
    }
  }
}

}  // namespace

bool is_legacy_model(std::string_view path) {
  return io::has_extension(path, {".3ds", ".x", ".b3d"});
}

Result<Model> decode_model(ByteView file, const io::Source& source, const std::string& path,
                           const ModelOptions& options, Workers& workers, Problems& problems) {
  if (!is_legacy_model(path)) {
    return decode_gltf(file, source, path, options, workers, problems);
  }
  const std::string kind = io::extension_of(path).substr(1);
  const auto unreadable = [&](std::string_view why) {
    return fail("cannot be read as a .{} model: {}", kind, why);
  };
  if (file.empty()) {
    return unreadable("the file is empty");
  }
  const Bytes output = DIORAMA_TRY(run_importer(kind, file));
  ByteView frames = output;
  if (const ByteView fault = take_frame(frames).value_or(ByteView()); !fault.empty()) {
    return unreadable(text_of(fault));
  }
  const std::optional<ByteView> glb = take_frame(frames);
  if (!glb) {
    return unreadable("it is damaged, or takes more time or memory than its size explains");
  }
  Result<Model> model = decode_gltf(*glb, source, path, options, workers, problems);
  if (!model) {
    return unreadable(text("{} {}", model.error().path, model.error().message));
  }
  if (options.textures) {
    add_textures(*model, frames, source, path, options, problems);
  }
  return model;
}

}  // namespace diorama::assets
