#include <sys/stat.h>
#include <zip.h>

#include <memory>

#include "io/file_set.h"
#include "io/source.h"

namespace diorama::io {

namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

size_t allowed_expansion(size_t archive_bytes) {
  return std::clamp(archive_bytes * greatest_ratio, size_t{64} << 20, largest_expansion);
}

/// It takes over one reference to the source.
Result<Archive> open(zip_source_t* source, int flags) {
  zip_error_t error;
  zip_error_init(&error);
  Archive archive(zip_open_from_source(source, flags, &error), zip_discard);
  const bool repeats = zip_error_code_zip(&error) == ZIP_ER_EXISTS;
  const std::string why = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!archive) {
    zip_source_free(source);
    return repeats ? fail("holds a file twice") : fail("is not a whole zip archive: {}", why);
  }
  return archive;
}

Result<> check_entry(zip_t* archive, const zip_stat_t& entry) {
  const std::string_view name = entry.name;
  uint8_t system = 0;
  uint32_t attributes = 0;
  zip_file_get_external_attributes(archive, entry.index, 0, &system, &attributes);
  if (system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16)) {
    return fail("holds \"{}\", which is a link", name);
  }
  if (confined_path(name) != name) {
    return fail("holds \"{}\", which is not a plain path inside the package", name);
  }
  return {};
}

Result<Bytes> read_entry(zip_t* archive, const zip_stat_t& entry) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive, entry.index, 0), zip_fclose);
  // Asking for a byte more reaches the end, where the checksum is tested.
  Bytes bytes(entry.size + 1);
  uint8_t beyond = 0;
  if (!file || std::cmp_not_equal(zip_fread(file.get(), bytes.data(), bytes.size()), entry.size) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    return fail("is damaged: \"{}\" cannot be unpacked", entry.name);
  }
  bytes.pop_back();
  return bytes;
}

Result<Bytes> encode(const FileSet& files, int32_t method) {
  constexpr uint16_t first_date = 1 << 5 | 1;  // 1980-01-01
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_source_keep(memory.get());
  Archive archive = DIORAMA_TRY(open(memory.get(), ZIP_TRUNCATE));
  for (const auto& [path, bytes] : files) {
    zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), path.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
      zip_source_free(source);
      return fail("cannot hold \"{}\": {}", path, zip_strerror(archive.get()));
    }
    zip_set_file_compression(archive.get(), index, method, 6);
    zip_file_set_dostime(archive.get(), index, 0, first_date, 0);
    zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                     (S_IFREG | 0644U) << 16);
  }
  if (zip_close(archive.get()) != 0) {
    return fail("cannot be made: {}", zip_strerror(archive.get()));
  }
  std::ignore = archive.release();
  zip_stat_t made;
  zip_source_stat(memory.get(), &made);
  Bytes bytes(made.size);
  if (zip_source_open(memory.get()) != 0 ||
      std::cmp_not_equal(zip_source_read(memory.get(), bytes.data(), bytes.size()), bytes.size())) {
    return fail("cannot be made");
  }
  return bytes;
}

}  // namespace

Result<FileSet> decode_zip(ByteView archive_bytes) {
  const Archive archive = DIORAMA_TRY(
      open(zip_source_buffer_create(archive_bytes.data(), archive_bytes.size(), 0, nullptr),
           ZIP_RDONLY | ZIP_CHECKCONS));
  const auto count = static_cast<size_t>(zip_get_num_entries(archive.get(), 0));
  if (count > most_zip_entries) {
    return fail("holds more than the limit of {} files", most_zip_entries);
  }
  std::vector<zip_stat_t> entries;
  size_t room = allowed_expansion(archive_bytes.size());
  for (size_t index = 0; index < count; ++index) {
    zip_stat_t entry;
    if (zip_stat_index(archive.get(), index, 0, &entry) != 0) {
      return fail("is damaged: {}", zip_strerror(archive.get()));
    }
    if (entry.size > room) {
      return fail("expands past the limit of {} MiB for an archive of its size",
                  allowed_expansion(archive_bytes.size()) >> 20);
    }
    room -= entry.size;
    DIORAMA_TRY(check_entry(archive.get(), entry));
    if (!std::string_view(entry.name).ends_with('/')) {
      entries.push_back(entry);
    }
  }
  FileSet files;
  for (const zip_stat_t& entry : entries) {
    if (!files.emplace(entry.name, DIORAMA_TRY(read_entry(archive.get(), entry))).second) {
      return fail("holds \"{}\" twice", entry.name);
    }
  }
  return files;
}

Result<Bytes> encode_zip(const FileSet& files) {
  size_t expanded = 0;
  for (const auto& [path, bytes] : files) {
    expanded += bytes.size();
  }
  if (expanded > largest_expansion || files.size() > most_zip_entries) {
    return fail("would be over the limit of 2 GiB or of {} files", most_zip_entries);
  }
  Bytes archive = DIORAMA_TRY(encode(files, ZIP_CM_DEFLATE));
  // What shrinks too well would be refused when it is opened.
  return expanded <= allowed_expansion(archive.size()) ? archive : encode(files, ZIP_CM_STORE);
}

}  // namespace diorama::io
