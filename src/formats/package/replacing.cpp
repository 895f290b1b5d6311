
#include <algorithm>
#include <filesystem>
#include <ranges>

#include "formats/package/package.h"
#include "formats/package/writer.h"
#include "io/json/json.h"
#include "io/output.h"

namespace diorama::formats::package {
namespace {

namespace fs = std::filesystem;
using io::Json;
using io::JsonText;

std::string record_of(const std::string& folder) {
  return fs::path(folder) / record_name;
}

Result<io::JsonDocument> parse_record(ByteView bytes, const std::string& record,
                                      Problems& problems) {
  auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, record, problems));
  const Json root = document.root();
  if (root["version"].whole() != format_version || !root["id"].is_string() ||
      !root["place"].is_object()) {
    return fail_in(record, "is not the record of a world package in format {}", format_version);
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

/// The place in `things` of the one that an `object` world was made of.
std::optional<size_t> made_thing(const Json& root) {
  const std::vector<Json> things = root["things"].items();
  const auto found = std::ranges::find_if(
      things, [](const Json& thing) { return thing["diorama"][made_mark].boolean(); });
  return found != things.end() ? std::optional<size_t>(found - things.begin()) : std::nullopt;
}

/// Whether nothing names a file but what `make` wrote into the record.
bool is_of_old_place(const Json& root, const std::string& path) {
  const std::optional<size_t> thing = made_thing(root);
  const size_t own =
      mentions(root["place"], path) + (thing ? mentions(root["things"].items()[*thing], path) : 0);
  return own != 0 && mentions(root, path) == own;
}

/// The files that `make` may have written.
std::vector<std::string> usual_files(const Json& root) {
  std::vector<std::string> files{points_file,    lite_points_file, mesh_file,
                                 lite_mesh_file, collision_file,   panorama_file};
  if (const std::optional<size_t> thing = made_thing(root)) {
    for (const char* name : {"thing.spz", "thing.glb", "hull.glb"}) {
      files.push_back(text("things/{}/{}", root["things"].items()[*thing]["id"].view(), name));
    }
  }
  return files;
}

Result<> check_replaceable(const std::string& folder, const std::string& path, const Json& root) {
  const std::string file = fs::path(folder) / path;
  if (io::real_path(file) != fs::path(io::real_path(folder)) / path) {
    return fail_in(file, "is reached by a link, and what that leads to would be lost");
  }
  if (std::error_code absent; fs::exists(file, absent) && !is_of_old_place(root, path)) {
    return fail_in(file, "is not the old place's alone, and would be lost: move it away first");
  }
  return {};
}

Result<std::string> merged(std::string old, const Json& before, const Json& made, bool rename) {
  for (const std::string_view key : {"id", "name", "kind"}) {
    if (rename || key == "kind") {
      old = DIORAMA_TRY(JsonText(made[key].view()).put_into(std::move(old), "", key));
    }
  }
  for (const auto& [key, value] : made["place"].members()) {
    old = DIORAMA_TRY(JsonText::raw(value.raw()).put_into(std::move(old), "place", key));
  }
  for (const char* key : {"fileTransform", "panorama", "bounds", "background"}) {
    if (before["place"][key] && !made["place"][key]) {
      old = DIORAMA_TRY(JsonText().put_into(std::move(old), "place", key));
    }
  }
  const std::vector<Json> things = made["things"].items();
  const JsonText thing = things.empty() ? JsonText() : JsonText::raw(things.front().raw());
  if (const std::optional<size_t> index = made_thing(before)) {
    return thing.put_into(std::move(old), "things", std::to_string(*index));
  }
  if (things.empty()) {
    return old;
  }
  if (const std::string id = things.front()["id"].string(); std::ranges::any_of(
          before["things"].items(), [&](const Json& other) { return other["id"].view() == id; })) {
    return fail("has a thing \"{}\" already: give the scan another name", id);
  }
  return thing.put_into(std::move(old), "things", "-");
}

}  // namespace

Result<> check_is_package(const std::string& folder) {
  Problems ignored;
  const std::string record = record_of(folder);
  const auto document = io::read_file(record).and_then(
      [&](const Bytes& bytes) { return parse_record(bytes, record, ignored); });
  return document ? Result<>()
                  : fail_in(folder, "is not empty, and only a world package is overwritten: {}",
                            document.error().text());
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
  const std::string json = DIORAMA_TRY(
      in_file(record, merged(std::string(text_of(typed)), old.root(), fresh.root(), rename)));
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
  for (const std::string& path : usual_files(old.root())) {
    const std::string file = fs::path(folder) / path;
    if (std::error_code left; !made.contains(path) && is_of_old_place(old.root(), path) &&
                              check_replaceable(folder, path, old.root()) &&
                              io::check_no_input(file, inputs)) {
      fs::remove(file, left);
    }
  }
  return old.root()["things"].items().size() - size_t{made_thing(old.root()).has_value()};
}

}  // namespace diorama::formats::package
