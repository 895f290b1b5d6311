#pragma once

#include <diorama/load_options.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "io/files.h"

namespace diorama::io {

/// The files of one world. Paths are relative to its root, and nothing outside that can be read.
/// Any thread may use it.
class Source {
 public:
  virtual ~Source() = default;

  /// A file that is found only by ignoring letter case adds a warning.
  Result<Bytes> read(const std::string& path, Problems& warnings, const Admit& admit = {}) const;
  [[nodiscard]] virtual bool has(const std::string& path) const = 0;
  /// Says that the file will be read soon, so that a slow source can start on it.
  virtual void prefetch(const std::string& /*path*/) const {}
  /// What messages call the file.
  [[nodiscard]] virtual std::string name_of(const std::string& path) const = 0;
  /// What references in a file that has been read are relative to: its path, or its last URL.
  [[nodiscard]] virtual std::string address_of(const std::string& path) const {
    return name_of(path);
  }

  /// The paths that have been read so far.
  [[nodiscard]] std::vector<std::string> paths_read() const;
  /// Where the file is on this machine; empty if it is not on a disk.
  [[nodiscard]] virtual std::string on_disk(const std::string& /*path*/) const { return ""; }

 protected:
  virtual Result<Bytes> fetch(const std::string& path, Problems& warnings,
                              const Admit& admit) const = 0;
  void warn_if_case_differs(const std::string& path, const std::string& found,
                            Problems& warnings) const;

 private:
  mutable std::mutex reading_;
  mutable std::set<std::string> read_;
};

/// A source, and the file in it that an address names.
struct Location {
  std::shared_ptr<const Source> source;
  std::string file;  ///< Empty when the address is a folder.
};

/// Once it is true, work in progress gives up as soon as it can.
using CancelFlag = std::shared_ptr<std::atomic<bool>>;

struct SourceOptions {
  WebOptions web;
  size_t largest_download = LoadLimits().source_bytes;
  CancelFlag cancelled = std::make_shared<std::atomic<bool>>();
  std::string root;  ///< A folder above the file, to be the source's root.
};

/// The one name that differs from `wanted` in letter case, or in how accents are stored.
Result<std::string> only_one_like(std::string_view wanted, std::vector<std::string> names);

bool is_url(std::string_view address);

/// `address` is a path, or an `http` or `https` URL.
Result<Location> locate(const std::string& address, const SourceOptions& options = {});

/// `path` with forward slashes and no `.` or `..`; an error if it is absolute or leaves the root.
Result<std::string> confined_path(std::string_view path);

/// The path of `name` in the folder that holds `file`.
std::string beside(std::string_view file, std::string_view name);

/// Both of those: `name` as a file that lies at `file` means it.
Result<std::string> confined_beside(std::string_view file, std::string_view name);

/// A world on a static HTTP host. A URL that ends in a slash is a folder, and one with an extension
/// that Diorama opens is a file. Any other is fetched, to see which it is.
Result<Location> locate_on_web(const std::string& address, const SourceOptions& options);

}  // namespace diorama::io
