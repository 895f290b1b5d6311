#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/source.h"

namespace diorama::io {

/// Paths, and their bytes.
using FileSet = std::map<std::string, Bytes>;

/// Files in memory. `name` stands before their paths in messages.
std::shared_ptr<const Source> source_of(FileSet files, std::string name);

/// A new folder, which goes with all that it holds.
class Scratch {
 public:
  /// Its name starts with `beside`.
  static Result<Scratch> make(const std::string& beside);
  Scratch(Scratch&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  Scratch& operator=(Scratch&&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  explicit Scratch(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

/// Has `fill` write into a folder that then becomes `folder`, whole or not at all. One that is
/// there must be empty.
Result<> fill_folder(const std::string& folder,
                     const std::function<Result<>(const std::filesystem::path&)>& fill);

Result<> write_files(const std::filesystem::path& folder, const FileSet& files);
/// Makes a folder of the files, whole or not at all. One that is there must be empty.
Result<> write_folder(const std::string& folder, const FileSet& files);

/// An error if something other than an empty folder is there.
Result<> check_vacant(const std::string& folder);

inline constexpr size_t most_zip_entries = 65'535;
inline constexpr size_t largest_expansion = size_t{2} << 30;
/// Above 64 MiB, an archive may expand to this many times its own size.
inline constexpr size_t greatest_ratio = 200;

/// Refuses repeated names, links, and paths that escape or are not in their plainest form.
Result<FileSet> decode_zip(ByteView archive);
/// The same files give the same bytes.
Result<Bytes> encode_zip(const FileSet& files);

}  // namespace diorama::io
