#include <diorama/outputs.h>

#include <filesystem>
#include <set>

#include "engine/live_world.h"
#include "io/files.h"
#include "io/output.h"
#include "tools/world_files.h"

namespace diorama {

Result<> check_output(const World& world, const std::string& file, FileKind kind) {
  return guarded([&]() -> Result<> {
    engine::LiveWorld& live = engine::LiveWorld::of(world);
    const load::Fetcher& files = *DIORAMA_TRY(live.running())->scene.fetcher;
    DIORAMA_TRY(io::check_output(file, kind, engine::inputs_like(files, file)));
    const std::string real = io::real_path(file);
    if (std::error_code absent;
        std::filesystem::exists(real, absent) && !live.safe_outputs.contains(real)) {
      if (engine::is_named_by_unread_file(files, file)) {
        return io::check_no_input(file, std::array{file});
      }
      live.safe_outputs.insert(real);
    }
    return {};
  });
}

Result<> render_to_files(World& world, const RenderOptions& options, const PictureFiles& files) {
  return guarded([&]() -> Result<> {
    const FileKind of_depth =
        io::extension_of(files.depth) == ".pfm" ? FileKind::pfm : FileKind::png;
    std::set<std::string> named;
    for (const auto& [file, kind] : {std::pair{files.colour, FileKind::png},
                                     {files.depth, of_depth},
                                     {files.ids, FileKind::png}}) {
      if (file.empty()) {
        continue;
      }
      if (!named.insert(io::real_path(file)).second) {
        return fail_in(file, "is named for two pictures, and each needs a file of its own");
      }
      DIORAMA_TRY(check_output(world, file, kind));
    }
    const Images images = files.depth.empty() && files.ids.empty()
                              ? Images{DIORAMA_TRY(world.render(options))}
                              : DIORAMA_TRY(world.render_images(options));
    DIORAMA_TRY(files.colour.empty() ? Result<>() : write_png(images.colour, files.colour));
    DIORAMA_TRY(files.depth.empty() ? Result<>() : write_depth(images, files.depth));
    return files.ids.empty() ? Result<>() : write_thing_ids(images, files.ids);
  });
}

}  // namespace diorama
