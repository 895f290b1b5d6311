#include <diorama/rules.h>

#include "formats/package/reader.h"

namespace diorama::formats::package {
namespace {

Result<> check_version(const Json& root, const Problems& problems) {
  const Json version = root.required("version");
  const size_t number = version.whole(format_version);
  if (number > format_version) {
    version.fail(
        text("is {}: this package was made for a newer engine, and this one reads format {}",
             number, format_version));
    // A newer format may mean something else by every member, so no more of it is judged.
    return problems.status();
  }
  version.expect(number != 0, "is 0, and the first format is 1");
  return {};
}

}  // namespace

Stand read_stand(const Json& json, float facing) {
  return {read_point(json["position"]), json["facing"].number(facing)};
}

Quat read_turn(const Json& holder) {
  return to_public(holder["rotation"].turn(yaw_turn(holder["yaw"].number())));
}

std::string read_id(const Json& holder, std::set<std::string>& taken) {
  const Json json = holder.required("id");
  std::string id = json.name();
  json.expect(id.empty() || taken.insert(id).second, "\"{}\" is already the id of an earlier entry",
              id);
  return id;
}

Result<Description> read(const io::Source& source, const std::string& record, Problems& problems) {
  const Bytes bytes = DIORAMA_TRY(source.read(record, problems));
  Description description{.format = "world-package", .record = source.name_of(record)};
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, description.record, problems));
  const Json root = document.root();
  DIORAMA_TRY(check_version(root, problems));

  std::set<std::string> no_ids;
  description.id = read_id(root, no_ids);
  description.name = root["name"].string(description.id);
  description.about = root["about"].string();
  Files files(source, record, description);
  read_place(root, files, description);
  read_things(root["things"], files, description);
  description.room_sounds =
      files.add_sounds(root["sounds"]["room"], AssetKind::sound, {"sounds"}, "room");
  DIORAMA_TRY(problems.status());
  return description;
}

}  // namespace diorama::formats::package
