#include <algorithm>
#include <filesystem>
#include <ranges>

#include "formats/ferret/keys.h"
#include "formats/ferret/level.h"
#include "formats/ferret/package.h"
#include "formats/package/package.h"
#include "io/files.h"
#include "io/json/json_text.h"

namespace diorama::formats::ferret {

namespace {

namespace fs = std::filesystem;
using io::JsonText;

constexpr std::array<std::string_view, 4> seal_members{"formatVersion", "files", "signed",
                                                       "encryption"};

Result<JsonText> unsealed(ByteView record) {
  Problems problems;
  const auto document =
      DIORAMA_TRY(io::JsonDocument::parse(record, std::string(record_name), problems));
  JsonText members = JsonText::object();
  for (const auto& [key, value] : document.root().members()) {
    if (!std::ranges::contains(seal_members, key)) {
      members.add(key, JsonText::raw(value.raw()));
    }
  }
  return members;
}

Bytes file_of(const JsonText& json) {
  const std::string lines = json.indented();
  return {lines.begin(), lines.end()};
}

}  // namespace

bool is_level_record(const std::string& path) {
  const std::string name = lower_case(path);
  return name == manifest_name || name == package::record_name ||
         (!path.contains('/') && name.ends_with(".world"));
}

// Its id is the world's, so the folder's name does not matter.
Result<Bytes> record_for(const io::FileSet& files) {
  const std::vector records(std::from_range,
                            files | std::views::keys | std::views::filter(is_level_record));
  if (records.empty()) {
    return fail("has no {}, {}, {} or .world file", record_name, manifest_name,
                package::record_name);
  }
  JsonText levels = JsonText::list();
  std::vector<std::string> ids;
  for (const std::string& path : records) {
    Problems ignored;
    const auto document = DIORAMA_TRY(io::JsonDocument::parse(files.at(path), path, ignored));
    const io::Json root = document.root();
    const std::string name = records.size() > 1 ? fs::path(path).stem().string()
                                                : root["id"].string(root["name"].string());
    const std::string id = unused_slug_of(
        name, [&](const std::string& slug) { return std::ranges::contains(ids, slug); });
    levels.add(JsonText::object({{"id", records.size() > 1 ? id : "main"}, {"path", path}}));
    ids.push_back(id);
  }
  return file_of(JsonText::object(
      {{"id", ids.front()}, {"version", "1.0.0"}, {"kind", "game"}, {"levels", levels}}));
}

Result<Bytes> without_seal(ByteView record) {
  return unsealed(record).transform(file_of);
}

Result<Bytes> seal(io::FileSet files, const PackOptions& options) {
  const std::string name(record_name);
  JsonText record = DIORAMA_TRY(unsealed(files.extract(name).mapped()));
  record.add("formatVersion", container_version).add("signed", !options.sign.empty());
  if (!options.encrypt.empty()) {
    const std::string salt = Cipher::new_salt();
    const Cipher cipher = DIORAMA_TRY(Cipher::make(options.encrypt, salt));
    record.add("encryption",
               JsonText::object({{"salt", salt}, {"fingerprint", cipher.fingerprint()}}));
    for (auto& [path, bytes] : files) {
      bytes = cipher.seal(bytes, path);
    }
  }
  JsonText hashes = JsonText::object();
  for (const auto& [path, bytes] : files) {
    hashes.add(path, sha256_of(bytes));
  }
  files[name] = file_of(record.add("files", hashes));
  if (!options.sign.empty()) {
    files[std::string(signature_name)] = DIORAMA_TRY(sign(files[name], options.sign));
  }
  return io::encode_zip(files);
}

}  // namespace diorama::formats::ferret
