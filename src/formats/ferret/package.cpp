#include "formats/ferret/package.h"

#include <algorithm>

#include "formats/ferret/keys.h"
#include "formats/formats.h"
#include "formats/package/package.h"
#include "io/files.h"

namespace diorama::formats::ferret {

namespace {

using io::Json;

Result<> check_signature(const io::FileSet& files, const Keys& keys, PackageInfo& info) {
  std::vector<PublicKey> trusted;
  trusted.reserve(keys.trusted.size());
  for (const std::string& file : keys.trusted) {
    trusted.push_back(DIORAMA_TRY(read_public_key(file)));
  }
  const auto signature = files.find(std::string(signature_name));
  if (signature == files.end()) {
    return trusted.empty() ? Result<>()
                           : fail("is not signed, and a trusted signature is asked for");
  }
  const auto signer = signer_of(signature->second, files.at(std::string(record_name)));
  if (!signer) {
    return fail("has a signature that is not valid: it has been changed since it was signed");
  }
  info.signer = hex_of(*signer);
  if (!trusted.empty() && !std::ranges::contains(trusted, *signer)) {
    return fail("is signed by the key {}, which is not a trusted key", info.signer);
  }
  info.signature = trusted.empty() ? Signature::unchecked : Signature::trusted;
  return {};
}

Result<> check_hashes(const io::FileSet& files, const Json& list) {
  std::map<std::string, std::string> hashes;
  for (const auto& [path, hash] : list.members()) {
    if (!hashes.emplace(path, lower_case(hash.view())).second || !files.contains(path)) {
      return fail("lists \"{}\" {}", path, files.contains(path) ? "twice" : "and does not hold it");
    }
  }
  for (const auto& [path, bytes] : files) {
    if (path == record_name || path == signature_name) {
      continue;
    }
    if (!hashes.contains(path)) {
      return fail("holds \"{}\", which {} does not list", path, record_name);
    }
    if (hashes[path] != sha256_of(bytes)) {
      return fail("has been changed: \"{}\" does not match its hash", path);
    }
  }
  return {};
}

Result<> decrypt_all(io::FileSet& files, const Json& encryption, const std::string& secret) {
  if (secret.empty()) {
    return fail("is encrypted: give the key that it was packed with, as --key");
  }
  const Cipher cipher = DIORAMA_TRY(Cipher::make(secret, encryption["salt"].view()));
  if (cipher.fingerprint() != encryption["fingerprint"].view()) {
    return fail("is encrypted with another key: {} is the wrong key", secret);
  }
  for (auto& [path, bytes] : files) {
    std::optional<Bytes> plain = path == record_name ? bytes : cipher.open(bytes, path);
    if (!plain) {
      return fail("is damaged: \"{}\" cannot be decrypted", path);
    }
    bytes = *std::move(plain);
  }
  return {};
}

Result<PackageInfo> check(io::FileSet& files, const std::string& name, const Keys& keys,
                          bool decrypt, Problems& problems) {
  const auto record = files.find(std::string(record_name));
  if (record == files.end()) {
    return fail("is not a package: it has no {}", record_name);
  }
  PackageInfo signed_by;
  DIORAMA_TRY(check_signature(files, keys, signed_by));
  const auto document = DIORAMA_TRY(
      io::JsonDocument::parse(record->second, text("{}/{}", name, record_name), problems));
  const Json root = document.root();
  if (!root["files"] && root["formatVersion"].whole(1) <= container_version) {
    return fail("has not been packed, so it lists no files to check");
  }
  PackageInfo info = read_record(root, [&](const std::string& path) {
    return files.contains(io::confined_path(path).value_or(""));
  });
  if (root["signed"].boolean() && signed_by.signature == Signature::none) {
    return fail("was signed, and its signature has been taken out");
  }
  const Json list = root.required("files");
  DIORAMA_TRY(problems.status());
  DIORAMA_TRY(check_hashes(files, list));
  files.erase(std::string(signature_name));
  info.files = files.size() - 1;
  info.signature = signed_by.signature;
  info.signer = signed_by.signer;
  info.encrypted = static_cast<bool>(root["encryption"]);
  if (info.encrypted && (decrypt || !keys.secret.empty())) {
    DIORAMA_TRY(decrypt_all(files, root["encryption"], keys.secret));
  }
  return info;
}

Result<Package> open_files(io::FileSet files, const std::string& name, const Keys& keys,
                           Problems& problems) {
  PackageInfo info = DIORAMA_TRY(check_package(files, name, keys, true, problems));
  return Package{std::move(info), io::source_of(std::move(files), name), name};
}

bool is_record(const std::string& file) {
  return io::has_extension(file, {".json", ".world"});
}

Result<io::JsonDocument> record_of(const io::Source& source, Problems& problems) {
  const std::string path(record_name);
  return io::JsonDocument::parse(DIORAMA_TRY(source.read(path, problems)), source.name_of(path),
                                 problems);
}

}  // namespace

bool is_package(const io::Location& location) {
  const io::Source& source = *location.source;
  if (!location.file.empty()) {
    return io::extension_of(location.file) == ".ferret" || location.file == record_name;
  }
  // Some hosts refuse to say that a file is absent, so a world package is not asked for one more.
  const bool is_world =
      io::is_url(source.name_of("")) && source.has(std::string(package::record_name));
  return !is_world && source.has(std::string(record_name));
}

Result<PackageInfo> check_package(io::FileSet& files, const std::string& name, const Keys& keys,
                                  bool decrypt, Problems& problems) {
  return in_file(name, check(files, name, keys, decrypt, problems));
}

Result<io::FileSet> files_of(const io::Location& location, Problems& problems) {
  const io::Source& source = *location.source;
  if (!location.file.empty() && location.file != record_name) {
    if (is_record(location.file)) {
      return fail_in(source.name_of(location.file), "is a world, not a package");
    }
    return in_file(source.name_of(location.file),
                   io::decode_zip(DIORAMA_TRY(source.read(location.file, problems))));
  }
  std::vector paths{std::string(record_name)};
  const io::JsonDocument record = DIORAMA_TRY(record_of(source, problems));
  for (const auto& [path, hash] : record.root()["files"].members()) {
    paths.push_back(path);
  }
  if (source.has(std::string(signature_name))) {
    paths.emplace_back(signature_name);
  }
  io::FileSet files;
  for (const std::string& path : paths) {
    const std::string plain =
        DIORAMA_TRY(in_file(source.name_of(paths[0]), io::confined_path(path)));
    files[plain] = DIORAMA_TRY(source.read(plain, problems));
  }
  return files;
}

Result<Package> open_package(const io::Location& location, const Keys& keys, Problems& problems) {
  const io::Source& source = *location.source;
  std::string name = source.name_of(location.file == record_name ? "" : location.file);
  name.erase(name.find_last_not_of('/') + 1);
  if (const std::string world = record_in(location).file;
      !is_package(location) && keys.trusted.empty() && is_record(world) && source.has(world)) {
    const Bytes made = DIORAMA_TRY(
        in_file(name, record_for({{world, DIORAMA_TRY(source.read(world, problems))}})));
    const io::JsonDocument record = DIORAMA_TRY(io::JsonDocument::parse(made, name, problems));
    return Package{
        read_record(record.root(), [&](const std::string& path) { return path == world; }),
        location.source, name};
  }
  if (location.file.empty() || location.file == record_name) {
    // A folder that is being worked on lists no files, and is read as it is.
    const io::JsonDocument record = DIORAMA_TRY(record_of(source, problems));
    if (!record.root()["files"] && keys.trusted.empty()) {
      PackageInfo info =
          read_record(record.root(), [&](const std::string& path) { return source.has(path); });
      DIORAMA_TRY(problems.status());
      return Package{std::move(info), location.source, name};
    }
  }
  return open_files(DIORAMA_TRY(files_of(location, problems)), name, keys, problems);
}

Result<Package> open_package(ByteView archive, const std::string& name, const Keys& keys,
                             Problems& problems) {
  return open_files(DIORAMA_TRY(in_file(name, io::decode_zip(archive))), name, keys, problems);
}

}  // namespace diorama::formats::ferret
