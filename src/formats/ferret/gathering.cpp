// Which files of a folder go into its package.

#include <algorithm>
#include <filesystem>

#include "formats/ferret/keys.h"
#include "formats/ferret/package.h"
#include "io/files.h"

namespace diorama::formats::ferret {
namespace {

namespace fs = std::filesystem;

constexpr auto key_extensions = std::to_array<std::string_view>(
    {".key", ".secret", ".p12", ".pfx", ".jks", ".keystore", ".kdbx"});
constexpr auto leftover_extensions = std::to_array<std::string_view>(
    {".part", ".crdownload", ".tmp", ".bak", ".orig", ".rej", ".swp", ".blend1"});

bool is_private(const fs::path& path) {
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  // Others reach what is in a folder if they may search it.
  const fs::perms needed = fs::is_directory(status)
                               ? fs::perms::group_exec | fs::perms::others_exec
                               : fs::perms::group_read | fs::perms::others_read;
  return fs::exists(status) && (status.permissions() & needed) == fs::perms::none;
}

/// If so, all the folder's files may have been made that way, and it marks none of them as secret.
bool has_private_record(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / record_name, error)) {
    return is_private(folder / record_name);
  }
  return std::ranges::any_of(fs::directory_iterator(folder, error), [](const fs::path& path) {
    return is_level_record(path.filename()) && is_private(path);
  });
}

/// Why a file or a folder stays out, going by all but its content. Empty if it goes in.
std::string_view reason_against(const fs::directory_entry& entry, const PackOptions& options,
                                bool takes_private) {
  const std::string name = entry.path().filename();
  const std::string extension = io::extension_of(name);
  std::error_code absent;
  const bool is_file = !entry.is_directory(absent);
  if (name.starts_with('.')) {
    return "it is hidden";
  }
  if (name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) ||
      std::ranges::contains(leftover_extensions, extension)) {
    return "it is a backup or a leftover";
  }
  if (is_file && extension == ".ferret") {
    return "it is a package";
  }
  if ((is_file && std::ranges::contains(key_extensions, extension)) ||
      fs::equivalent(entry, options.encrypt, absent)) {
    return "it is a key";
  }
  return !takes_private && is_private(entry) ? "only its owner may read it" : "";
}

}  // namespace

Result<Gathered> gather(const std::string& folder, const PackOptions& options, Problems& problems) {
  const io::Location location = DIORAMA_TRY(io::locate(folder));
  if (!location.file.empty() || io::is_url(folder)) {
    return fail_in(folder, "is not a folder");
  }
  const bool takes_private = has_private_record(folder);
  Gathered found;
  const auto leave_out = [&](const std::string& path, std::string_view reason) {
    found.left_out.push_back({{path, "", text("is left out: {}", reason)}, Severity::warning});
  };
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    const std::string path = at->path().lexically_relative(folder).generic_string();
    std::error_code absent;
    if (const auto reason = reason_against(*at, options, takes_private); !reason.empty()) {
      at.disable_recursion_pending();
      leave_out(path, reason);
    } else if (at->is_symlink(absent) && at->is_directory(absent)) {
      return fail_in(at->path().string(), "is a link to a folder: copy that in");
    } else if (!at->is_directory(absent) && path != signature_name) {
      if (Bytes bytes = DIORAMA_TRY(location.source->read(path, problems));
          holds_private_key(bytes)) {
        leave_out(path, "it holds a private key");
      } else {
        found.files[path] = std::move(bytes);
      }
    }
  }
  if (error) {
    return fail_in(folder, "cannot be read: {}", error.message());
  }
  std::ranges::sort(found.left_out, {}, &Problem::file);
  if (const std::string record(record_name); !found.files.contains(record)) {
    Bytes made = DIORAMA_TRY(in_file(folder, record_for(found.files)));
    found.files[record] = std::move(made);
  }
  return found;
}

}  // namespace diorama::formats::ferret
