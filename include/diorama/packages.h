#pragma once

#include <diorama/error.h>

#include <map>
#include <string>
#include <vector>

namespace diorama {

// A `.ferret` package is one file that holds worlds of any format, or a library of game code.

/// Names the key files with which packages are opened.
struct Keys {
  /// The paths of public keys. If there are any, a package has to be signed by one of them.
  std::vector<std::string> trusted;
  std::string secret;  ///< The path of the secret that an encrypted package was packed with.
};

/// Says what a package's signature proves.
enum class Signature : std::uint8_t {
  none,       ///< The package is not signed.
  unchecked,  ///< It is valid, but no trusted keys were given, so the signer could be anyone.
  trusted,    ///< It is valid, and was made by a trusted key.
};

/// One level of a package.
struct PackageLevel {
  std::string id;
  std::string path;  ///< The path of its record inside the package.
};

/// Describes a package: what its `ferret.json` says, and what checking it showed.
struct PackageInfo {
  std::string id;
  std::string name;
  std::string version = "0.0.0";
  std::string kind = "game";         ///< `game` or `library`.
  std::vector<PackageLevel> levels;  ///< The starting level comes first.
  std::string code;                  ///< The path of its script, if it has one.
  /// Maps the ids of the packages that it needs to version ranges such as `^1.2`.
  std::map<std::string, std::string> dependencies;
  /// The names that its code supplies, by list. See `Want`.
  std::map<std::string, std::vector<std::string>> provides;
  std::size_t files = 0;  ///< How many files were checked against their hashes.
  Signature signature = Signature::none;
  std::string signer;  ///< The signer's public key, as its `.pub` file has it.
  bool encrypted = false;
  std::vector<Problem> left_out;  ///< Set by `pack`: each file that it skipped, and why.
};

/// Generates keys and writes three files: `NAME.key` for signing, `NAME.pub` for others to trust
/// and `NAME.secret` for encrypting. It never replaces a file, and writes all three or none.
Result<> write_keys(const std::string& name);

/// Names the key files for `pack`. An empty path skips that step.
struct PackOptions {
  std::string sign;     ///< The `.key` file to sign with.
  std::string encrypt;  ///< A `.secret` file, or any file whose content is to be the secret.
};

class Engine;

/// Validates a folder's levels and packs the folder into `file`, which has to end in `.ferret`. It
/// skips hidden files, keys, backups and leftovers, other packages and files that only their owner
/// may read. Without encryption, the same files always give the same bytes.
Result<PackageInfo> pack(Engine& engine, const std::string& folder, const std::string& file,
                         const PackOptions& options = {});

/// Checks a package's signature, hashes and paths, and describes it. An encrypted package can be
/// verified without its secret.
Result<PackageInfo> verify(Engine& engine, const std::string& address, const Keys& keys = {});

/// Verifies a package and extracts it into a new or empty folder. It writes all the files or none.
Result<PackageInfo> unpack(Engine& engine, const std::string& address, const std::string& folder,
                           const Keys& keys = {});

/// Returns a sentence that tells a person what the package's signature proves.
std::string signature_text(const PackageInfo& package);
/// Returns the package's details as JSON.
std::string to_json(const PackageInfo& package);

}  // namespace diorama
