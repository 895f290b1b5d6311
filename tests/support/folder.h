#pragma once

#include <string>
#include <string_view>

#include "core/bytes.h"

namespace diorama::test {

/// A new folder that is removed with all that is in it.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  /// Returns the file's path.
  std::string write(const std::string& name, ByteView bytes) const;
  std::string write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::string path_;
};

/// A path in the folder of real scans and models: `DIORAMA_TEST_DATA`, or `shared` beside the
/// checkout.
std::string real_data(const std::string& name);
bool has_real_data();

}  // namespace diorama::test
