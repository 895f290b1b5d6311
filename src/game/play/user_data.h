#pragma once

#include <filesystem>
#include <map>

#include "io/json/json.h"
#include "io/json/json_text.h"

namespace diorama::engine {

inline constexpr std::string_view autosave_slot = "autosave";

/// A small file of values by name, which is read when it is first needed. One that cannot be read
/// is never written over.
class ValueFile {
 public:
  ValueFile() = default;
  ValueFile(std::filesystem::path file, std::string_view format)
      : file_(std::move(file)), format_(format) {}

  /// JSON, which is `null` for a name that has no value.
  std::string get(const std::string& name);
  /// `null` removes the value. It fails only if there is no room for it.
  Result<> set(const std::string& name, const std::string& json);

  /// Why the file could not be read or written. Its values then last only as long as the program.
  std::optional<Error> trouble;

 private:
  Result<> read();
  Result<> set_aside(Error damage);

  std::filesystem::path file_;
  std::string_view format_;
  std::map<std::string, std::string> values_;
  bool is_read_ = false;
  bool is_writable_ = true;
};

/// The folder in which one game keeps what belongs to its player.
class UserData {
 public:
  struct Slot {
    std::string name;
    std::filesystem::file_time_type saved_at;
  };

  UserData() = default;
  /// `folder` is empty if the user has no data folder.
  explicit UserData(const std::filesystem::path& folder);

  /// Fails for a name that cannot be a slot's.
  [[nodiscard]] Result<std::string> file_of(std::string_view slot) const;
  /// The newest first.
  [[nodiscard]] std::vector<Slot> slots() const;
  /// A run's first autosave sets the last run's aside, so that a new game does not cost an old one.
  Result<> write(std::string_view slot, std::string_view saved);

  ValueFile storage;
  ValueFile settings;

 private:
  std::filesystem::path saves_;
  bool has_autosaved_ = false;
};

}  // namespace diorama::engine
