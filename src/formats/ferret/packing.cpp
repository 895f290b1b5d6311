#include <algorithm>
#include <filesystem>

#include "formats/ferret/keys.h"
#include "formats/ferret/level.h"
#include "formats/ferret/package.h"
#include "formats/package/package.h"
#include "io/files.h"
#include "io/json_text.h"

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

// Its id is the world's, so the folder's name does not matter.
Result<Bytes> record_for(const io::FileSet& files) {
  std::vector<std::string> records;
  for (const auto& [path, bytes] : files) {
    const std::string name = lower_case(path);
    if (name == manifest_name || name == package::record_name ||
        (!path.contains('/') && name.ends_with(".world"))) {
      records.push_back(path);
    }
  }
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

Result<io::FileSet> gather(const std::string& folder, const PackOptions& options,
                           Problems& problems) {
  const io::Location location = DIORAMA_TRY(io::locate(folder));
  if (!location.file.empty() || io::is_url(folder)) {
    return in_file<io::FileSet>(folder, fail("is not a folder"));
  }
  io::FileSet files;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    const std::string path = at->path().lexically_relative(folder).generic_string();
    std::error_code absent;
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (at->is_symlink(absent) && at->is_directory(absent)) {
      return in_file<io::FileSet>(at->path().string(), fail("is a link to a folder: copy that in"));
    } else if (!at->is_directory(absent) && io::extension_of(path) != ".ferret" &&
               path != signature_name && !fs::equivalent(at->path(), options.encrypt, absent)) {
      if (Bytes bytes = DIORAMA_TRY(location.source->read(path, problems));
          !is_private_key(bytes)) {
        files[path] = std::move(bytes);
      }
    }
  }
  if (error) {
    return in_file<io::FileSet>(folder, fail("cannot be read: {}", error.message()));
  }
  if (const std::string record(record_name); !files.contains(record)) {
    Bytes made = DIORAMA_TRY(in_file(folder, record_for(files)));
    files[record] = std::move(made);
  }
  return files;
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
