// Starts a game round a world.

#include <diorama/shipping.h>

#include "engine/core.h"
#include "formats/formats.h"
#include "load/validation.h"
#include "samples/games.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// A licence or a list of credits belongs with a world, though its record does not name it.
void add_notices(const io::Source& source, io::FileSet& files) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(source.name_of(""), absent)) {
    const std::string name = lower_case(entry.path().stem().string());
    Problems warnings;
    if (name == "licence" || name == "license" || name == "credits" || name == "copying" ||
        name == "notice") {
      if (Result<Bytes> bytes = source.read(entry.path().filename(), warnings)) {
        files[entry.path().filename()] = *std::move(bytes);
      }
    }
  }
}

/// Returns the path of the world's record in `folder`.
Result<std::string> copy_world(Engine& engine, const std::string& address, const fs::path& folder) {
  engine::Core& core = engine::Core::of(engine);
  Problems problems;
  const io::Location location = formats::record_in(
      DIORAMA_TRY(formats::level_at(DIORAMA_TRY(core.locate(address)), {}, problems)));
  const auto fetcher = DIORAMA_TRY(core.open(address, {}, {.location = location}, problems));
  if (fetcher->description->kind == "file") {
    DIORAMA_TRY(make_world(engine, address, folder));
    return "world.json";
  }
  load::validate_files(fetcher);
  DIORAMA_TRY(fetcher->problems.status());
  io::FileSet files;
  for (const std::string& path : location.source->paths_read()) {
    Result<Bytes> bytes = location.source->read(path, problems);
    // A file that the world can do without may have been looked for in vain.
    if (location.source->has(path) && path != formats::ferret::record_name) {
      files[path] = DIORAMA_TRY(std::move(bytes));
    }
  }
  add_notices(*location.source, files);
  DIORAMA_TRY(io::write_files(folder, files));
  return location.file;
}

}  // namespace

Result<> new_game(Engine& engine, const std::string& world, const std::string& folder) {
  return io::fill_folder(folder, [&](const fs::path& draft) -> Result<> {
    const std::string record = DIORAMA_TRY(copy_world(engine, world, draft / "world"));
    const fs::path whole = fs::absolute(folder + "/").lexically_normal();
    const std::string name = whole.parent_path().filename();
    return io::write_files(draft, DIORAMA_TRY(samples::starter_game(name, "world/" + record)));
  });
}

}  // namespace diorama
