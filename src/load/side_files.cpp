#include "load/side_files.h"

#include <algorithm>

namespace diorama::load {
namespace {

std::optional<size_t> fingerprint_if_read(const Result<Bytes>& bytes) {
  return bytes ? std::optional(fingerprint_of(*bytes)) : std::nullopt;
}

}  // namespace

bool are_unchanged(const SideFiles& files, const io::Source& source) {
  Problems ignored;
  return std::ranges::all_of(files, [&](const SideFiles::value_type& file) {
    return fingerprint_if_read(source.read(file.first, ignored)) == file.second;
  });
}

Result<Bytes> SideFileReader::read(const std::string& path, Problems& warnings) const {
  const Result<> room = ledger_.check_room(source_, path);
  Result<Bytes> bytes = room.and_then([&] { return source_.read(path, warnings); });
  const std::optional<size_t> fingerprint = fingerprint_if_read(bytes);
  const std::scoped_lock lock(mutex_);
  files_[path] = fingerprint;
  status_ = status_ ? room : status_;
  return bytes;
}

}  // namespace diorama::load
