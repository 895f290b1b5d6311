#include "load/files/side_files.h"

#include <algorithm>

namespace diorama::load {
namespace {

std::optional<size_t> fingerprint_if_read(const Result<Bytes>& bytes) {
  return bytes ? std::optional(fingerprint_of(*bytes)) : std::nullopt;
}

}  // namespace

bool are_unchanged(const SideFiles& files, const io::Source& source, MemoryBudget& memory) {
  Problems ignored;
  return std::ranges::all_of(files, [&](const SideFiles::value_type& file) {
    MemoryBudget::Charge held;
    return fingerprint_if_read(source.read(file.first, ignored, memory.admit_into(held))) ==
           file.second;
  });
}

Result<Bytes> SideFileReader::fetch(const std::string& path, Problems& warnings,
                                    const io::Admit& admit) const {
  Result<Bytes> bytes = source_.read(path, warnings, [&](size_t size) -> Result<> {
    DIORAMA_TRY(admit(size));
    const std::scoped_lock lock(mutex_);
    MemoryBudget::Charge& held = charges_[path];
    const Result<> room =
        held ? Result<>() : in_file(name_of(path), memory_.admit_into(held)(size));
    status_ = status_ ? room : status_;
    return room;
  });
  const std::optional<size_t> fingerprint = fingerprint_if_read(bytes);
  const std::scoped_lock lock(mutex_);
  files_[path] = fingerprint;
  return bytes;
}

}  // namespace diorama::load
