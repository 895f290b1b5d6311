#include "io/source.h"

#include <algorithm>
#include <filesystem>

#include "io/files.h"
#include "io/web/url.h"

namespace diorama::io {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with this name, or else the only one that differs from it in case alone.
Result<fs::path> entry_named(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) {
    return folder / name;
  }
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    names.push_back(entry.path().filename());
  }
  return folder / DIORAMA_TRY(only_one_like(name.string(), std::move(names)));
}

bool starts_with_drive_or_scheme(std::string_view path) {
  return path.find(':') == 1 || path.substr(0, path.find_first_of("/\\")).ends_with(':');
}

class Folder final : public Source {
 public:
  Folder(fs::path given, fs::path root) : given_(std::move(given)), root_(std::move(root)) {}

  bool has(const std::string& path) const override { return find(path).has_value(); }

  std::string name_of(const std::string& path) const override { return (given_ / path).string(); }
  std::string on_disk(const std::string& path) const override { return find(path).value_or(""); }

 protected:
  Result<Bytes> fetch(const std::string& path, Problems& warnings,
                      const Admit& admit) const override {
    const fs::path found = DIORAMA_TRY(find(path));
    warn_if_case_differs(path, found.lexically_relative(root_), warnings);
    return read_file(found.string(), admit).transform_error([&](Error error) {
      error.file = name_of(path);
      return error;
    });
  }

 private:
  Result<fs::path> find(const std::string& path) const {
    const fs::path inner = DIORAMA_TRY(confined_path(path));
    fs::path found = root_;
    for (const fs::path& name : inner) {
      found = DIORAMA_TRY(entry_named(found, name));
    }
    std::error_code error;
    const fs::path real = fs::canonical(found, error).lexically_relative(root_);
    if (error || real.empty() || *real.begin() == "..") {
      return fail("is a link that leads out of the world's folder");
    }
    return found;
  }

  fs::path given_;
  fs::path root_;
};

Result<Location> locate_alone(const std::string& address, const SourceOptions& options) {
  if (is_url(address)) {
    return in_file(address, locate_on_web(address, options));
  }
  std::error_code error;
  const fs::path real = fs::canonical(address, error);
  if (error) {
    return fail_in(address, "there is no such file or folder");
  }
  if (fs::is_directory(real, error)) {
    return Location{.source = std::make_shared<Folder>(address, real)};
  }
  // The user named this file, so a link to it is followed and its own folder is the root.
  const fs::path named = fs::is_symlink(address, error) ? real : fs::path(address);
  return Location{std::make_shared<Folder>(named.parent_path(), real.parent_path()),
                  real.filename().string()};
}

}  // namespace

Result<Bytes> Source::read(const std::string& path, Problems& warnings, const Admit& admit) const {
  {
    const std::scoped_lock lock(reading_);
    read_.insert(path);
  }
  return in_file(name_of(path),
                 fetch(path, warnings, admit ? admit : [](size_t) { return Result<>(); }));
}

std::vector<std::string> Source::paths_read() const {
  const std::scoped_lock lock(reading_);
  return {read_.begin(), read_.end()};
}

void Source::warn_if_case_differs(const std::string& path, const std::string& found,
                                  Problems& warnings) const {
  if (const std::string wanted = confined_path(path).value_or(""); found != wanted) {
    const bool cased = lower_case(found) == lower_case(wanted);
    warnings.warn({.file = name_of(path),
                   .message = text("opened as {}, which differs in {}", found,
                                   cased ? "letter case" : "the form or case of its letters")});
  }
}

Result<std::string> only_one_like(std::string_view wanted, std::vector<std::string> names) {
  const std::string plain = folded(wanted);
  std::erase_if(names, [&](const std::string& name) { return folded(name) != plain; });
  if (names.size() != 1) {
    return fail("there is no such file{}",
                names.empty() ? "" : ", and several differ from it only in letter case");
  }
  return names.front();
}

bool is_url(std::string_view address) {
  const std::string start = lower_case(address.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

Result<Location> locate(const std::string& address, const SourceOptions& options) {
  Location own = DIORAMA_TRY(locate_alone(address, options));
  if (options.root.empty()) {
    return own;
  }
  const Location root = DIORAMA_TRY(locate_alone(options.root, options));
  const auto whole = [&](const Location& location) {
    const std::string name = location.source->name_of(location.file);
    return fs::path(is_url(name) ? unescaped(name) : real_path(name));
  };
  const Result<std::string> file =
      confined_path(whole(own).lexically_relative(whole(root)).string());
  if (!file || !root.file.empty()) {
    return fail_in(address, "is not inside the root folder {}", options.root);
  }
  return Location{root.source, *file};
}

Result<std::string> confined_beside(std::string_view file, std::string_view name) {
  const bool absolute = name.empty() || name.starts_with('\\') || starts_with_drive_or_scheme(name);
  return confined_path(absolute ? std::string(name) : beside(file, name));
}

Result<std::string> confined_path(std::string_view path) {
  std::string slashed(path);
  std::ranges::replace(slashed, '\\', '/');
  const fs::path normal = fs::path(slashed).lexically_normal();
  if (normal.empty() || normal == "." || slashed.contains('\0')) {
    return fail("needs the path of a file");
  }

  if (normal.is_absolute() || *normal.begin() == ".." ||
      starts_with_drive_or_scheme(normal.string())) {
    return fail("\"{}\" is outside the world's folder", path);
  }
  return normal.generic_string();
}

std::string beside(std::string_view file, std::string_view name) {
  return (fs::path(file).parent_path() / name).generic_string();
}

}  // namespace diorama::io
