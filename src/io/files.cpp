#include "io/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace diorama::io {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t largest_file = uintmax_t{4} << 30;

}  // namespace

std::unexpected<Error> cannot(std::string_view verb, const std::string& path, int code) {
  return fail_in(path, "cannot be {}: {}", verb, std::generic_category().message(code));
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

Result<Bytes> read_file(const std::string& path, const Admit& admit) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) {
    return cannot("read", path, error.value());
  }
  if (size > largest_file) {
    return fail_in(path, "is larger than the limit of 4 GiB");
  }
  DIORAMA_TRY(admit ? in_file(path, admit(size)) : Result<>());
  const File file(std::fopen(path.c_str(), "rb"));
  Bytes bytes(size);
  if (!file || (size != 0 && std::fread(bytes.data(), size, 1, file.get()) != 1)) {
    return cannot("read", path, errno);
  }
  return bytes;
}

Draft::Draft(std::string path, std::string target)
    : path_(std::move(path)),
      target_(std::move(target)),
      draft_(text("{}.{}.part", target_, gettid())) {}

Draft::Draft(Draft&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      draft_(std::exchange(other.draft_, {})) {}

Draft::~Draft() {
  if (!draft_.empty()) {
    unlink(draft_.c_str());
  }
}

Result<Draft> Draft::write(const std::string& path, ByteView bytes, Readers readers) {
  Draft made(path, real_path(path));
  std::error_code error;
  const fs::file_status old = fs::status(made.target_, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    return fail_in(path, "cannot be written: it is not a file");
  }
  if (fs::create_directories(fs::path(made.target_).parent_path(), error); error) {
    return cannot("written", path, error.value());
  }
  unlink(made.draft_.c_str());
  const int opened = open(made.draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          readers == Readers::owner ? 0600 : 0666);
  if (opened < 0) {
    return cannot("written", path, errno);
  }
  const File file(fdopen(opened, "wb"));
  if (readers == Readers::anyone && fs::exists(old)) {
    fs::permissions(made.draft_, old.permissions(), error);
  }
  if (!file || !write_all(file, bytes) || fsync(opened) != 0) {
    return cannot("written", path, errno);
  }
  return made;
}

Result<> Draft::commit() {
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) {
    return cannot("written", path_, errno);
  }
  draft_.clear();
  return {};
}

Result<> write_file(const std::string& path, ByteView bytes) {
  return DIORAMA_TRY(Draft::write(path, bytes)).commit();
}

Result<FolderLock> FolderLock::round(const std::string& record) {
  const std::string folder = fs::path(real_path(record)).parent_path();
  // The folder itself is locked, so that no file is left behind, and a kill frees it.
  FolderLock lock(opendir(folder.c_str()));
  while (!lock.folder_ || flock(dirfd(lock.folder_.get()), LOCK_EX) != 0) {
    if (!lock.folder_ || errno != EINTR) {
      return cannot("locked for an edit", folder, errno);
    }
  }
  return lock;
}

namespace {

std::string user_folder(const char* own_variable, const char* below_home) {
  for (const auto& [variable, below] : {std::pair{own_variable, ""}, {"HOME", below_home}}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != 0) {
      return fs::path(value) / below / "diorama";
    }
  }
  return "";
}

}  // namespace

std::string cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache");
}

std::string data_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share");
}

std::string extension_of(std::string_view path) {
  return lower_case(fs::path(path).extension().string());
}

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, extension_of(path));
}

}  // namespace diorama::io
