#include "io/output.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/files.h"
#include "io/json/json.h"

namespace diorama::io {
namespace {

namespace fs = std::filesystem;

struct Kind {
  std::string_view name;
  std::string_view extension;  ///< As `extension_by_content` gives it.
  std::string_view format;     ///< Or, of JSON, its member of that name.
};

/// In the order of `FileKind`.
constexpr auto kinds = std::to_array<Kind>({{"a PNG picture", ".png"},
                                            {"a PFM picture", ".pfm"},
                                            {"a WAV sound", ".wav"},
                                            {"an SPZ file", ".spz"},
                                            {"a PLY file", ".ply"},
                                            {"a navmesh of Diorama's", ".navmesh"},
                                            {"a package", ".ferret"},
                                            {"a saved state", "", "diorama.state"},
                                            {"an authoring file", "", "joltphysics-authoring"},
                                            {"a SOG bundle", ".sog"},
                                            {"a WebP picture", ".webp"},
                                            {"an MP4 film", ".mp4"}});

Result<bool> is_of_kind(const std::string& path, const Kind& kind) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    return cannot("read, to see whether it may be replaced", path, errno);
  }
  std::array<uint8_t, 64> start{};
  const std::string_view extension = extension_by_content(
      std::span(start).first(std::fread(start.data(), 1, start.size(), file.get())));
  if (extension == ".zip") {
    const Bytes archive = DIORAMA_TRY(read_file(path));
    return extension_of(name_by_content("a", archive)) == kind.extension &&
           (kind.extension != ".sog" || text_of(archive).contains("meta.json"));
  }
  if (kind.format.empty() || extension != ".json") {
    return kind.format.empty() && extension == kind.extension;
  }
  Problems ignored;
  const auto document = JsonDocument::parse(DIORAMA_TRY(read_file(path)), path, ignored);
  return document && document->root()["format"].view() == kind.format;
}

}  // namespace

Result<> check_no_input(const std::string& path, std::span<const std::string> inputs) {
  const std::string real = real_path(path);
  std::error_code absent;
  if (std::ranges::any_of(
          inputs, [&](const std::string& input) { return fs::equivalent(real, input, absent); })) {
    return fail_in(path, "is one of the inputs, and would be lost: give another name");
  }
  return {};
}

Result<> check_output(const std::string& path, FileKind kind, std::span<const std::string> inputs) {
  if (path.empty()) {
    return fail("the name of the file to write is empty");
  }
  std::error_code absent;
  const std::string real = real_path(path);
  const fs::file_status status = fs::status(real, absent);
  if (!fs::exists(status)) {
    return {};
  }
  if (!fs::is_regular_file(status)) {
    return fail_in(path, "cannot be written: it is {}",
                   fs::is_directory(status) ? "a folder" : "not a file");
  }
  DIORAMA_TRY(check_no_input(path, inputs));
  const Kind& own = kinds.at(std::to_underlying(kind));
  if (fs::is_empty(real, absent) || DIORAMA_TRY(is_of_kind(real, own))) {
    return {};
  }
  return fail_in(path,
                 "is there already and is not {}, so it is not replaced: give another name, or "
                 "delete it first",
                 own.name);
}

Result<> write_output(const std::string& path, FileKind kind, ByteView bytes) {
  DIORAMA_TRY(check_output(path, kind));
  return write_file(path, bytes);
}

}  // namespace diorama::io
