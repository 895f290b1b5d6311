#include "support/folder.h"

#include <cstdlib>
#include <filesystem>

#include "io/files.h"
#include "support/must.h"

namespace diorama::test {

Folder::Folder() : path_(std::filesystem::temp_directory_path() / "diorama-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::runtime_error("cannot make " + path_);
  }
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, ByteView bytes) const {
  must(io::write_file(*this / name, bytes));
  return *this / name;
}

std::string Folder::write(const std::string& name, std::string_view text) const {
  return write(name, bytes_of(text));
}

std::string Folder::read(const std::string& name) const {
  return std::string(text_of(must(io::read_file(*this / name))));
}

std::string real_data(const std::string& name) {
  const char* given = std::getenv("DIORAMA_TEST_DATA");
  return std::string(given != nullptr ? given : DIORAMA_USUAL_TEST_DATA) + "/" + name;
}

bool has_real_data() {
  return std::filesystem::exists(real_data("worlds/kitchen/world.json"));
}

}  // namespace diorama::test
