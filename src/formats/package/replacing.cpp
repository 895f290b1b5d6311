#include "formats/package/replacing.h"

#include <filesystem>
#include <ranges>

#include "formats/package/package.h"
#include "io/json.h"
#include "io/json_append.h"
#include "io/output.h"

namespace diorama::formats::package {
namespace {

namespace fs = std::filesystem;
using io::Json;

std::string record_of(const std::string& folder) {
  return fs::path(folder) / record_name;
}

Result<io::JsonDocument> parse_record(ByteView bytes, const std::string& record,
                                      Problems& problems) {
  auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, record, problems));
  const Json root = document.root();
  if (root["version"].whole() != format_version || !root["id"].is_string() ||
      !root["place"].is_object()) {
    return in_file<io::JsonDocument>(
        record, fail("is not the record of a world package in format {}", format_version));
  }
  return document;
}

/// How often a path stands anywhere within a value.
size_t mentions(const Json& value, const std::string& path) {
  size_t count = 0;
  for (std::vector open{value}; !open.empty();) {
    const Json json = std::move(open.back());
    open.pop_back();
    if (json.is_object()) {
      open.append_range(json.members() | std::views::values);
    } else if (json.is_list()) {
      open.append_range(json.items_or_nulls());
    } else if (json.is_string()) {
      count += size_t{io::confined_path(json.view()) == path};
    }
  }
  return count;
}

Result<> check_replaceable(const std::string& folder, const std::string& path, const Json& root) {
  const std::string file = fs::path(folder) / path;
  if (io::real_path(file) != fs::path(io::real_path(folder)) / path) {
    return in_file<void>(file, fail("is reached by a link, and what that leads to would be lost"));
  }
  const size_t by_place = mentions(root["place"], path);
  if (std::error_code absent;
      fs::exists(file, absent) && (by_place == 0 || mentions(root, path) > by_place)) {
    return in_file<void>(
        file, fail("is not the old place's alone, and would be lost: move it away first"));
  }
  return {};
}

Result<std::string> merged(std::string old, const Json& made, bool rename) {
  for (const std::string_view key : {"id", "name", "kind"}) {
    if (rename || key == "kind") {
      old = DIORAMA_TRY(io::with_member(std::move(old), "", key, made[key].view()));
    }
  }
  for (const auto& [key, value] : made["place"].members()) {
    old =
        DIORAMA_TRY(io::with_member(std::move(old), "place", key, io::JsonText::raw(value.raw())));
  }
  return old;
}

}  // namespace

Result<> check_is_package(const std::string& folder) {
  Problems ignored;
  const std::string record = record_of(folder);
  const auto document = io::read_file(record).and_then(
      [&](const Bytes& bytes) { return parse_record(bytes, record, ignored); });
  return document ? Result<>()
                  : in_file<void>(folder, fail("is not empty, and only a world package is "
                                               "overwritten: {}",
                                               document.error().text()));
}

Result<size_t> replace_place(const std::string& folder, io::FileSet made,
                             std::span<const std::string> inputs, bool rename) {
  const std::string record = record_of(folder);
  const auto lock = DIORAMA_TRY(io::FolderLock::round(record));
  Problems ignored;
  const Bytes typed = DIORAMA_TRY(io::read_file(record));
  const auto old = DIORAMA_TRY(parse_record(typed, record, ignored));
  const auto fresh =
      DIORAMA_TRY(parse_record(made.extract(std::string(record_name)).mapped(), record, ignored));
  const std::string json =
      DIORAMA_TRY(in_file(record, merged(std::string(text_of(typed)), fresh.root(), rename)));
  // All are written before any is put in place, so that a full disk leaves the old world whole.
  std::vector<io::Draft> drafts;
  for (const auto& [path, bytes] : made) {
    const std::string file = fs::path(folder) / path;
    DIORAMA_TRY(io::check_no_input(file, inputs));
    DIORAMA_TRY(check_replaceable(folder, path, old.root()));
    drafts.push_back(DIORAMA_TRY(io::Draft::write(file, bytes)));
  }
  drafts.push_back(DIORAMA_TRY(io::Draft::write(record, bytes_of(json))));
  for (io::Draft& draft : drafts) {
    DIORAMA_TRY(draft.commit());
  }
  return old.root()["things"].items().size();
}

}  // namespace diorama::formats::package
