#pragma once

#include <dirent.h>

#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

/// Hears a file's size before its memory is taken, and may refuse it.
using Admit = std::function<Result<>(size_t bytes)>;

Result<Bytes> read_file(const std::string& path, const Admit& admit = {});

enum class Readers : uint8_t { anyone, owner };

/// A file's new content. It lies beside the file until it is committed, and goes if it never is.
class Draft {
 public:
  /// Also makes the folders above the file.
  static Result<Draft> write(const std::string& path, ByteView bytes,
                             Readers readers = Readers::anyone);
  Draft(Draft&& other) noexcept;
  Draft& operator=(Draft&&) = delete;
  ~Draft();

  Result<> commit();

 private:
  Draft(std::string path, std::string target);

  std::string path_;    ///< As messages name it.
  std::string target_;  ///< With its links followed.
  std::string draft_;
};

/// Replaces the file whole or leaves it as it was. It is for files that Diorama names: one that a
/// user names is written by `write_output`.
Result<> write_file(const std::string& path, ByteView bytes);

/// While it lives, it holds back every other edit of the world in a folder, in any process.
class FolderLock {
 public:
  /// Waits for its turn at the folder that holds a world's record.
  static Result<FolderLock> round(const std::string& record);

 private:
  explicit FolderLock(DIR* folder) : folder_(folder, closedir) {}

  std::unique_ptr<DIR, int (*)(DIR*)> folder_;
};

/// An error that says what the system's error code means, as in "cannot be written: ...".
std::unexpected<Error> cannot(std::string_view verb, const std::string& path, int code);

/// The absolute path, with its links followed as far as they exist.
std::string real_path(const std::string& path);

/// `diorama` in the user's cache folder. Empty if the user has none.
std::string cache_folder();

/// `diorama` in the user's data folder. Empty if the user has none.
std::string data_folder();

/// In lower case, with its dot; empty when the name has none.
std::string extension_of(std::string_view path);
bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Writes and flushes. If not, `errno` says why.
inline bool write_all(const File& file, ByteView bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0;
}

/// The extension of the type of file that starts with these bytes, with its dot. It is `.html` for
/// any markup, and empty for a type that Diorama does not know.
std::string_view extension_by_content(ByteView start);

/// Whether a file of this name is one that can be opened as a world.
bool has_world_extension(std::string_view name);

/// A name that suits a whole file's content, for one that came without. Empty if it is no world.
std::string name_by_content(const std::string& stem, ByteView file);

}  // namespace diorama::io
