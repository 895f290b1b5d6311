#include <diorama/making.h>
#include <diorama/tools.h>

#include <filesystem>

#include "assets/gltf.h"
#include "engine/inputs.h"
#include "engine/live_world.h"
#include "io/file_set.h"
#include "io/files.h"
#include "io/json_append.h"
#include "make/thing.h"

namespace diorama {
namespace {

using engine::Input;
using engine::stem_of;
using engine::workers_of;

Result<AddOptions> settled(AddOptions options, const std::string& model, const World& world,
                           const std::string& folder) {
  DIORAMA_TRY(engine::checked(options.at, "the point"));
  DIORAMA_TRY(engine::checked(options.yaw, "the yaw"));
  DIORAMA_TRY(engine::checked(options.height.value_or(1), "the height", 0.001F, 1000));
  DIORAMA_TRY(engine::checked(options.mass.value_or(1), "the mass", 0.001F));
  options.label = options.label.empty() ? stem_of(model) : options.label;
  const auto is_taken = [&](const std::string& id) {
    std::error_code ignored;
    return world.thing(id) || std::filesystem::exists(folder + id, ignored);
  };
  if (!options.id.empty() && (slug_of(options.id) != options.id || is_taken(options.id))) {
    return fail("the id \"{}\" {}", options.id,
                slug_of(options.id) == options.id
                    ? "is taken"
                    : "needs to be lower-case letters and digits, with dashes between words");
  }
  options.id = options.id.empty() ? unused_slug_of(options.label, is_taken) : options.id;
  return options;
}

}  // namespace

Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options) try {
  const Description before = DIORAMA_TRY(read_description(engine, world));
  const std::string& record = before.record;
  std::error_code ignored;
  if (before.format != "world-package" || !std::filesystem::is_regular_file(record, ignored)) {
    return in_file<Thing>(
        world, fail("is not a world package in a folder, which is all that things are added to"));
  }
  const auto lock = DIORAMA_TRY(io::FolderLock::round(record));
  const World opened = DIORAMA_TRY(engine::open_whole(engine, world, {}));
  const std::string things = (std::filesystem::path(record).parent_path() / "things" / "").string();
  const AddOptions chosen = DIORAMA_TRY(settled(options, model, opened, things));
  const Input input = DIORAMA_TRY(Input::open(engine, model));
  // The world tells of these when it loads the model.
  Problems warnings;
  const assets::Model shape = DIORAMA_TRY(input.model(workers_of(engine), warnings));
  const Bytes glb = assets::content_of(input.bytes).self_contained
                        ? input.bytes
                        : DIORAMA_TRY(assets::encode_glb(shape));
  const make::MadeThing made = DIORAMA_TRY(
      in_file(model, make::thing_from(shape, glb, chosen, *engine::LiveWorld::of(opened).world)));
  const std::string json = DIORAMA_TRY(io::with_item(
      std::string(text_of(DIORAMA_TRY(io::read_file(record)))), "things", made.record));
  // The record goes last: until then, nothing names the new files.
  DIORAMA_TRY(io::write_folder(things + chosen.id, made.files));
  if (const Result<> written = io::write_file(record, bytes_of(json)); !written) {
    std::filesystem::remove_all(things + chosen.id, ignored);
    return std::unexpected(written.error());
  }
  const Description now = DIORAMA_TRY(read_description(engine, record));
  const auto added = std::ranges::find(now.things, chosen.id, &Thing::id);
  return added != now.things.end() ? Result<Thing>(*added)
                                   : in_file<Thing>(record, fail("was changed meanwhile"));
} catch (...) {
  return caught();
}

}  // namespace diorama
