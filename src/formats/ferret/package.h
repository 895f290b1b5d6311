#pragma once

#include <diorama/description.h>
#include <diorama/packages.h>

#include <memory>
#include <optional>
#include <string_view>

#include "io/file_set.h"
#include "io/json/json.h"

namespace diorama::formats::ferret {

inline constexpr std::string_view record_name = "ferret.json";
inline constexpr std::string_view signature_name = "ferret.sig";
inline constexpr size_t container_version = 1;

/// A package that has passed its checks.
struct Package {
  PackageInfo info;
  std::shared_ptr<const io::Source> source;
  std::string name;  ///< For messages.
};

/// A `.ferret`, a `ferret.json`, or a folder that has one.
bool is_package(const io::Location& location);

/// Checks the signature, then the list of files, then each hash, and only then decrypts. All that
/// was checked is kept in memory, so that nothing can change afterwards.
Result<Package> open_package(const io::Location& location, const Keys& keys, Problems& problems);
Result<Package> open_package(ByteView archive, const std::string& name, const Keys& keys,
                             Problems& problems);

/// The same checks. With `decrypt`, `files` is left as `unpack` writes it.
Result<PackageInfo> check_package(io::FileSet& files, const std::string& name, const Keys& keys,
                                  bool decrypt, Problems& problems);
/// The files of an archive, or those that a folder's record lists.
Result<io::FileSet> files_of(const io::Location& location, Problems& problems);

/// What `ferret.json` says. `has` tells whether the package holds a file.
PackageInfo read_record(const io::Json& root, const std::function<bool(const std::string&)>& has);

/// Whether a file of a folder that is just a world is the record of one of its levels.
bool is_level_record(const std::string& path);
/// The `ferret.json` of files that are just a world.
Result<Bytes> record_for(const io::FileSet& files);
struct Gathered {
  io::FileSet files;
  std::vector<Problem> left_out;  ///< By their paths in the folder, in order.
};
/// Every file of a folder that belongs in its package, with a `ferret.json` if it has none.
Result<Gathered> gather(const std::string& folder, const PackOptions& options, Problems& problems);
Result<Bytes> seal(io::FileSet files, const PackOptions& options);
/// `ferret.json` without the members that packing adds.
Result<Bytes> without_seal(ByteView record);

// What levels name outside themselves.

/// By id. Null for one whose record could not be read.
using Levels = std::map<std::string, std::shared_ptr<const Description>>;

/// For levels that come with no code.
void warn_of_wants(const Levels& levels, Problems& problems);
/// These are warnings, since the game may register more levels.
void check_level_doors(const Levels& levels, Problems& problems);

/// Three numbers with dots between them, and perhaps a `-` or `+` suffix.
bool is_version(std::string_view version);

/// Whether a version lies in a range as npm writes them, such as `^1.2`, `>=1.0.0 <3` or
/// `1.x || 2.1.*`. Nothing if either cannot be read. A pre-release comes just before its release.
std::optional<bool> fits(std::string_view version, std::string_view range);

}  // namespace diorama::formats::ferret
