#include "tools/world_files.h"

#include <algorithm>
#include <filesystem>
#include <locale>
#include <set>

#include "formats/ferret/package.h"
#include "io/files.h"
#include "io/web/url.h"

namespace diorama::engine {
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

}  // namespace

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

}  // namespace diorama::engine
