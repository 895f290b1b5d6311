#include <diorama/outputs.h>

#include <algorithm>
#include <filesystem>
#include <locale>
#include <set>

#include "engine/live_world.h"
#include "formats/ferret/package.h"
#include "io/files.h"
#include "io/output.h"
#include "io/web/url.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

bool can_name_files(const std::string& path) {
  constexpr auto extensions =
      std::to_array<std::string_view>({".json", ".world", ".gltf", ".glb", ".x", ".b3d", ".3ds"});
  return std::ranges::contains(extensions, io::extension_of(path));
}

std::vector<std::string> unread_files(const load::Fetcher& world) {
  const io::Source& source = *world.source;
  std::vector<std::string> paths;
  if (source.has(std::string(formats::ferret::record_name))) {
    const fs::path root = source.name_of("");
    std::error_code error;
    for (fs::recursive_directory_iterator at(root, error), end; !error && at != end;
         at.increment(error)) {
      paths.push_back(at->path().lexically_relative(root));
    }
  } else {
    for (const Asset& asset : world.description->assets) {
      paths.push_back(asset.file);
    }
  }
  const std::vector<std::string> read = source.paths_read();
  std::erase_if(paths, [&](const std::string& path) {
    return !can_name_files(path) || std::ranges::binary_search(read, path);
  });
  return paths;
}

/// As a whole name, in any letter case.
bool mentions(std::string_view content, std::string_view name) {
  const std::locale& plain = std::locale::classic();
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  for (std::string_view rest = content;;) {
    const auto found = std::ranges::search(rest, name, {}, lower, lower);
    if (found.empty()) {
      return false;
    }
    if (found.begin() == content.begin() || !std::isalnum(*std::prev(found.begin()), plain)) {
      return true;
    }
    rest = {found.end(), content.end()};
  }
}

/// The world's files on this machine that have been read or are its assets, and that have the
/// extension of `file`.
std::vector<std::string> inputs_like(const load::Fetcher& world, const std::string& file) {
  std::vector<std::string> paths = world.source->paths_read();
  for (const Asset& asset : world.description->assets) {
    paths.push_back(asset.file);
  }
  // A world may have thousands of files, and a picture may be written at each step.
  const std::set extensions{io::extension_of(file), io::extension_of(io::real_path(file))};
  std::vector<std::string> inputs;
  for (const std::string& path : paths) {
    if (extensions.contains(io::extension_of(path))) {
      inputs.push_back(world.source->on_disk(path));
    }
  }
  return inputs;
}

/// Whether a file that has not been read yet names `file`: a model that is not loaded, or a level
/// of the same package.
bool is_named_by_unread_file(const load::Fetcher& world, const std::string& file) {
  const io::Source& source = *world.source;
  const fs::path real = io::real_path(file);
  const std::string root = source.name_of("");
  if (io::is_url(root) ||
      source.on_disk(real.lexically_relative(io::real_path(root.empty() ? "." : root))).empty()) {
    return false;
  }
  const std::string name = real.filename();
  return std::ranges::any_of(unread_files(world), [&](const std::string& path) {
    const Bytes bytes = io::read_file(source.on_disk(path)).value_or(Bytes());
    return mentions(text_of(bytes), name) || mentions(text_of(bytes), io::escaped_path(name));
  });
}

}  // namespace

Result<> check_output(const World& world, const std::string& file, FileKind kind) {
  return guarded([&]() -> Result<> {
    engine::LiveWorld& live = engine::LiveWorld::of(world);
    const load::Fetcher& files = *DIORAMA_TRY(live.running())->scene.fetcher;
    DIORAMA_TRY(io::check_output(file, kind, inputs_like(files, file)));
    const std::string real = io::real_path(file);
    if (std::error_code absent; fs::exists(real, absent) && !live.safe_outputs.contains(real)) {
      if (is_named_by_unread_file(files, file)) {
        return io::check_no_input(file, std::array{file});
      }
      live.safe_outputs.insert(real);
    }
    return {};
  });
}

Result<> render_to_files(World& world, const RenderOptions& options, const PictureFiles& files,
                         const std::function<void(Picture&)>& retouch) {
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
    RenderOptions wanted = options;
    wanted.sensors = {!files.colour.empty(), !files.depth.empty(), !files.ids.empty()};
    Images images = DIORAMA_TRY(world.render_images(wanted));
    if (retouch) {
      retouch(images.colour);
    }
    DIORAMA_TRY(files.colour.empty() ? Result<>() : write_png(images.colour, files.colour));
    DIORAMA_TRY(files.depth.empty() ? Result<>() : write_depth(images, files.depth));
    return files.ids.empty() ? Result<>() : write_thing_ids(images, files.ids);
  });
}

}  // namespace diorama
