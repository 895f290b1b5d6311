#pragma once

#include <diorama/error.h>

#include <map>
#include <string>
#include <vector>

namespace diorama {

// `.ferret` packages: a world of any format, or a library of game code, as one file.

/// The files of the keys with which packages are opened.
struct Keys {
  /// Public keys. If there are any, a package needs a signature from one of them.
  std::vector<std::string> trusted;
  std::string secret;  ///< What an encrypted package was packed with.
};

enum class Signature : std::uint8_t {
  none,
  unchecked,  ///< It is valid, which with no trusted keys shows only that nothing has changed.
  trusted,
};

struct PackageLevel {
  std::string id;
  std::string path;  ///< Of its record.
};

struct PackageInfo {
  std::string id;
  std::string name;
  std::string version = "0.0.0";
  std::string kind = "game";                        ///< Or `library`.
  std::vector<PackageLevel> levels;                 ///< The one to start in comes first.
  std::string code;                                 ///< The path of its module, if it has one.
  std::map<std::string, std::string> dependencies;  ///< Ids, and ranges such as `^1.2`.
  std::map<std::string, std::vector<std::string>> provides;
  std::size_t files = 0;  ///< That have been checked against their hashes.
  Signature signature = Signature::none;
  std::string signer;  ///< The public key, as its file has it.
  bool encrypted = false;
  std::vector<Problem> left_out;  ///< From `pack`: each file that it did not take, and why.
};

/// Writes `NAME.key`, which signs, `NAME.pub`, which others trust, and `NAME.secret`, which
/// encrypts. It replaces no file, and writes all three or none.
Result<> write_keys(const std::string& name);

struct PackOptions {
  std::string sign;     ///< A `.key` file.
  std::string encrypt;  ///< A `.secret`, or any file whose content is one.
};

class Engine;

/// Validates the folder's levels, and writes it as one file. It leaves out hidden files, keys,
/// leftovers, other packages and files that only their owner may read. Without encryption, the same
/// files give the same bytes.
Result<PackageInfo> pack(Engine& engine, const std::string& folder, const std::string& file,
                         const PackOptions& options = {});

/// Checks the signature, the hashes and the paths. An encrypted package needs no secret for that.
Result<PackageInfo> verify(Engine& engine, const std::string& address, const Keys& keys = {});

/// Verifies, and writes the files into a folder that is new or empty, all or none.
Result<PackageInfo> unpack(Engine& engine, const std::string& address, const std::string& folder,
                           const Keys& keys = {});

/// A sentence on what the signature shows.
std::string signature_text(const PackageInfo& package);
std::string to_json(const PackageInfo& package);

}  // namespace diorama
