#include <algorithm>
#include <charconv>
#include <map>

#include "assets/splat_files/sog.h"
#include "assets/splats/splat_set.h"
#include "io/json/json.h"

namespace diorama::assets {
namespace {

using io::Json;
/// By level, and then by the number of the file.
using Runs = std::map<size_t, std::map<size_t, std::vector<StreamedSog::Run>>>;

Runs runs_in(const Json& tree, size_t files) {
  Runs runs;
  for (std::vector open{tree}; !open.empty();) {
    const Json node = std::move(open.back());
    open.pop_back();
    open.append_range(node["children"].items());
    for (const auto& [key, entry] : node["lods"].members()) {
      size_t level = 0;
      entry.expect(std::from_chars(key.data(), key.data() + key.size(), level).ec == std::errc(),
                   "needs the number of a level for its name");
      const size_t count = entry.required("count").whole(0, most_splats);
      if (const auto file = count != 0 ? entry.required("file").index(files) : std::nullopt) {
        runs[level][*file].push_back({entry["offset"].whole(0, most_splats), count});
      }
    }
  }
  return runs;
}

/// The record names it, or else it lies beside the record under its usual name.
Result<std::string> environment_of(const Json& named, const io::Source& source,
                                   const std::string& path) {
  if (!named.view().empty()) {
    return io::confined_beside(path, named.view());
  }
  const std::string usual = io::beside(path, "environment.sog");
  return source.has(usual) ? usual : "";
}

}  // namespace

Result<StreamedSog> StreamedSog::read(ByteView record, const io::Source& source,
                                      const std::string& path) {
  Problems problems;
  const auto document =
      DIORAMA_TRY(io::JsonDocument::parse(record, source.name_of(path), problems));
  const Json root = document.root();
  if (const size_t version = root["version"].whole(1); version > 1) {
    return fail("is streamed SOG version {}, and this reader knows version 1", version);
  }
  const std::vector<Json> names = root.required("filenames").filled_items();
  StreamedSog sog{.environment = DIORAMA_TRY(environment_of(root["environment"], source, path))};
  for (auto& [number, files] : runs_in(root.required("tree"), names.size())) {
    Level& level = sog.levels.emplace_back();
    for (auto& [file, runs] : files) {
      std::ranges::sort(runs, {}, &Run::first);
      size_t end = 0;
      for (const Run run : runs) {
        names[file].expect(run.first >= end, "has points that the tree gives to two of its nodes");
        end = run.first + run.count;
        level.points += run.count;
      }
      const Result<std::string> name = io::confined_beside(path, names[file].view());
      if (!name) {
        names[file].fail(name.error().message);
      }
      level.parts.push_back({name.value_or(""), std::move(runs)});
    }
  }
  DIORAMA_TRY(problems.status());
  if (sog.levels.empty()) {
    return fail("holds no splats");
  }
  return sog;
}

const StreamedSog::Level& StreamedSog::within(size_t points) const {
  const auto found =
      std::ranges::find_if(levels, [&](const Level& level) { return level.points <= points; });
  return found != levels.end() ? *found : levels.back();
}

}  // namespace diorama::assets
