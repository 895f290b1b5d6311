#include <diorama/outputs.h>

#include <set>

#include "engine/live_world.h"
#include "io/files.h"
#include "io/output.h"

namespace diorama {

Result<> check_output(const World& world, const std::string& file, FileKind kind) try {
  const load::Fetcher& files =
      *DIORAMA_TRY(engine::LiveWorld::of(world).running())->content->fetcher;
  std::vector<std::string> paths = files.source->paths_read();
  for (const Asset& asset : files.description->assets) {
    paths.push_back(asset.file);
  }
  // A world may have thousands of files, and a picture may be written at each step.
  const std::set extensions{io::extension_of(file), io::extension_of(io::real_path(file))};
  std::vector<std::string> inputs;
  for (const std::string& path : paths) {
    if (extensions.contains(io::extension_of(path))) {
      inputs.push_back(files.source->on_disk(path));
    }
  }
  return io::check_output(file, kind, inputs);
} catch (...) {
  return caught();
}

Result<> render_to_files(World& world, const RenderOptions& options,
                         const PictureFiles& files) try {
  const FileKind of_depth = io::extension_of(files.depth) == ".pfm" ? FileKind::pfm : FileKind::png;
  std::set<std::string> named;
  for (const auto& [file, kind] : {std::pair{files.colour, FileKind::png},
                                   {files.depth, of_depth},
                                   {files.ids, FileKind::png}}) {
    if (file.empty()) {
      continue;
    }
    if (!named.insert(io::real_path(file)).second) {
      return in_file<void>(file,
                           fail("is named for two pictures, and each needs a file of its own"));
    }
    DIORAMA_TRY(check_output(world, file, kind));
  }
  const Images images = files.depth.empty() && files.ids.empty()
                            ? Images{DIORAMA_TRY(world.render(options))}
                            : DIORAMA_TRY(world.render_images(options));
  DIORAMA_TRY(files.colour.empty() ? Result<>() : write_png(images.colour, files.colour));
  DIORAMA_TRY(files.depth.empty() ? Result<>() : write_depth(images, files.depth));
  return files.ids.empty() ? Result<>() : write_thing_ids(images, files.ids);
} catch (...) {
  return caught();
}

}  // namespace diorama
