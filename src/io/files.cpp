#include "io/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "io/open_file.h"

namespace diorama::io {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t largest_file = uintmax_t{4} << 30;

std::unexpected<Error> cannot(std::string_view verb, const std::string& path, int code) {
  return std::unexpected(
      Error{.file = path,
            .message = text("cannot be {}: {}", verb, std::generic_category().message(code))});
}

}  // namespace

Result<Bytes> read_file(const std::string& path, const Admit& admit) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) {
    return cannot("read", path, error.value());
  }
  if (size > largest_file) {
    return std::unexpected(Error{.file = path, .message = "is larger than the limit of 4 GiB"});
  }
  DIORAMA_TRY(admit ? in_file(path, admit(size)) : Result<>());
  const File file(std::fopen(path.c_str(), "rb"));
  Bytes bytes(size);
  if (!file || (size != 0 && std::fread(bytes.data(), size, 1, file.get()) != 1)) {
    return cannot("read", path, errno);
  }
  return bytes;
}

Result<> write_file(const std::string& path, ByteView bytes, Readers readers) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  if (fs::exists(target, error) && !fs::is_regular_file(target, error)) {
    return std::unexpected(Error{.file = path, .message = "cannot be written: it is not a file"});
  }
  fs::create_directories(target.parent_path(), error);
  const std::string draft = text("{}.{}.part", target.string(), gettid());
  fs::remove(draft, error);
  const int opened = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          readers == Readers::owner ? 0600 : 0666);
  if (opened < 0) {
    return cannot("written", path, errno);
  }
  const File file(fdopen(opened, "wb"));
  if (readers == Readers::anyone && fs::exists(target, error)) {
    fs::permissions(draft, fs::status(target, error).permissions(), error);
  }
  if (!file || !write_all(file, bytes) || fsync(fileno(file.get())) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    fs::remove(draft, error);
    return cannot("written", path, code);
  }
  return {};
}

std::string cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, {"HOME", ".cache"}}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != 0) {
      return fs::path(value) / below / "diorama";
    }
  }
  return "";
}

std::string extension_of(std::string_view path) {
  return lower_case(fs::path(path).extension().string());
}

}  // namespace diorama::io
