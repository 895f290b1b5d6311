#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "io/source.h"
#include "load/files/memory_budget.h"

namespace diorama::load {

/// The files that another one names, such as a glTF's buffers and images, as they were when it was
/// decoded. One that could not be read has no fingerprint.
using SideFiles = std::map<std::string, std::optional<size_t>>;

/// Reads each of them again.
bool are_unchanged(const SideFiles& files, const io::Source& source, MemoryBudget& memory);

/// A source that notes what a decoder reads through it, and counts those files as source bytes for
/// as long as it lives.
class SideFileReader final : public io::Source {
 public:
  SideFileReader(const io::Source& source, MemoryBudget& memory)
      : source_(source), memory_(memory) {}

  [[nodiscard]] bool has(const std::string& path) const override { return source_.has(path); }
  void prefetch(const std::string& path) const override { source_.prefetch(path); }
  [[nodiscard]] std::string name_of(const std::string& path) const override {
    return source_.name_of(path);
  }

  /// Once the decoder has ended. A file over the limit is an error even if it did without that.
  Result<SideFiles> take() {
    return status_.transform([&] { return std::move(files_); });
  }

 protected:
  Result<Bytes> fetch(const std::string& path, Problems& warnings,
                      const io::Admit& admit) const override;

 private:
  const io::Source& source_;
  MemoryBudget& memory_;
  mutable std::mutex mutex_;
  mutable SideFiles files_;
  mutable std::map<std::string, MemoryBudget::Charge> charges_;
  mutable Result<> status_;
};

}  // namespace diorama::load
