// Reading `ferret.json`.

#include <algorithm>

#include "formats/ferret/level.h"
#include "formats/ferret/package.h"
#include "formats/package/package.h"

namespace diorama::formats::ferret {
namespace {

using io::Json;

std::string read_id(const Json& json) {
  const std::string id = json.name();
  const auto fits = [](unsigned char byte) {
    return byte >= 0x80 ||
           std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_-.").contains(byte);
  };
  json.expect(
      !id.starts_with('.') && printable(id) == id && std::ranges::all_of(lower_case(id), fits),
      "needs letters, digits, _, - and dots, and no dot at its start");
  return id;
}

/// A level's path is its record, or the folder of that.
std::string record_at(const std::string& path, const std::function<bool(const std::string&)>& has) {
  for (const std::string_view name : {manifest_name, package::record_name}) {
    if (const Result<std::string> file = io::confined_path(text("{}/{}", path, name));
        file && has(*file)) {
      return *file;
    }
  }
  return path;
}

void read_levels(const Json& root, const std::function<bool(const std::string&)>& has,
                 PackageInfo& info) {
  for (const Json& json : root["levels"].items()) {
    const PackageLevel level{read_id(json.required("id")),
                             record_at(json.required("path").name(), has)};
    if (std::ranges::contains(info.levels, level.id, &PackageLevel::id)) {
      json["id"].fail(text("\"{}\" is already the id of an earlier level", level.id));
    } else if (!has(level.path)) {
      json["path"].fail(text("the package has no record \"{}\"", level.path));
    }
    info.levels.push_back(level);
  }
  if (const std::string found = record_at(".", has); !root["levels"] && found != ".") {
    info.levels.push_back({info.id, found});
  }
  const Json first = root["entry"].optional()["level"].strict();
  const auto named = std::ranges::find(info.levels, first.view(), &PackageLevel::id);
  if (first.expect(named != info.levels.end(), "\"{}\" is not the id of a level", first.view())) {
    std::rotate(info.levels.begin(), named, named + 1);
  }
}

}  // namespace

PackageInfo read_record(const Json& root, const std::function<bool(const std::string&)>& has) {
  if (const size_t version = root["formatVersion"].whole(1); version > container_version) {
    root["formatVersion"].fail(
        text("is {}: it was packed by a newer Diorama, and this one reads "
             "up to {}",
             version, container_version));
    return {};
  }
  PackageInfo info{.id = read_id(root.required("id"))};
  info.name = root["name"].string(info.id);
  info.version = root["version"].string(info.version);
  root["version"].expect(is_version(info.version), R"(needs a version such as "1.0.0")");
  info.kind = root["kind"].string(info.kind);
  read_levels(root, has, info);
  if (const Json code = root["code"] ? root["code"].required("entry")
                                     : root["entry"].optional()["code"].strict()) {
    info.code = io::confined_path(code.view()).value_or("");
    code.expect(info.code.starts_with("code/") && has(info.code),
                "needs the path of a module that the package has under code/");
  }
  for (const auto& [id, range] : root["dependencies"].members()) {
    info.dependencies[id] = range.string();
    range.expect(fits("1.0.0", range.view()).has_value(),
                 R"(needs a range of versions, such as "^1.2.0")");
  }
  for (const auto& [list, names] : root["provides"].members()) {
    for (const Json& name : names.items()) {
      info.provides[list].push_back(name.name());
    }
  }
  return info;
}

}  // namespace diorama::formats::ferret
