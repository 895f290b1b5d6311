#pragma once

#include <filesystem>

#include "io/file_set.h"

namespace diorama::editing {

/// One step from one version of a world's record to the next. Paths are relative to its folder.
struct Step {
  std::string summary;
  std::string before;  ///< The record's text.
  std::string after;
  io::FileSet added;                 ///< None of them is there yet.
  std::vector<std::string> removed;  ///< Only `before` names them.
};

/// The edits of a world package, in a hidden folder beside its record. A file is never changed in
/// place, so replacing the record is what makes a step, and a kill at any moment leaves one version
/// whole. The caller holds the folder's lock.
class History {
 public:
  /// It first finishes, or takes back, a step that was interrupted.
  static Result<History> open(const std::filesystem::path& record);

  Result<> commit(const Step& step) const;
  /// Returns the step's summary.
  [[nodiscard]] Result<std::string> undo() const;

 private:
  struct Entry;

  explicit History(std::filesystem::path record) : record_(std::move(record)) {}

  [[nodiscard]] size_t last_number() const;
  [[nodiscard]] Result<Entry> last() const;
  Result<> put_away(const Entry& entry) const;
  Result<> bring_back(const Entry& entry) const;
  Result<> forget(const Entry& entry) const;

  std::filesystem::path record_;
  std::filesystem::path folder_ = record_.parent_path();
  std::filesystem::path steps_ = folder_ / ".diorama-history" / record_.filename();
};

}  // namespace diorama::editing
